#include "script/heap.h"

#include <lauxlib.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/leaks.h"
#include "script/slabs.h"

// Only the Lua thread writes these, so plain loads and stores do, with no locked instructions.
static struct {
  lua_Alloc allocate;
  atomic_size_t used, cap;
} heap = {.cap = SIZE_MAX / 2};

size_t heap_used(void) {
  return atomic_load_explicit(&heap.used, memory_order_relaxed);
}

size_t heap_cap(void) {
  return atomic_load_explicit(&heap.cap, memory_order_relaxed);
}

void heap_set_cap(double megabytes) {
  heap.cap = (size_t)(megabytes * 1048576);
}

#ifdef __SANITIZE_ADDRESS__
enum {
  LARGEST_IN_SLABS = 0
};
#else
enum {
  LARGEST_IN_SLABS = SLABS_LARGEST
};
#endif

// Small blocks go in slabs, and the rest to LuaJIT's own allocator.
static void *reallocate(void *arena, void *block, size_t old_size, size_t new_size) {
  void *result = new_size > 0 && new_size <= LARGEST_IN_SLABS ? slabs_allocate(new_size) : NULL;
  bool was_in_slab = slabs_own(block);
  if (!result && !was_in_slab) {
    return heap.allocate(arena, block, old_size, new_size);
  }
  if (!result && new_size > 0) {
    result = heap.allocate(arena, NULL, 0, new_size);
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
    heap.allocate(arena, block, old_size, 0);
  }
  return result;
}

static void *allocate_counted(void *arena, void *block, size_t old_size, size_t new_size) {
  size_t used = heap_used() - old_size + new_size;
  if (new_size > old_size && used > heap_cap() + heap_cap() / 2) {
    return NULL;
  }
  void *result = reallocate(arena, block, old_size, new_size);
  if (result || new_size == 0) {
    atomic_store_explicit(&heap.used, used, memory_order_relaxed);
  }
  return result;
}

#ifdef __SANITIZE_ADDRESS__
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
#define NEW_STATE() lua_newstate(allocate_with_malloc, NULL)
#else
#define NEW_STATE() luaL_newstate()
#endif

lua_State *heap_new_state(void) {
  lua_State *lua = NEW_STATE();
  if (lua) {
    void *arena;
    heap.allocate = lua_getallocf(lua, &arena);
    heap.used = (size_t)lua_gc(lua, LUA_GCCOUNT, 0) * 1024 + (size_t)lua_gc(lua, LUA_GCCOUNTB, 0);
    lua_setallocf(lua, allocate_counted, arena);
  }
  return lua;
}
