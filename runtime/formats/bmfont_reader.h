// What the readers of BMFont's three forms share. Each fills in the font, which bmfont.c then
// checks.
#pragma once

#include "formats/bmfont.h"

typedef struct BmfontReader {
  Bmfont *font;
  LIST(BmfontGlyph) glyphs;
  LIST(BmfontKerning) kernings;
  bool is_double_byte; // its ids are in an East Asian code page, not Unicode
  Error *error;
} BmfontReader;

bool bmfont_read_binary(BmfontReader *reader, const uint8_t *bytes, size_t size);
bool bmfont_read_text(BmfontReader *reader, const char *bytes, size_t size);

bool bmfont_add_page(BmfontReader *reader, int32_t id, const char *file, size_t size);
