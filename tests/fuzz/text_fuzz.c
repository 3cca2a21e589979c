// Any bytes can be set as text, in lines that keep their order.
#include "fuzz.h"
#include "text/layout.h"
#include "text/normalize.h"

FUZZ(data, size) {
  static Font *font;
  font = font ? font : font_create(fonts_create(), "sans-serif");
  TextStyle style = {font, .size = 10, .line_height = 1, .wrap = (double)(size % 5 * 20)};
  style.has_markup = size % 2;
  style.is_crisp = size % 3 == 0;
  const TextLayout *layout = layout_of(&style, data, size);
  for (uint32_t i = 0; i < layout->line_count; i++) {
    const LayoutLine *line = &layout->lines[i];
    REQUIRE(line->start <= line->end && line->end <= layout->character_count);
    REQUIRE(i == 0 || line[-1].end <= line->start);
  }
  Vec2 place;
  layout_caret(&style, data, size, size / 2, &place);
  REQUIRE(layout_offset_at(&style, data, size, place.x, place.y) <= size);

  Bytes composed;
  normalize_text(data, size, &composed);
  memory_free(composed.data);
  return 0;
}
