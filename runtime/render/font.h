// Fonts from files and from the system. A character that a font lacks is taken from the best
// system font that has it. Nothing here needs OpenGL.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// Owns every Font made from it.
typedef struct Fonts Fonts;
typedef struct Font Font;

// One font file, and a glyph in it.
typedef struct Face Face;
typedef struct Glyph {
  Face *face; // NULL on a machine that has no fonts
  uint32_t index;
  float advance; // in ems
} Glyph;

// A glyph's coverage, a byte a pixel. left and top place it relative to the pen on the baseline.
typedef struct GlyphBitmap {
  const uint8_t *pixels;
  int width, height, pitch;
  int left, top;
} GlyphBitmap;

Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);

// The system's best match for a fontconfig pattern, such as "monospace". It is looked for when it
// is first used.
Font *font_create(Fonts *fonts, const char *pattern);

// Replaces the font's glyphs with those of a TrueType or OpenType file, whose bytes are copied.
// On failure the font stays as it was, and the message does not name the file.
bool font_load(Font *font, const void *bytes, size_t size, Error *error);

// The system file that gives the font this character: "" for a loaded file, NULL if none does.
const char *font_file(Font *font, uint32_t code_point);

const Glyph *font_glyph(Font *font, uint32_t code_point);

// In ems: what to add between two glyphs, and how far the baseline lies below a line's middle.
double font_kerning(const Glyph *left, const Glyph *right);
double font_baseline(Font *font);

// Differs between any two faces that have ever been loaded.
uint32_t face_id(const Face *face);

// Renders at this many pixels an em, moved right by a fraction of a pixel. The bitmap is valid
// until the next call.
bool glyph_render(const Glyph *glyph, double size, double shift, GlyphBitmap *bitmap);
