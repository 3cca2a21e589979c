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

uint64_t hash_bytes(uint64_t digest, const void *bytes, size_t size) {
  const char *data = bytes;
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, data + at, size - at < sizeof word ? size - at : sizeof word);
    digest = hash_integer(digest, word);
  }
  return hash_integer(digest, size);
}

uint64_t hash_number(uint64_t digest, double value) {
  double plain = isnan(value) ? NAN : value + 0.0;
  uint64_t bits;
  memcpy(&bits, &plain, sizeof bits);
  return hash_integer(digest, bits);
}
