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

void renderer_finish(Renderer *renderer);

// The pixels of a finished offscreen frame. The caller frees the image.
void renderer_read(Renderer *renderer, Image *image);

// How many draw calls the last frame took.
uint32_t renderer_draw_calls(const Renderer *renderer);

// The longest side that a texture may have. It can be lowered, to stand in for a lesser driver.
int renderer_texture_limit(const Renderer *renderer);
void renderer_set_texture_limit(Renderer *renderer, int side);

// A picture that was over that limit and is drawn with less detail, once; otherwise NULL.
struct Texture *renderer_take_reduced(Renderer *renderer);
