// Where things are in text that has been set: its lines, its extent and its carets.
#include "text/layout.h"

double layout_line_height(const TextLayout *layout, const TextStyle *style) {
  double height = layout->size * style->line_height;
  return layout->is_crisp ? round(height) : height;
}

Vec2 layout_line_corner(const TextLayout *layout, const TextStyle *style, uint32_t line) {
  double height = layout_line_height(layout, style);
  Vec2 corner = {0 - layout->lines[line].width * style->align_x,
                 height * (line - layout->line_count * style->align_y)};
  return layout->is_crisp ? (Vec2){ceil(corner.x), floor(corner.y)} : corner;
}

void layout_measure(const TextStyle *style, const char *text, size_t size, Vec2 *extent) {
  const TextLayout *layout = layout_of(style, text, size);
  *extent = (Vec2){layout->width, layout->line_count * layout_line_height(layout, style)};
}

// The side that a character is read from, or the other.
static double edge_of(const PlacedCharacter *character, bool is_leading) {
  return character->left + (character->is_right_to_left == is_leading ? character->width : 0);
}

void layout_caret(const TextStyle *style, const char *text, size_t size, size_t offset,
                  Vec2 *place) {
  const TextLayout *layout = layout_of(style, text, size);
  const PlacedCharacter *characters = layout->characters;
  uint32_t number = 0;
  while (number + 1 < layout->line_count &&
         offset >= characters[layout->lines[number + 1].start].offset) {
    number++;
  }
  const LayoutLine *line = &layout->lines[number];
  uint32_t at = line->start;
  while (at < line->end && characters[at].offset < offset) {
    at++;
  }
  *place = layout_line_corner(layout, style, number);
  if (line->end > line->start) {
    place->x +=
        at < line->end ? edge_of(&characters[at], true) : edge_of(&characters[at - 1], false);
  }
}

size_t layout_offset_at(const TextStyle *style, const char *text, size_t size, double x, double y) {
  const TextLayout *layout = layout_of(style, text, size);
  uint32_t number = 0;
  while (number + 1 < layout->line_count && y >= layout_line_corner(layout, style, number + 1).y) {
    number++;
  }
  const LayoutLine *line = &layout->lines[number];
  x -= layout_line_corner(layout, style, number).x;

  uint32_t best = line->end;
  double least = INFINITY;
  for (uint32_t at = line->start; at <= line->end && line->end > line->start; at++) {
    bool is_leading = at < line->end;
    double distance = fabs(x - edge_of(&layout->characters[is_leading ? at : at - 1], is_leading));
    if (distance <= least) {
      best = at;
      least = distance;
    }
  }
  return layout->characters[best].offset;
}

// Widens the box to take in another beside it on its line, if there is no gap between them.
static bool join(Box *box, Box next) {
  static const double slack = 0.01;
  if (next.min.y != box->min.y || next.min.x > box->max.x + slack ||
      next.max.x < box->min.x - slack) {
    return false;
  }
  box->min.x = fmin(box->min.x, next.min.x);
  box->max.x = fmax(box->max.x, next.max.x);
  return true;
}

int layout_boxes(const TextStyle *style, const char *text, size_t size, size_t from, size_t to,
                 Box *boxes, int room) {
  const TextLayout *layout = layout_of(style, text, size);
  int count = 0;
  for (uint32_t number = 0; number < layout->line_count; number++) {
    Vec2 corner = layout_line_corner(layout, style, number);
    for (uint32_t at = layout->lines[number].start; at < layout->lines[number].end; at++) {
      const PlacedCharacter *character = &layout->characters[at];
      Vec2 min = {corner.x + character->left, corner.y};
      Box box = {min, vec2_add(min, (Vec2){character->width, layout_line_height(layout, style)})};
      bool is_wanted = character->offset >= from && character->offset < to;
      if (is_wanted && !(count > 0 && join(&boxes[count - 1], box)) && count < room) {
        boxes[count++] = box;
      }
    }
  }
  return count;
}
