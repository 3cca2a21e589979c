// An allocator for Lua's small blocks, which keeps things that were made in order in memory order.
//
// Each slab holds blocks of one size for one arena, and gives out its free ones by rising address.
// With a behaviour's instances in an arena of their own, a loop over them reads memory in a few
// forward streams, which the processor fetches ahead. A general allocator scatters them among
// everything else, and every read waits.
// Only the Lua thread may call these.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  SLABS_LARGEST = 1024,
  SLABS_ARENAS = 64,
};

// What lives as long as an object is kept away from passing garbage. Then slabs empty whole, and
// the collector, which goes by age, reads each in order.
typedef enum SlabArena {
  SLABS_GENERAL, // everything that has no other
  SLABS_OBJECTS,
  SLABS_OBJECT_PARTS,
  SLABS_FIRST_BEHAVIOUR,
} SlabArena;

// Allocations go in this arena from now on.
void slabs_use_arena(uint32_t arena);

// A block of 1 to SLABS_LARGEST bytes, aligned to 16. NULL when there is no room for more slabs.
void *slabs_allocate(size_t size, uint64_t stamp);

// The number that is kept with the block which holds this address.
uint64_t *slabs_stamp(const void *inside);

bool slabs_own(const void *block);
void slabs_free(void *block);
