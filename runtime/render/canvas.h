// The state that all drawing passes through: a target (target.h), a transform, a clip, masks, a
// tint, a blend mode and a shader for pictures. "Local" coordinates are those that the transform
// takes to pixels.
#pragma once

#include <stdbool.h>

#include "base/vec.h"
#include "render/renderer.h"
#include "visual/blend.h"

enum {
  CANVAS_MAX_DEPTH = 128,
  CANVAS_MAX_MASKS = 8,
};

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

// Narrows the clip to a local rectangle, or to the upright box round it if it is turned.
void canvas_clip(Renderer *renderer, double x, double y, double width, double height);

// Until the state is popped, what is drawn is not seen, but makes a mask wherever it is at least
// half opaque. Returns false if there are too many masks, or one is being drawn already.
bool canvas_begin_mask(Renderer *renderer);

// After that pop: hides all that is outside the mask, or inside it.
void canvas_use_mask(Renderer *renderer, bool is_inverted);

// Multiplies the tint by this colour.
void canvas_tint(Renderer *renderer, const Color *color);

// Returns the Blend that it replaces, as a number that Lua need not allocate.
int canvas_set_blend(Renderer *renderer, Blend blend);

// NULL draws pictures as they are.
void canvas_set_shader(Renderer *renderer, Shader *shader);

// Whether pictures are filtered when scaled. It is not part of the saved state.
void canvas_set_smooth(Renderer *renderer, bool on);

// Replaces all that is within the clip with this colour.
void canvas_clear(Renderer *renderer, const Color *color);

// The local box outside which nothing can be seen.
void canvas_visible(const Renderer *renderer, Box *box);
