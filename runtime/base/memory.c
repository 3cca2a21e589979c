#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

static void *require_block(void *block) {
  if (!block) {
    fputs("retrace: the machine is out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  return block;
}

void *memory_new(size_t count, size_t item_size) {
  return require_block(calloc(count > 0 ? count : 1, item_size));
}

void *memory_new_sparse(size_t count, size_t item_size) {
  return require_block(pages_allocate(count > 0 ? count : 1, item_size));
}

void *memory_resize(void *block, size_t count, size_t item_size) {
  return require_block(reallocarray(block, count > 0 ? count : 1, item_size));
}

void *memory_copy(const void *bytes, size_t size) {
  char *copy = memory_resize(NULL, size + 1, 1);
  if (size > 0) {
    memcpy(copy, bytes, size);
  }
  copy[size] = 0;
  return copy;
}

void memory_free(void *block) {
  pages_free(block);
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
  if (needed <= *capacity) {
    return items;
  }
  size_t doubled = *capacity < 8 ? 8 : *capacity * 2;
  *capacity = doubled > needed ? doubled : needed;
  return memory_resize(items, *capacity, item_size);
}
