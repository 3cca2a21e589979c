// Characters as a reader sees them: a letter with its accents, a flag, a family of emoji. These are
// the extended grapheme clusters of Unicode Standard Annex 29.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Start it zeroed.
typedef struct GraphemeScan {
  bool has_begun;
  uint8_t before;      // the last code point's class
  bool is_in_picture;  // since an emoji there have been only modifiers, and perhaps a joiner
  bool is_half_a_flag; // an odd number of regional indicators came last
} GraphemeScan;

// Takes a text's next code point, and says whether a character starts with it.
bool grapheme_starts(GraphemeScan *scan, uint32_t code);

// The nearest boundary between characters after this byte of UTF-8, and before it. They stop at the
// text's ends.
size_t grapheme_after(const char *utf8, size_t size, size_t offset);
size_t grapheme_before(const char *utf8, size_t size, size_t offset);
