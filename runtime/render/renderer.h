// Frames. A frame is renderer_begin, any drawing (canvas.h and the headers beside it) and
// renderer_finish. Everything here needs the OpenGL context that was current at renderer_create.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "formats/image.h"
#include "render/shader.h"

typedef struct Renderer Renderer;

// Gives the address of the driver's function of this name, or NULL.
typedef void *(*GlFinder)(const char *name);

Renderer *renderer_create(GlFinder find, Error *error);
void renderer_destroy(Renderer *renderer);

// Starts a black frame of this many pixels in the window.
void renderer_begin(Renderer *renderer, int width, int height);

// Starts one in memory, for renderer_read. Fails if the driver has no room for it.
bool renderer_begin_offscreen(Renderer *renderer, int width, int height, Error *error);

// Sends what follows to a layer of its own, with a fresh canvas. Layers do not nest.
bool renderer_begin_layer(Renderer *renderer, int width, int height, Error *error);

// Draws the layer into the frame through the shader, with its top left at this pixel.
void renderer_end_layer(Renderer *renderer, Shader *shader, int x, int y);

void renderer_finish(Renderer *renderer);

// The pixels of a finished offscreen frame. The caller frees the image.
void renderer_read(Renderer *renderer, Image *image);

// How many draw calls the last frame took.
uint32_t renderer_draw_calls(const Renderer *renderer);
