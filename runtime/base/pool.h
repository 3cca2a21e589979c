// An array whose items keep their indices, and whose free places are used again. Index 0 is never
// given out, so it stands for "none". It holds no pointers, so copying its two lists copies it.
#pragma once

#include <string.h>

#include "base/memory.h"

typedef LIST(uint32_t) IndexList;

#define POOL(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count, capacity;                                                                        \
    IndexList vacant;                                                                              \
  }

// The index of a zeroed item. The others may move.
#define POOL_TAKE(pool)                                                                            \
  (LIST_RESERVE(pool, (pool).count + 2),                                                           \
   pool_take((pool).items, sizeof *(pool).items, &(pool).count, &(pool).vacant))

#define POOL_RELEASE(pool, index) LIST_PUSH((pool).vacant, index)

#define POOL_IN_USE(pool) ((pool).count - (pool).vacant.count)

static inline uint32_t pool_take(void *items, size_t item_size, size_t *count, IndexList *vacant) {
  if (*count == 0) {
    memset(items, 0, item_size);
    *count = 1;
  }
  size_t index = vacant->count > 0 ? vacant->items[--vacant->count] : (*count)++;
  memset((char *)items + index * item_size, 0, item_size);
  return (uint32_t)index;
}
