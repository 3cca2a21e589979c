// Draws the world's objects in order, through the canvas's transform. C never calls Lua, so the
// walk stops at each object that Lua has a part in, and is then resumed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "render/renderer.h"
#include "visual/looks.h"

typedef struct SceneWalk {
  Looks *looks;
  double alpha; // 0 for the start of the last tick, 1 for its end
  bool y_sort;
  double clock; // world time in seconds, for animations

  SlotList order;
  uint32_t next;
} SceneWalk;

// Starts a walk whose first four fields are filled in. The world must not change until it ends.
void scene_begin(SceneWalk *walk);

// Draws up to the next object that is LOOK_PAINTED, LOOK_SHADED or OBJECT_SCRIPT_DRAWN, and returns
// its slot without drawing it. Returns 0 at the end.
uint32_t scene_continue(Renderer *renderer, SceneWalk *walk);

// Draws those of the object's looks that are among these LookKind bits.
void scene_draw_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot, int kinds);

// Where the object is drawn: between two ticks, and lifted by its z.
void scene_pose(const SceneWalk *walk, uint32_t slot, Pose *pose);
