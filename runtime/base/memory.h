// Allocation that never returns NULL: sizes from files are bounded before they get here, so
// running out means that the machine is full, and the process says so and exits.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Zeroed room for count items.
void *memory_new(size_t count, size_t item_size);

// The same for a large block that will mostly go unused: it costs memory only where it is touched.
// It cannot be resized, and must not be handed to the system to read or write.
void *memory_new_sparse(size_t count, size_t item_size);

// Resizes a block, or makes one from NULL. New room is not zeroed.
void *memory_resize(void *block, size_t count, size_t item_size);

// A copy of the bytes with a zero after them.
void *memory_copy(const void *bytes, size_t size);

// Frees a block from any function here. NULL is fine.
void memory_free(void *block);

// Returns the array, regrown by doubling if its capacity is below needed.
void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

// A growable array: `LIST(Vec2) points = {0}; LIST_PUSH(points, p); LIST_FREE(points);`.
// Setting count to 0 keeps the room, so a list that is reused stops allocating.
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

#define LIST_RESERVE(list, needed)                                                                 \
  ((list).items = memory_reserve((list).items, &(list).capacity, (needed), sizeof *(list).items))

// The value must not point into the list, which may move.
#define LIST_PUSH(list, ...)                                                                       \
  do {                                                                                             \
    if ((list).count == (list).capacity) {                                                         \
      LIST_RESERVE(list, (list).count + 1);                                                        \
    }                                                                                              \
    (list).items[(list).count] = (__VA_ARGS__);                                                    \
    (list).count++;                                                                                \
  } while (0)

#define LIST_FREE(list)                                                                            \
  do {                                                                                             \
    memory_free((list).items);                                                                     \
    (list).items = NULL;                                                                           \
    (list).count = (list).capacity = 0;                                                            \
  } while (0)

// An owned run of bytes, with a zero after the last. Free data with memory_free.
typedef struct Bytes {
  char *data;
  size_t size;
} Bytes;
