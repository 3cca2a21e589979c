#include "script/value_set.h"

#include "base/memory.h"

enum {
  LEAST_CAPACITY = 1024
};

static void make_empty(ValueSet *set, size_t capacity) {
  set->members = memory_new(capacity, sizeof *set->members);
  set->capacity = capacity;
}

void value_set_clear(ValueSet *set) {
  bool is_too_large = set->capacity > LEAST_CAPACITY && set->count < set->capacity / 16;
  if (!set->members || is_too_large) {
    memory_free(set->members);
    make_empty(set, LEAST_CAPACITY);
  } else {
    memset(set->members, 0, set->capacity * sizeof *set->members);
  }
  set->count = 0;
}

void value_set_grow(ValueSet *set) {
  ValueSet old = *set;
  make_empty(set, old.capacity * 2);
  for (size_t at = 0; at < old.capacity; at++) {
    if (old.members[at].value) {
      *value_set_place(set, old.members[at].value) = old.members[at];
    }
  }
  memory_free(old.members);
}
