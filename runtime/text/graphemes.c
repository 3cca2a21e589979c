#include "text/graphemes.h"

#include "base/text.h"
#include "text/unicode_data.h"

static bool is_control(GraphemeClass class) {
  return class == GRAPHEME_CONTROL || class == GRAPHEME_CR || class == GRAPHEME_LF;
}

static bool continues_syllable(GraphemeClass before, GraphemeClass after) {
  switch (before) {
  case GRAPHEME_L:
    return after == GRAPHEME_L || after == GRAPHEME_V || after == GRAPHEME_LV ||
           after == GRAPHEME_LVT;
  case GRAPHEME_LV:
  case GRAPHEME_V:
    return after == GRAPHEME_V || after == GRAPHEME_T;
  case GRAPHEME_LVT:
  case GRAPHEME_T:
    return after == GRAPHEME_T;
  default:
    return false;
  }
}

static bool joins(const GraphemeScan *scan, GraphemeClass after) {
  GraphemeClass before = scan->before;
  if (is_control(before) || is_control(after)) {
    return before == GRAPHEME_CR && after == GRAPHEME_LF;
  }
  return after == GRAPHEME_EXTEND || after == GRAPHEME_ZWJ || after == GRAPHEME_SPACING_MARK ||
         before == GRAPHEME_PREPEND || continues_syllable(before, after) ||
         (after == GRAPHEME_PICTURE && before == GRAPHEME_ZWJ && scan->is_in_picture) ||
         (after == GRAPHEME_REGIONAL_INDICATOR && scan->is_half_a_flag);
}

bool grapheme_starts(GraphemeScan *scan, uint32_t code) {
  GraphemeClass class = code >= ' ' && code <= '~' ? GRAPHEME_OTHER : unicode_grapheme_class(code);
  bool starts = !scan->has_begun || !joins(scan, class);
  bool extends =
      (class == GRAPHEME_EXTEND || class == GRAPHEME_ZWJ) && scan->before != GRAPHEME_ZWJ;
  scan->is_in_picture = class == GRAPHEME_PICTURE || (scan->is_in_picture && extends);
  scan->is_half_a_flag = class == GRAPHEME_REGIONAL_INDICATOR && !scan->is_half_a_flag;
  scan->before = class;
  scan->has_begun = true;
  return starts;
}

// The first boundary that is not before `least`, and the one before that.
static size_t find_boundary(const char *utf8, size_t size, size_t least, size_t *previous) {
  GraphemeScan scan = {0};
  *previous = 0;
  for (size_t next = 0; next < size;) {
    size_t at = next;
    if (grapheme_starts(&scan, text_next(utf8, size, &next))) {
      if (at >= least) {
        return at;
      }
      *previous = at;
    }
  }
  return size;
}

size_t grapheme_after(const char *utf8, size_t size, size_t offset) {
  size_t previous = 0;
  return find_boundary(utf8, size, offset + 1, &previous);
}

size_t grapheme_before(const char *utf8, size_t size, size_t offset) {
  size_t previous = 0;
  find_boundary(utf8, size, offset, &previous);
  return previous;
}
