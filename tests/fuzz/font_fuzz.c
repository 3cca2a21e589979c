// Any TrueType or OpenType file that is accepted can be set and drawn, smooth and crisp.
#include <string.h>

#include "fuzz.h"
#include "text/glyph_image.h"
#include "text/layout.h"

static void draw(Font *font, bool is_crisp) {
  static const char text[] = "ag\tS 12 a";
  TextStyle style = {.font = font, .size = 12, .wrap = 30, .is_crisp = is_crisp};
  const TextLayout *layout = layout_of(&style, text, strlen(text));
  for (uint32_t i = 0; i < layout->glyph_count; i++) {
    const PlacedGlyph *placed = &layout->glyphs[i];
    GlyphRequest request = {placed->face, placed->index, 12, .outline = i % 2,
                            .is_crisp = is_crisp};
    GlyphImage glyph;
    if (glyph_image_render(&request, &glyph)) {
      image_free(&glyph.image);
    }
  }
}

FUZZ(data, size) {
  static Font *font;
  font = font ? font : font_create(fonts_create(), "sans-serif");
  Error error;
  if (font_load(font, data, size, &error)) {
    draw(font, false);
    draw(font, true);
  }
  return 0;
}
