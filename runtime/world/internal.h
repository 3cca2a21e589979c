// What the world's own files share.
#pragma once

#include "world/marks.h"
#include "world/world.h"

enum {
  BLOCK_SLOTS = 1 << MARK_BLOCK_SHIFT
};

static inline uint32_t block_count(uint32_t slots) {
  return (slots + BLOCK_SLOTS - 1) / BLOCK_SLOTS;
}

// Puts the object on, or takes it off, the list of children of family[slot].parent.
void family_attach(World *world, uint32_t slot);
void family_detach(World *world, uint32_t slot);

// Derives the flags of the object and its descendants, and marks them.
void family_derive_flags(World *world, uint32_t root);

// Adds a newly spawned object to the spawn order.
void order_append(World *world, uint32_t slot);

// Takes the reader's mark off a block, and returns whether it had one.
static inline bool take_block_mark(World *world, uint32_t block, MarkReader reader) {
  bool marked = (world->block_marks[block] & reader) != 0;
  world->block_marks[block] &= (uint16_t)~reader;
  return marked;
}

// Puts an object in its parent's search tree, and returns the sibling just before it, or 0.
uint32_t siblings_insert(World *world, uint32_t slot);
void siblings_remove(World *world, uint32_t slot);
