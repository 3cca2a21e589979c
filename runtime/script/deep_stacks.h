// Keeps the compiler's event handlers away from the end of a Lua stack.
//
// A handler runs on the stack of whatever is being compiled, and LuaJIT can crash if it overflows
// there. So when any stack grows to its full size, the handlers are taken out of Lua's registry.
// Whoever attached them may put them back once no stack is that large.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct lua_State;

// Call it once, with the new state.
void deep_stacks_watch(struct lua_State *lua);

// For the allocator to call when it has resized a block. A stack is known by its size alone, so now
// and then another block passes for one.
void deep_stacks_note(size_t old_size, size_t new_size);

bool deep_stacks_exist(void);
