// Which objects have changed, for subsystems that mirror the world.
//
// Everything that changes an object marks its slot: a transform or velocity write, a new shape,
// parent or flag, spawning, unlinking, reviving and releasing. Each reader takes the marks on its
// own, before a query or a step, and compares those slots with what it mirrors. A slot may have
// passed to another object since the reader last looked, so it compares generations too.
#pragma once

#include "world/world.h"

// Marking writes three words and never branches, so that Lua's setters compile to plain stores:
// one for the slot, one for its block of slots, and one for the world.
enum {
  MARK_BLOCK_SHIFT = 6,
  MARK_ALL = 0xffff,
};

typedef enum MarkReader {
  MARK_MOTION = 1 << 0, // the world's own, for world_begin_tick
  MARK_PHYSICS = 1 << 1,
  MARK_LASER = 1 << 2,
  MARK_NAV = 1 << 3,
  MARK_REWIND = 1 << 4,
  MARK_HISTORY = 1 << 5,
  MARK_VISUAL = 1 << 6,
  MARK_DRIFT = 1 << 7, // the world's own, for world_integrate
  MARK_PICKING = 1 << 8,
} MarkReader;

static inline void world_mark(World *world, uint32_t slot) {
  world->marks[slot] = MARK_ALL;
  world->block_marks[slot >> MARK_BLOCK_SHIFT] = MARK_ALL;
  *world->any_marks = MARK_ALL;
}

// Marks the slot for these readers only: for one that must not hear of its own writes.
static inline void world_mark_for(World *world, uint32_t slot, uint16_t readers) {
  world->marks[slot] |= readers;
  world->block_marks[slot >> MARK_BLOCK_SHIFT] |= readers;
  *world->any_marks |= readers;
}

static inline bool world_has_marks(const World *world, MarkReader reader) {
  return (*world->any_marks & reader) != 0;
}

// The slots marked since this reader last asked, and all their descendants, each once and in no
// useful order. The list is valid until any reader's next call. A reader with nothing to mirror
// may skip asking: its marks wait.
SlotList world_take_marks(World *world, MarkReader reader);
