#include "render/layout.h"

#include <uchar.h>

#include "base/text.h"
#include "render/compose.h"

enum {
  TAB_SPACES = 4,
  ZERO_WIDTH_SPACE = 0x200b,
  IDEOGRAPHIC_SPACE = 0x3000,
};

// Rounding must not wrap text that was measured to fit exactly.
static const double WRAP_SLACK = 1e-6;

static const char32_t NEVER_FIRST[] = U"、。，．・：；？！ー〜…‥）」』】〕〉》］｝々ゝゞヽヾ"
                                      U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)]}”’";
static const char32_t NEVER_LAST[] = U"（「『【〔〈《［｛([{“‘";

static bool is_among(uint32_t character, const char32_t *set) {
  while (*set && *set != character) {
    set++;
  }
  return *set != 0;
}

static bool is_space(uint32_t character) {
  return character == ' ' || character == '\t' || character == IDEOGRAPHIC_SPACE ||
         character == ZERO_WIDTH_SPACE;
}

// Control characters, joiners, direction marks, variation selectors and the byte order mark.
static bool is_invisible(uint32_t character) {
  return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0xad ||
         (character >= ZERO_WIDTH_SPACE && character <= 0x200f) ||
         (character >= 0xfe00 && character <= 0xfe0f) || character == 0xfeff;
}

// Scripts that are written without spaces.
static bool breaks_anywhere(uint32_t character) {
  return (character >= 0x2e80 && character <= 0x9fff) ||
         (character >= 0xf900 && character <= 0xfaff) ||
         (character >= 0xff00 && character <= 0xffef) ||
         (character >= 0x20000 && character <= 0x3ffff);
}

static bool may_break(uint32_t before, uint32_t after) {
  if (is_space(before)) {
    return true;
  }
  if (before == '-') {
    return after > '9';
  }
  return (breaks_anywhere(before) || breaks_anywhere(after)) && !is_among(after, NEVER_FIRST) &&
         !is_among(before, NEVER_LAST);
}

// Takes a character with the accents that join it, so that both spellings of it look the same.
static uint32_t next_composed(const char *text, size_t size, size_t *offset) {
  uint32_t character = text_next(text, size, offset);
  while (*offset < size && (uint8_t)text[*offset] >= 0x80) {
    size_t after = *offset;
    uint32_t joined = compose_pair(character, text_next(text, size, &after));
    if (!joined) {
      break;
    }
    character = joined;
    *offset = after;
  }
  return character;
}

void layout_advance(const TextStyle *style, const char *text, size_t size, LayoutPen *pen) {
  const Glyph *previous = pen->glyph;
  pen->character = next_composed(text, size, &pen->offset);
  pen->x = pen->next_x;
  pen->glyph = NULL;
  if (pen->character == '\t') {
    double stop = TAB_SPACES * font_glyph(style->font, ' ')->advance * style->size;
    pen->next_x = stop > 0 ? (floor(pen->x / stop + WRAP_SLACK) + 1) * stop : pen->x;
  } else if (!is_invisible(pen->character)) {
    pen->glyph = font_glyph(style->font, pen->character);
    pen->x += previous ? font_kerning(previous, pen->glyph) * style->size : 0;
    pen->next_x = pen->x + pen->glyph->advance * style->size;
  }
}

void layout_line(const TextStyle *style, const char *text, size_t size, size_t start,
                 LayoutLine *line) {
  LayoutPen pen = {.offset = start};
  LayoutLine inked = {.start = start, .end = start}; // up to the last character but a space
  LayoutLine best = inked;                           // up to the last place where it may break
  while (pen.offset < size && text[pen.offset] != '\n' && text[pen.offset] != '\r') {
    uint32_t before = pen.character;
    inked.next = pen.offset;
    layout_advance(style, text, size, &pen);
    bool takes_room = pen.next_x > pen.x;
    bool is_accent = !takes_room && inked.end == inked.next; // it stays with its letter
    if (style->wrap <= 0 || is_space(pen.character) || !(takes_room || is_accent)) {
      continue;
    }
    if (takes_room && may_break(before, pen.character)) {
      best = inked;
    }
    if (takes_room && inked.next > start && pen.next_x > style->wrap + WRAP_SLACK) {
      *line = best.end > start ? best : inked;
      return;
    }
    inked.end = pen.offset;
    inked.width = pen.next_x;
  }
  size_t end = pen.offset;
  bool is_crlf = end + 1 < size && text[end] == '\r' && text[end + 1] == '\n';
  double width = style->wrap > 0 ? fmin(pen.next_x, fmax(style->wrap, inked.width)) : pen.next_x;
  *line = (LayoutLine){start, end, end + 1 + is_crlf, width, .is_last = end >= size};
}

void layout_measure(const TextStyle *style, const char *text, size_t size, Vec2 *extent) {
  *extent = (Vec2){0, 0};
  for (LayoutLine line = {0}; !line.is_last;) {
    layout_line(style, text, size, line.next, &line);
    extent->x = fmax(extent->x, line.width);
    extent->y += style->size * style->line_height;
  }
}

double layout_top(const TextStyle *style, const char *text, size_t size) {
  Vec2 extent = {0, 0};
  if (style->align_y != 0) {
    layout_measure(style, text, size, &extent);
  }
  return -extent.y * style->align_y;
}

void layout_caret(const TextStyle *style, const char *text, size_t size, size_t offset,
                  Vec2 *place) {
  LayoutLine line;
  layout_line(style, text, size, 0, &line);
  double y = layout_top(style, text, size);
  while (!line.is_last && offset >= line.next) {
    layout_line(style, text, size, line.next, &line);
    y += style->size * style->line_height;
  }
  LayoutPen pen = {.offset = line.start};
  while (pen.offset < offset && pen.offset < line.end) {
    layout_advance(style, text, size, &pen);
  }
  *place = (Vec2){pen.next_x - line.width * style->align_x, y};
}

size_t layout_offset_at(const TextStyle *style, const char *text, size_t size, double x, double y) {
  LayoutLine line = {0};
  double bottom = layout_top(style, text, size);
  do {
    layout_line(style, text, size, line.next, &line);
    bottom += style->size * style->line_height;
  } while (!line.is_last && y >= bottom);

  x += line.width * style->align_x;
  for (LayoutPen pen = {.offset = line.start}; pen.offset < line.end;) {
    size_t offset = pen.offset;
    layout_advance(style, text, size, &pen);
    if (pen.next_x > pen.x && x < (pen.x + pen.next_x) / 2) {
      return offset;
    }
  }
  return line.end;
}
