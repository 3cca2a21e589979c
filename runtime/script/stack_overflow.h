// Makes sure that an overflow of Lua's stack reaches the error handler, which finds its line.
//
// LuaJIT grows a full stack by just enough for the message and the handler. If it was leaving
// compiled code, it raises the error twice, and a frame that ends in the very last slot leaves one
// slot too few for the second time: the handler is skipped, and the stack is lost. That frame never
// runs again, so its last slot can be given to the message.
#pragma once

#include <stddef.h>

struct lua_State;

// For the allocator to call before it resizes any block. `lua` is the main thread, or NULL until
// there is one. A coroutine needs nothing, since it keeps its stack when it fails.
void stack_overflow_make_room(struct lua_State *lua, const void *block, size_t new_size);
