// A set of Lua's collectable values, by address, each with a note. It keeps none of them alive.
#pragma once

#include <stddef.h>

#include "script/layout.h"

typedef struct Member {
  Value value;
  uint32_t number;
  bool is_marked;
} Member;

// Start with all zeros, and call value_set_clear.
typedef struct ValueSet {
  Member *members;
  size_t count, capacity; // a power of two
} ValueSet;

// Leaves room for about as many as it had.
void value_set_clear(ValueSet *set);

void value_set_grow(ValueSet *set);

// Where the value is, or the empty place where it would go.
static inline Member *value_set_place(const ValueSet *set, Value value) {
  size_t at = (size_t)(value * UINT64_C(0x9e3779b97f4a7c15) >> 32);
  while (true) {
    Member *member = &set->members[at++ & (set->capacity - 1)];
    if (member->value == value || !member->value) {
      return member;
    }
  }
}

// Adds the value, with a note of zeros, unless it is there. Valid until the next call.
static inline Member *value_set_add(ValueSet *set, Value value) {
  if (set->count >= set->capacity / 2) {
    value_set_grow(set);
  }
  Member *member = value_set_place(set, value);
  set->count += !member->value;
  member->value = value;
  return member;
}
