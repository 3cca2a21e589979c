// Pictures to draw. Making one needs no OpenGL: it is uploaded when it is first drawn.
#pragma once

#include <stdint.h>

#include "base/vec.h"
#include "formats/image.h"
#include "render/renderer.h"
#include "visual/quad.h"

typedef struct Texture Texture;

typedef enum TextureFilter {
  FILTER_OF_VIEW, // as canvas_set_smooth says
  FILTER_NEAREST,
  FILTER_LINEAR,
} TextureFilter;

// A texture that shows a chequered placeholder until it is given an image.
// It lasts as long as the program.
Texture *texture_create(void);

// Takes over the image's pixels, leaving it empty.
void texture_set_image(Texture *texture, Image *image);

// For a canvas (target.h). Pictures share their GL textures, and so the view's filter.
void texture_set_filter(Texture *canvas, TextureFilter filter);

int texture_width(const Texture *texture);
int texture_height(const Texture *texture);

// Draws pieces of the texture, in local coordinates and multiplied by the colour. A piece never
// shows the pixels round it, whatever the zoom or filter, so tiles have no seams.
void texture_draw(Renderer *renderer, Texture *texture, const Quad *quads, uint32_t count,
                  const Color *color);
