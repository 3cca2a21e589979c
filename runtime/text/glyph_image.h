// The picture of one glyph, or of its outline.
#pragma once

#include "formats/image.h"

typedef struct Face Face;

enum {
  GLYPH_MAX_SIDE = 2000,
  GLYPH_MAX_CRISP_OUTLINE = 8, // pixels, for BMFonts too
};

typedef struct GlyphRequest {
  const Face *face;
  uint32_t index;
  double size;    // pixels an em; a BMFont has only its own
  double shift;   // to the right, by a fraction of a pixel
  double outline; // if above 0, the shape is grown by this many pixels, and is plain white
  bool is_crisp;  // each pixel is on or off
} GlyphRequest;

typedef struct GlyphImage {
  Image image;   // with premultiplied alpha
  int left, top; // from the pen on the baseline
} GlyphImage;

// False for a glyph with no ink. Otherwise the caller frees the image.
bool glyph_image_render(const GlyphRequest *request, GlyphImage *glyph);

// Differs between any two faces that have ever been loaded.
uint32_t face_id(const Face *face);

// The one size to render this face at, for the picture to be scaled; 0 if any will do.
int face_fixed_size(const Face *face, bool is_crisp);
