// Ranks are dealt into about as many buckets as there are keys, and any crowded bucket is dealt
// again. Text is ranked a few bytes at a time.
#include "script/key_sort.h"

#include <stdbool.h>
#include <string.h>

enum {
  MOST_FOR_INSERTION = 12,
  MOST_BUCKET_BITS = 11,
  RANKED_BYTES = 7,
};

uint64_t key_sort_rank(double number) {
  const uint64_t sign_bit = UINT64_C(1) << 63;
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits & sign_bit ? ~bits : bits | sign_bit;
}

static void sort_by_insertion(SortPlace *places, size_t count) {
  for (size_t next = 1; next < count; next++) {
    SortPlace place = places[next];
    size_t at = next;
    for (; at > 0 && places[at - 1].rank > place.rank; at--) {
      places[at] = places[at - 1];
    }
    places[at] = place;
  }
}

static int bits_in(uint64_t number) {
  return number ? 64 - __builtin_clzll(number) : 0;
}

// Leaves each place fewer than MOST_FOR_INSERTION from where it belongs.
static void deal(SortPlace *places, SortPlace *spare, size_t count) {
  uint64_t least = UINT64_MAX, most = 0;
  for (size_t at = 0; at < count; at++) {
    least = places[at].rank < least ? places[at].rank : least;
    most = places[at].rank > most ? places[at].rank : most;
  }
  int bucket_bits = bits_in(count) < MOST_BUCKET_BITS ? bits_in(count) + 1 : MOST_BUCKET_BITS;
  int shift = bits_in((most - least) >> bucket_bits);
  size_t buckets = (size_t)((most - least) >> shift) + 1;
  uint32_t ends[1 << MOST_BUCKET_BITS];
  memset(ends, 0, buckets * sizeof *ends);
  for (size_t at = 0; at < count; at++) {
    ends[(places[at].rank - least) >> shift]++;
  }
  bool is_crowded = false;
  for (uint32_t bucket = 0, start = 0; bucket < buckets; bucket++) {
    uint32_t size = ends[bucket];
    is_crowded |= size > MOST_FOR_INSERTION;
    ends[bucket] = start;
    start += size;
  }
  memcpy(spare, places, count * sizeof *places);
  for (size_t at = 0; at < count; at++) {
    places[ends[(spare[at].rank - least) >> shift]++] = spare[at];
  }
  for (size_t bucket = 0, start = 0; is_crowded && shift > 0 && bucket < buckets; bucket++) {
    if (ends[bucket] - start > MOST_FOR_INSERTION) {
      deal(places + start, spare, ends[bucket] - start);
    }
    start = ends[bucket];
  }
}

static void sort_by_rank(SortPlace *places, SortPlace *spare, size_t count) {
  if (count > MOST_FOR_INSERTION) {
    deal(places, spare, count);
  }
  sort_by_insertion(places, count);
}

// The last byte says how many are left, so two texts tie only if both go on past these bytes.
static uint64_t rank_of_text(const SortKey *key, size_t offset) {
  size_t left = key->length - offset;
  size_t taken = left < RANKED_BYTES ? left : RANKED_BYTES;
  uint64_t rank = left > RANKED_BYTES ? RANKED_BYTES + 1 : left;
  for (size_t at = 0; at < taken; at++) {
    rank |= (uint64_t)(unsigned char)key->text[offset + at] << 8 * (RANKED_BYTES - at);
  }
  return rank;
}

// Returns whether any two differ.
static bool rank_texts(const SortKey *keys, SortPlace *places, size_t count, size_t offset) {
  bool differ = false;
  for (size_t at = 0; at < count; at++) {
    places[at].rank = rank_of_text(&keys[places[at].index], offset);
    differ |= places[at].rank != places[0].rank;
  }
  return differ;
}

// For two or more texts that are the same before `offset`.
static void sort_texts(const SortKey *keys, SortPlace *places, SortPlace *spare, size_t count,
                       size_t offset) {
  while (!rank_texts(keys, places, count, offset)) {
    offset += RANKED_BYTES;
  }
  sort_by_rank(places, spare, count);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && places[end].rank == places[first].rank) {
      end++;
    }
    if (end - first > 1) {
      sort_texts(keys, places + first, spare, end - first, offset + RANKED_BYTES);
    }
  }
}

void key_sort(const SortKey *keys, size_t count, SortPlace *places) {
  SortPlace *spare = places + count;
  unsigned kinds = 0;
  for (size_t at = 0; at < count; at++) {
    kinds |= 1U << keys[at].kind;
  }
  for (KeyKind kind = KEY_NUMBER; kind < KEY_KINDS; kind++) {
    size_t size = 0;
    for (size_t at = 0; kinds & 1U << kind && at < count; at++) {
      if (keys[at].kind == kind) {
        places[size++] = (SortPlace){keys[at].rank, at};
      }
    }
    if (kind == KEY_TEXT && size > 1) {
      sort_texts(keys, places, spare, size, 0);
    } else {
      sort_by_rank(places, spare, size);
    }
    places += size;
  }
}
