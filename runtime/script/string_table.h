// Looks at LuaJIT's table of all strings, for base/collector.lua. With a build of LuaJIT that is
// laid out otherwise, it has no strings as far as these can tell.
#pragma once

#include <stdint.h>

struct lua_State;

// Call it once, with the main thread of a new state.
void string_table_open(struct lua_State *lua);

// Dead strings count until they are swept.
uint32_t string_table_count(void);

// If the collector is sweeping the table, has the processor fetch the strings of its next few
// chains. They lie all over the heap, and it would otherwise wait for each in turn.
void string_table_fetch_ahead(uint32_t chains);
