// AngelCode's BMFont files, in their text, XML and binary forms: where each character is in a few
// pictures, which are called pages. All measures are in those pictures' pixels.
#pragma once

#include "formats/image.h"

enum {
  BMFONT_MAX_PAGES = 256,
  BMFONT_MAX_GLYPH_SIDE = 1024,
};

typedef struct BmfontGlyph {
  int32_t code; // -1 for the one that stands for missing characters
  int32_t x, y, width, height;
  int32_t left, top; // from the pen, at the top of the line
  int32_t advance;
  int32_t page;
  int32_t channels; // which hold it: 1 blue, 2 green, 4 red, 8 alpha
} BmfontGlyph;

typedef struct BmfontKerning {
  int32_t first, second, amount;
} BmfontKerning;

typedef struct Bmfont {
  int32_t size; // the text size at which it is drawn pixel for pixel
  int32_t line_height, base;
  int32_t page_count;
  char *page_files[BMFONT_MAX_PAGES];
  Image pages[BMFONT_MAX_PAGES];
  BmfontGlyph *glyphs; // by code
  size_t glyph_count;
  BmfontKerning *kernings; // by first, then second
  size_t kerning_count;
} Bmfont;

// Whether the bytes look like any of the three forms.
bool bmfont_is(const char *bytes, size_t size);

// Reads all but the pages. The message does not name the file, and may begin with "LINE:".
Bmfont *bmfont_parse(const char *bytes, size_t size, Error *error);

// Reads a page from a PNG, JPEG or TGA file, and checks that its glyphs lie within it. A page with
// nothing transparent is taken as white letters on black.
bool bmfont_load_page(Bmfont *font, int page, const void *bytes, size_t size, Error *error);

// NULL is fine.
void bmfont_free(Bmfont *font);

// NULL, and 0, if the font has none.
const BmfontGlyph *bmfont_glyph(const Bmfont *font, int32_t code);
int bmfont_kerning(const Bmfont *font, int32_t first, int32_t second);
