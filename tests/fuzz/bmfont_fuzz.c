// Any BMFont that is accepted can be set and drawn. An input is the font, "PAGE", and its pages'
// file.
#include <string.h>

#include "fuzz.h"
#include "text/glyph_image.h"
#include "text/layout.h"

static void draw(Bmfont *pictures) {
  static Font *font;
  font = font ? font : font_create(fonts_create(), "sans-serif");
  font_load_pictures(font, pictures);
  const TextLayout *layout =
      layout_of(&(TextStyle){.font = font, .size = 9, .wrap = 20}, "ab\ta", 4);
  for (uint32_t i = 0; i < layout->glyph_count; i++) {
    GlyphRequest request = {layout->glyphs[i].face, layout->glyphs[i].index, 9, .outline = 1};
    GlyphImage glyph;
    if (glyph_image_render(&request, &glyph)) {
      image_free(&glyph.image);
    }
  }
}

FUZZ(data, size) {
  const char *mark = memmem(data, size, "PAGE", 4);
  const char *page = mark ? mark + 4 : data + size;
  Error error;
  Bmfont *pictures = bmfont_parse(data, mark ? (size_t)(mark - data) : size, &error);
  for (int i = 0; pictures && i < pictures->page_count; i++) {
    if (!bmfont_load_page(pictures, i, page, (size_t)(data + size - page), &error)) {
      bmfont_free(pictures);
      return 0;
    }
  }
  if (pictures) {
    draw(pictures);
  }
  return 0;
}
