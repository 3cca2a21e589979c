// The state that all drawing passes through: a transform, a clip, a tint, a blend mode and a
// shader for pictures. "Local" coordinates are those that the transform takes to pixels.
#pragma once

#include <stdbool.h>

#include "base/vec.h"
#include "render/renderer.h"

enum {
  CANVAS_MAX_DEPTH = 128
};

// Back to the target's own pixels, unclipped and untinted, with nothing pushed.
void canvas_reset(Renderer *renderer);

// Saves the whole state. Returns false, saving nothing, when the stack is full.
bool canvas_push(Renderer *renderer);
int canvas_depth(const Renderer *renderer);

// Restores states until only this many are saved.
void canvas_pop_to(Renderer *renderer, int depth);

// What is drawn from now on is scaled, turned and then moved, within the present transform.
void canvas_transform(Renderer *renderer, double x, double y, double angle, double scale_x,
                      double scale_y);

// Remembers the present transform as the view's, and goes back to it.
void canvas_mark_view(Renderer *renderer);
void canvas_enter_view(Renderer *renderer);

// Moves the origin to the nearest whole pixel.
void canvas_snap(Renderer *renderer);

// Narrows the clip to a local rectangle, or to the upright box round it if it is turned.
void canvas_clip(Renderer *renderer, double x, double y, double width, double height);

// Multiplies the tint by this colour.
void canvas_tint(Renderer *renderer, const Color *color);
void canvas_set_additive(Renderer *renderer, bool on);

// NULL draws pictures as they are.
void canvas_set_shader(Renderer *renderer, Shader *shader);

// Whether pictures are filtered when scaled. It is not part of the saved state.
void canvas_set_smooth(Renderer *renderer, bool on);

// Replaces all that is within the clip with this colour.
void canvas_clear(Renderer *renderer, const Color *color);

// The local box outside which nothing can be seen.
void canvas_visible(const Renderer *renderer, Box *box);
