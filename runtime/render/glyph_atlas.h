// Textures that hold the glyphs in use: one that is filtered, and one for crisp text that is not.
#pragma once

#include "render/internal.h"
#include "text/glyph_image.h"

enum {
  GLYPH_STEPS = 4,         // sizes, places and outlines' widths within a pixel
  GLYPH_MAX_SIZE = 512,    // pixels an em
  GLYPH_MAX_OUTLINE = 127, // pixels
};

// How a face is rendered: a GlyphRequest but for the glyph, with its measures in GLYPH_STEPS.
typedef struct GlyphStyle {
  const Face *face;
  uint32_t face_id;
  int size, outline;
  bool is_crisp;
} GlyphStyle;

// In the texture, a clear pixel lies all round it for a filter to fade into.
typedef struct GlyphCell {
  uint64_t key;        // 0 while unused
  float u, v, u2, v2;  // its corners in the texture
  float left, top;     // from the pen
  float width, height; // 0 if it has no ink
  float pixel;         // the size of one of the texture's
  GLuint texture;
} GlyphCell;

// Valid until the next call.
const GlyphCell *glyph_atlas_cell(Renderer *renderer, const GlyphStyle *style, uint32_t index,
                                  int shift);
