// Textures that hold the glyphs in use: one that is filtered, and one for crisp text that is not.
#pragma once

#include "render/internal.h"
#include "text/glyph_image.h"

enum {
  GLYPH_STEPS = 4,         // sizes, places and outlines' widths within a pixel
  GLYPH_MAX_SIZE = 512,    // pixels an em
  GLYPH_MAX_OUTLINE = 127, // pixels
};

// A GlyphRequest, with its measures counted in GLYPH_STEPS.
typedef struct GlyphKey {
  const Face *face;
  uint32_t index;
  int size, shift, outline;
  bool is_crisp;
} GlyphKey;

typedef struct GlyphCell {
  uint64_t key;          // 0 while unused
  float u, v, u2, v2;    // its corners in the texture
  int32_t left, top;     // from the pen
  int16_t width, height; // with a clear border for the filter to fade into; 0 if it has no ink
  GLuint texture;
} GlyphCell;

// Valid until the next call.
const GlyphCell *glyph_atlas_cell(Renderer *renderer, const GlyphKey *glyph);
