// Draws text from an atlas of glyphs, each rendered at the size that it has on screen.
#pragma once

#include <stddef.h>

#include "base/vec.h"
#include "render/renderer.h"
#include "text/style.h"

// Draws UTF-8 text, aligned on a local point. Upright text sits on whole pixels, to stay sharp.
void glyphs_draw(Renderer *renderer, const TextStyle *style, const char *text, size_t size,
                 double x, double y, const Color *color);

// Frees the atlases, for renderer_destroy.
void glyphs_stop(Renderer *renderer);
