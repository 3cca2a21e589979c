// Unicode's composed form, NFC, in which "e" and an accent are the same as "é".
#pragma once

#include "base/memory.h"

enum {
  NORMALIZE_GROWTH = 4 // the most code points that one can become on the way
};

// Writes into room for NORMALIZE_GROWTH times as many, and returns how many there are.
size_t normalize_codes(const uint32_t *codes, size_t count, uint32_t *composed);

// The same for UTF-8. Bytes that are not valid UTF-8 come back unchanged. The caller frees the
// data.
void normalize_text(const char *utf8, size_t size, Bytes *composed);
