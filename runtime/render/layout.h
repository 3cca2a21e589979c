// Sets UTF-8 text in lines, without OpenGL. Lines break at spaces, after hyphens and between
// Japanese or Chinese characters, keeping their punctuation where it belongs; a word too long for
// a line is cut. Places are relative to the origin that the style aligns the text on.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vec.h"
#include "render/font.h"
#include "visual/text_style.h"

typedef struct LayoutLine {
  size_t start, end; // bytes, without the spaces or line end that it broke at
  size_t next;       // where the following line starts
  double width;
  bool is_last;
} LayoutLine;

// Moves along one line, a character at a time. Start it zeroed, but for offset.
typedef struct LayoutPen {
  size_t offset;      // of the next character
  double x, next_x;   // where the present character starts and ends
  uint32_t character; // its code point
  const Glyph *glyph; // NULL for one that is not drawn
} LayoutPen;

void layout_line(const TextStyle *style, const char *text, size_t size, size_t start,
                 LayoutLine *line);

// Takes the character at pen->offset, which is below size, and any accents that compose with it.
void layout_advance(const TextStyle *style, const char *text, size_t size, LayoutPen *pen);

// The y of the top of the first line.
double layout_top(const TextStyle *style, const char *text, size_t size);

// The width of the widest line, and the height of all. Empty text has one line.
void layout_measure(const TextStyle *style, const char *text, size_t size, Vec2 *extent);

// The top of the caret that stands before this byte.
void layout_caret(const TextStyle *style, const char *text, size_t size, size_t offset,
                  Vec2 *place);

// The byte that the caret nearest to this place stands before.
size_t layout_offset_at(const TextStyle *style, const char *text, size_t size, double x, double y);
