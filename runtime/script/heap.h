// Counts the memory that Lua uses, caps it, and numbers its blocks in the order they are made.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct lua_State;

// Makes the one Lua state of the process, with its allocations counted. NULL on failure.
struct lua_State *heap_new_state(void);

// The watchdog stops a script that keeps more than the cap alive. Garbage may take the heap past
// it, up to half as much again; beyond that, allocations fail.
void heap_set_cap(double megabytes);
size_t heap_cap(void);

// Says how much of the heap the runtime keeps for keyframes. It does not count against the cap.
void heap_set_lent(size_t bytes);

// Safe to call from any thread.
size_t heap_used_by_scripts(void);

// These take what lua_topointer gives for a table, function or coroutine. Numbers only ever rise.
uint64_t heap_creation_number(const void *block);
void heap_renumber(const void *block);
