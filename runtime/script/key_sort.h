// Puts keys in the order that `pairs` promises. It knows nothing of Lua.
#pragma once

#include <stddef.h>
#include <stdint.h>

// In the order in which they are visited.
typedef enum KeyKind {
  KEY_NUMBER,
  KEY_TEXT,
  KEY_BOOLEAN,
  KEY_OBJECT,
  KEY_OTHER,
  KEY_KINDS,
} KeyKind;

typedef struct SortKey {
  union {
    uint64_t rank;    // within its kind
    const char *text; // of KEY_TEXT; no two are the same
  };
  uint32_t length; // of the text
  KeyKind kind;
} SortKey;

typedef struct SortPlace {
  uint64_t rank;
  size_t index; // among the keys
} SortPlace;

// A rank that puts numbers in their order.
uint64_t key_sort_rank(double number);

// Fills the first `count` places, in order. There must be room for twice as many.
void key_sort(const SortKey *keys, size_t count, SortPlace *places);
