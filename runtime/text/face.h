// One font file: outlines that FreeType reads, or a BMFont's pictures. This is private to text/.
#pragma once

#include "formats/bmfont.h"
#include "text/glyph_image.h"

struct FT_LibraryRec_;

// See text/digits.h.
typedef enum DigitKind {
  DIGITS_UNKNOWN,
  DIGITS_ALIKE,
  DIGITS_VARIED,
} DigitKind;

struct Face {
  uint32_t id;
  // The size at which its glyphs fall on whole pixels: a BMFont's, or that of outlines which trace
  // pixels. Other outlines have 0.
  int pixel_size;
  bool is_crisp;   // its pictures have no soft edges
  double baseline; // in ems, below a line's middle
  DigitKind digit_kind;
  uint32_t digits[10]; // their glyphs, if they are alike

  Bmfont *pictures;

  struct FT_FaceRec_ *outlines;
  struct hb_font_t *shaper; // NULL without OpenType tables
  char *bytes;              // of a loaded file
  char *path;               // of a system font
  int index;                // within that file
};

// These give NULL for what is not a font with outlines. The bytes are copied.
Face *face_open_file(struct FT_LibraryRec_ *library, const char *path, int index);
Face *face_open_bytes(struct FT_LibraryRec_ *library, const void *bytes, size_t size, Error *error);

// Takes over a font whose pages have been loaded.
Face *face_from_pictures(Bmfont *pictures);

// NULL is fine.
void face_close(Face *face);

bool face_has(const Face *face, uint32_t code);

// The size to draw at when crisp text of this size is asked for: the whole multiple of the face's
// own size that fits, or else the least.
double face_crisp_size(const Face *face, double size);
