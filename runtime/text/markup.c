#include "text/markup.h"

#include <ctype.h>
#include <string.h>

static const char OPENING[] = "[color=#";
static const char CLOSING[] = "[/color]";

static bool starts_with(const char *text, size_t size, const char *prefix) {
  return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static int hex_value(char digit) {
  return digit <= '9' ? digit - '0' : tolower(digit) - 'a' + 10;
}

// The size of the opening tag that the text starts with, or 0.
static size_t read_opening(const char *text, size_t size, SpanColor *color) {
  if (!starts_with(text, size, OPENING)) {
    return 0;
  }
  const char *digits = text + strlen(OPENING);
  size_t room = size - strlen(OPENING);
  size_t count = 0;
  while (count < room && isxdigit((uint8_t)digits[count])) {
    count++;
  }
  bool is_color = count == 3 || count == 4 || count == 6 || count == 8;
  if (!is_color || count == room || digits[count] != ']') {
    return 0;
  }
  uint8_t channels[4] = {255, 255, 255, 255};
  size_t each = count > 4 ? 2 : 1;
  for (size_t at = 0; at < count; at += each) {
    channels[at / each] = hex_value(digits[at]) * 16 + hex_value(digits[at + each - 1]);
  }
  *color = (SpanColor){channels[0], channels[1], channels[2], channels[3], .is_set = true};
  return strlen(OPENING) + count + 1;
}

size_t markup_skip(Markup *markup, const char *text, size_t size, size_t offset) {
  while (offset < size && text[offset] == '[') {
    SpanColor color;
    size_t opening = read_opening(text + offset, size - offset, &color);
    if (opening > 0) {
      if (markup->depth < MARKUP_DEPTH) {
        markup->colors[markup->depth] = color;
      }
      markup->depth++;
      offset += opening;
    } else if (markup->depth > 0 && starts_with(text + offset, size - offset, CLOSING)) {
      markup->depth--;
      offset += strlen(CLOSING);
    } else {
      return offset + starts_with(text + offset, size - offset, "[[");
    }
  }
  return offset;
}

SpanColor markup_color(const Markup *markup) {
  size_t depth = markup->depth < MARKUP_DEPTH ? markup->depth : MARKUP_DEPTH;
  return depth > 0 ? markup->colors[depth - 1] : (SpanColor){0};
}
