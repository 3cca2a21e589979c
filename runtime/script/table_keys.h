// Looks at a Lua table's keys where they lie in memory. Compiled code can call these through the
// FFI and stay compiled, which it cannot do with `next`.
//
// The FFI cannot pass a table, so Lua first stores it at index 1 of the tray. Nothing here writes
// to Lua's memory. The layout is tried out at the start, and with a LuaJIT that has another one,
// each function returns TABLE_KEYS_UNKNOWN.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lua_State;

enum {
  TABLE_KEYS_UNKNOWN = -1,
  TABLE_KEYS_SEQUENCE = 0,
};

// Pushes the tray, which the caller must keep alive.
void table_keys_open(struct lua_State *lua);

double table_keys_count(void);

// TABLE_KEYS_SEQUENCE if the keys are just 1 to n, or there are none. Otherwise a positive number,
// with 62 bits of a hash of the set of keys. Text and tables count by their addresses.
double table_keys_fingerprint(void);

// A positive number with 62 bits of a hash of the keys and the values, and so of any tables among
// the values. Everything else, and a table with a metatable, counts by its address.
// TABLE_KEYS_UNKNOWN if there are more than a few hundred in all.
double table_keys_contents(void);

// A positive number with 62 bits of a hash of the keys, and of those of any tables among the
// values, down to `depth` levels.
double table_keys_layout(int depth);

// The least whole number above `index` that is a key, or 0.
double table_keys_next_index(double index);

// The same as table_keys_count, for C, which has the table from lua_topointer.
ptrdiff_t table_keys_count_of(const void *table);

// Copies out the keys of a table that could be counted, in no order, and returns how many. It stops
// at one more than `most`, for which there must be room.
size_t table_keys_list(const void *pointer, uint64_t *keys, size_t most);

// For a list of `count` tables on the tray: takes a print of each one's keys, values and metatable,
// and lists, from 1, those whose prints differ from the ones in `prints`, which it updates. A table
// may be listed that has not changed, and what is not a table always is. Returns how many there
// are.
uint32_t table_keys_find_changed(uint64_t *prints, uint32_t count, uint32_t *changed);
