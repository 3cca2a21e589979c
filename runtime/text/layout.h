// Sets UTF-8 text in lines: shaped, in reading order, and broken by Unicode's rules. A word too
// long for a line is cut. Places are relative to the origin that the style aligns the text on.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vec.h"
#include "text/font.h"
#include "text/markup.h"
#include "text/style.h"

enum {
  LAYOUT_MAX_BYTES = 1048576 // any more are left out
};

typedef struct PlacedGlyph {
  const struct Face *face;
  uint32_t index;
  uint32_t character; // the first that it stands for
  float x, y;         // of its pen, from the start of its line's baseline
  float size;
  SpanColor color;
} PlacedGlyph;

// A character as a reader sees it.
typedef struct PlacedCharacter {
  uint32_t offset;
  bool is_right_to_left;
  double left, width; // from the start of its line
} PlacedCharacter;

typedef struct LayoutLine {
  uint32_t start, end; // characters, without the spaces or line end that it broke at
  uint32_t first_glyph, end_glyph;
  double width;
} LayoutLine;

typedef struct TextLayout {
  double size;     // the style's, or for crisp text the nearest that the font has
  double baseline; // below a line's middle
  bool is_crisp;
  double magnification; // of crisp outlines, to match the pixel font that they fill in for
  double width;         // of the widest line
  LayoutLine *lines;
  PlacedCharacter *characters; // with one more, whose offset is the text's size
  PlacedGlyph *glyphs;
  uint32_t line_count, character_count, glyph_count;
} TextLayout;

// Text that was set lately is not set again. The result is valid until the next call of any
// function here or in font.h. Empty text has one line.
const TextLayout *layout_of(const TextStyle *style, const char *text, size_t size);

// A line's height, and its top left corner.
double layout_line_height(const TextLayout *layout, const TextStyle *style);
Vec2 layout_line_corner(const TextLayout *layout, const TextStyle *style, uint32_t line);

// The width of the widest line, and the height of all.
void layout_measure(const TextStyle *style, const char *text, size_t size, Vec2 *extent);

// The top of the caret that stands before this byte.
void layout_caret(const TextStyle *style, const char *text, size_t size, size_t offset,
                  Vec2 *place);

// The byte that the caret nearest to this place stands before.
size_t layout_offset_at(const TextStyle *style, const char *text, size_t size, double x, double y);

// The boxes that cover the characters from one byte up to another, and how many: at most `room`.
int layout_boxes(const TextStyle *style, const char *text, size_t size, size_t from, size_t to,
                 Box *boxes, int room);
