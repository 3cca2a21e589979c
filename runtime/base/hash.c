#include "base/hash.h"

#include <math.h>
#include <string.h>

uint64_t hash_scramble(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31);
}

uint64_t hash_integer(uint64_t digest, uint64_t value) {
  // The added constant keeps a run of zeros from leaving the digest at zero.
  return hash_scramble((digest ^ value) + 0x9e3779b97f4a7c15U);
}

// Fewer than eight bytes. Copying them into a word would stall the load that follows.
static uint64_t short_word(const unsigned char *bytes, size_t size) {
  uint64_t word = 0;
  for (size_t at = 0; at < size; at++) {
    word |= (uint64_t)bytes[at] << (8 * at);
  }
  return word;
}

uint64_t hash_bytes(uint64_t digest, const void *bytes, size_t size) {
  const unsigned char *data = bytes;
  size_t at = 0;
  for (; size - at >= sizeof(uint64_t); at += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, data + at, sizeof word);
    digest = hash_integer(digest, word);
  }
  if (at < size) {
    digest = hash_integer(digest, short_word(data + at, size - at));
  }
  return hash_integer(digest, size);
}

uint64_t hash_number(uint64_t digest, double value) {
  double plain = isnan(value) ? NAN : value + 0.0;
  uint64_t bits;
  memcpy(&bits, &plain, sizeof bits);
  return hash_integer(digest, bits);
}
