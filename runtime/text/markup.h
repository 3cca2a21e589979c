// Colour spans: "[color=#f80]hot[/color]". They nest. "[[" is a bracket, and anything else that is
// not such a tag is text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MARKUP_DEPTH = 16 // spans deeper than this keep the colour that they are in
};

typedef struct SpanColor {
  uint8_t r, g, b, a;
  bool is_set;
} SpanColor;

// Start it zeroed.
typedef struct Markup {
  SpanColor colors[MARKUP_DEPTH];
  size_t depth;
} Markup;

// Moves past the tags at an offset, to the next byte of text or the end.
size_t markup_skip(Markup *markup, const char *text, size_t size, size_t offset);

SpanColor markup_color(const Markup *markup);
