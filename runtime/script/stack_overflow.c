#include "script/stack_overflow.h"

#include <lua.h>
#include <stdint.h>
#include <string.h>

// A thread of LuaJIT 2.1 with 64-bit references. With any other layout, `stack` matches no block.
typedef struct Thread {
  uint64_t header[4];
  const uint64_t *base, *top, *last_slot, *stack;
} Thread;

void stack_overflow_make_room(lua_State *lua, const void *block, size_t new_size) {
  size_t overflowed_size = (LUAI_MAXSTACK + 2 * LUA_MINSTACK) * sizeof(uint64_t);
  if (new_size < overflowed_size || !lua) {
    return;
  }
  Thread thread;
  memcpy(&thread, lua, sizeof thread);
  if (block == thread.stack && thread.top == thread.last_slot && thread.top > thread.base) {
    lua_pop(lua, 1);
  }
}
