// Drawing somewhere other than the frame: into a canvas, which is a texture that keeps what is
// drawn, or into a layer, which is laid over the frame as a whole.
//
// The target is part of the state in canvas.h, so push before entering one, and pop to leave it.
#pragma once

#include <stdbool.h>

#include "render/texture.h"

enum {
  LAYER_MAX_DEPTH = 12
};

// A canvas of one transparent pixel. Like any texture, it needs no OpenGL until it is used.
Texture *target_create(void);

// Whether it is the present target, or that of a saved state.
bool target_is_open(const Texture *canvas);

// A change of size wipes it. Neither may be done while it is open.
void target_resize(Texture *canvas, int width, int height);
void target_wipe(Texture *canvas);

// Draws into the canvas from now on, in its own pixels and with a fresh state.
bool target_enter(Renderer *renderer, Texture *canvas, Error *error);

// Draws into a transparent layer that covers the clip. The transform carries on, and the rest of
// the state is fresh. The layer has this many pixels, or with zeros as many as the clip.
bool layer_enter(Renderer *renderer, int width, int height, Error *error);

// After the pop: lays that layer over the clip, through the state's tint, blend mode and shader.
void layer_draw(Renderer *renderer);
