// Draws the world's objects in order, through the canvas's transform. C never calls Lua, so the
// walk stops at each object that Lua has a part in, and is then resumed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "render/renderer.h"
#include "visual/matrix.h"
#include "visual/order.h"

typedef struct SceneWalk {
  Looks *looks;
  double alpha; // 0 for the start of the last tick, 1 for its end
  bool y_sort;
  double clock; // world time in seconds, for animations
  int32_t lowest_layer, highest_layer;
  uint32_t followed; // the slot of the object that the camera follows, or 0

  DrawList order;
  uint32_t next;
  uint32_t unshadowed; // the object just drawn, if shadows are still to be put on its top
  size_t next_deferred;
  bool has_new_deferred;
  Matrix to_pixels, to_world;
  bool snaps; // whether objects are drawn on whole pixels
} SceneWalk;

// What a walk would look for, with the canvas in the world's space.
Sight scene_sight(Renderer *renderer, const SceneWalk *walk);

// Starts a walk whose first group of fields is filled in, with the canvas in the world's space. The
// world must not change until scene_end.
void scene_begin(Renderer *renderer, SceneWalk *walk);
void scene_end(SceneWalk *walk);

// Draws up to the next object that is LOOK_PAINTED, LOOK_SHADED or OBJECT_SCRIPT_DRAWN, and returns
// its slot without drawing it. Returns 0 at the end.
uint32_t scene_continue(Renderer *renderer, SceneWalk *walk);

// Draws those of the object's looks that are among these LookKind bits.
void scene_draw_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot, int kinds);

// Where the object is drawn: between two ticks, lifted by its z, and among pixel art on a whole
// pixel.
void scene_pose(const SceneWalk *walk, uint32_t slot, Pose *pose);

// Moves the canvas from the world's space into the object's, as it is drawn.
void scene_enter_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot);
