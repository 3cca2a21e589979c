#include <stdbool.h>

#include "text/unicode_data.h"

enum {
  GRAPHEME_BITS = 4,
  CLASS_BITS = 10,
  FIRST_SYLLABLE = 0xAC00,
  LAST_SYLLABLE = 0xD7A3,
  SYLLABLE_ENDINGS = 28,
};

static uint32_t classes_of(uint32_t code) {
  size_t low = 0;
  size_t high = UNICODE_RANGE_COUNT;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (UNICODE_RANGES[middle] >> CLASS_BITS <= code) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return UNICODE_RANGES[low] % (1U << CLASS_BITS);
}

static bool has_final_consonant(uint32_t code) {
  return code >= FIRST_SYLLABLE && code <= LAST_SYLLABLE &&
         (code - FIRST_SYLLABLE) % SYLLABLE_ENDINGS != 0;
}

LineClass unicode_line_class(uint32_t code) {
  return has_final_consonant(code) ? LINE_H3 : classes_of(code) >> GRAPHEME_BITS;
}

GraphemeClass unicode_grapheme_class(uint32_t code) {
  return has_final_consonant(code) ? GRAPHEME_LVT : classes_of(code) % (1U << GRAPHEME_BITS);
}
