#include "script/heap.h"

#include <lauxlib.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/leaks.h"
#include "script/blind_spot.h"
#include "script/deep_stacks.h"
#include "script/slabs.h"
#include "script/stack_overflow.h"

// Only the Lua thread writes these, so plain loads and stores do, with no locked instructions.
static struct {
  lua_State *lua;
  lua_Alloc allocate;
  uint64_t blocks_made;
  atomic_size_t used, cap, lent;
  size_t most_lent;
} heap = {.cap = SIZE_MAX / 2};

static size_t heap_used(void) {
  return atomic_load_explicit(&heap.used, memory_order_relaxed);
}

size_t heap_used_by_scripts(void) {
  size_t used = heap_used();
  size_t lent = atomic_load_explicit(&heap.lent, memory_order_relaxed);
  return used > lent ? used - lent : 0;
}

void heap_set_lent(size_t bytes) {
  heap.lent = bytes;
  heap.most_lent = bytes > heap.most_lent ? bytes : heap.most_lent;
}

size_t heap_cap(void) {
  return atomic_load_explicit(&heap.cap, memory_order_relaxed);
}

void heap_set_cap(double megabytes) {
  heap.cap = (size_t)(megabytes * 1048576);
}

#ifdef HAS_ADDRESS_SANITIZER
enum {
  LARGEST_IN_SLABS = 0
};
#else
enum {
  LARGEST_IN_SLABS = SLABS_LARGEST
};
#endif

// A block outside the slabs has its creation number just before it. Two words keep it aligned.
enum {
  HEADER = 2 * sizeof(uint64_t)
};

static void *reallocate_with_header(void *arena, void *block, size_t old_size, size_t new_size) {
  char *start = heap.allocate(arena, block ? (char *)block - HEADER : NULL,
                              block ? old_size + HEADER : 0, new_size ? new_size + HEADER : 0);
  if (!start) {
    return NULL;
  }
  memcpy(start, &heap.blocks_made, sizeof heap.blocks_made);
  return start + HEADER;
}

// A block in the blind spot is held while another is found. The first of all is the state's.
static void *allocate_with_header(void *arena, size_t size) {
  void *block = reallocate_with_header(arena, NULL, 0, size);
  if (heap_used() == 0) {
    blind_spot_set((uintptr_t)block, size);
  } else if (block && blind_spot_touches(block, size)) {
    void *another = allocate_with_header(arena, size);
    reallocate_with_header(arena, block, size, 0);
    return another;
  }
  return block;
}

static uint64_t *creation_number_of(const void *block) {
  return slabs_own(block) ? slabs_stamp(block) : (uint64_t *)(void *)((char *)block - HEADER);
}

uint64_t heap_creation_number(const void *block) {
  return *creation_number_of(block);
}

void heap_renumber(const void *block) {
  *creation_number_of(block) = ++heap.blocks_made;
}

// Small blocks go in slabs, and the rest to LuaJIT's own allocator.
static void *reallocate(void *arena, void *block, size_t old_size, size_t new_size) {
  bool is_small = new_size > 0 && new_size <= LARGEST_IN_SLABS;
  heap.blocks_made += new_size > 0;
  void *result = is_small ? slabs_allocate(new_size, heap.blocks_made) : NULL;
  bool was_in_slab = slabs_own(block);
  if (!result && block && !was_in_slab) {
    return reallocate_with_header(arena, block, old_size, new_size);
  }
  if (!result && new_size > 0) {
    result = allocate_with_header(arena, new_size);
    if (!result) {
      return NULL;
    }
  }
  if (block && result) {
    memcpy(result, block, old_size < new_size ? old_size : new_size);
  }
  if (was_in_slab) {
    slabs_free(block);
  } else if (block) {
    reallocate_with_header(arena, block, old_size, 0);
  }
  return result;
}

// What was lent stays in the heap until the collector has been round.
static bool is_too_much(size_t used) {
  return used > heap_cap() + heap_cap() / 2 + heap.most_lent;
}

static void set_used(size_t used) {
  atomic_store_explicit(&heap.used, used, memory_order_relaxed);
}

__attribute__((noinline)) static void *resize_counted(void *arena, void *block, size_t old_size,
                                                      size_t new_size) {
  size_t used = heap_used() - old_size + new_size;
  if (new_size > old_size && is_too_much(used)) {
    return NULL;
  }
  if (new_size > LARGEST_IN_SLABS) {
    stack_overflow_make_room(heap.lua, block, new_size);
  }
  void *result = reallocate(arena, block, old_size, new_size);
  if (result || new_size == 0) {
    set_used(used);
    deep_stacks_note(old_size, new_size);
  }
  return result;
}

// Nearly every call makes or frees a small block, and takes a short way.
static void *allocate_counted(void *arena, void *block, size_t old_size, size_t new_size) {
  if (new_size == 0 && slabs_own(block)) {
    set_used(heap_used() - old_size);
    slabs_free(block);
    return NULL;
  }
  if (!block && new_size > 0 && new_size <= LARGEST_IN_SLABS &&
      !is_too_much(heap_used() + new_size)) {
    void *result = slabs_allocate(new_size, ++heap.blocks_made);
    if (result) {
      set_used(heap_used() + new_size);
      return result;
    }
  }
  return resize_counted(arena, block, old_size, new_size);
}

#ifdef HAS_ADDRESS_SANITIZER
// Through malloc, the sanitizer sees FFI buffers and the pointers that only Lua holds.
static void *allocate_with_malloc(void *arena, void *block, size_t old_size, size_t new_size) {
  (void)arena;
  (void)old_size;
  if (new_size == 0) {
    free(block);
    return NULL;
  }
  // LuaJIT holds some blocks by pointers that lie outside them, which would pass for leaks.
  leaks_ignore_begin();
  void *result = realloc(block, new_size);
  leaks_ignore_end();
  return result;
}

lua_State *heap_new_state(void) {
  heap.allocate = allocate_with_malloc;
  heap.lua = lua_newstate(allocate_counted, NULL);
  deep_stacks_watch(heap.lua);
  return heap.lua;
}
#else
// LuaJIT's own allocator comes only with a state, which is left unused. The real one must have
// every block from here.
lua_State *heap_new_state(void) {
  lua_State *lender = luaL_newstate();
  if (!lender) {
    return NULL;
  }
  void *arena;
  heap.allocate = lua_getallocf(lender, &arena);
  heap.lua = lua_newstate(allocate_counted, arena);
  deep_stacks_watch(heap.lua);
  return heap.lua;
}
#endif
