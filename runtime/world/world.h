// The pooled object store: one column for each field, indexed by slot.
//
// Columns are sized once, for every slot that the world can ever have, and take real memory only
// where they are written. They never move, so Lua and the subsystems keep pointers to them.
// Slot 0 holds no object and has no flags: it stands for "none".
//
// An object's life: world_spawn, world_unlink (dead, but its handle still reads), world_bury (its
// handle is stale) and world_release (the slot is free). Until that last step, world_revive brings
// it back under the same handle.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"

enum {
  WORLD_TICKS_PER_SECOND = 60,
  WORLD_DEFAULT_LIMIT = 1048576,
  WORLD_MAX_OBJECTS = 4194304,
  WORLD_MAX_DEPTH = 64, // levels of parents and children
};

typedef enum ObjectFlag {
  // The object's own settings, changed with world_set_flag.
  OBJECT_ACTIVE = 1 << 0,
  OBJECT_VISIBLE = 1 << 1,
  OBJECT_TIMELESS = 1 << 2,
  OBJECT_RUNS_PAUSED = 1 << 3,
  OBJECT_RECALLING = 1 << 4,    // Recall playback owns its transform and velocity
  OBJECT_SIMULATED = 1 << 5,    // physics moves it, so world_integrate leaves x, y and angle alone
  OBJECT_SCRIPT_DRAWN = 1 << 6, // one of its behaviours has a draw callback
  OBJECT_FALLS = 1 << 7,        // physics moves its z too

  // Kept by the world, from the object's settings and those of its ancestors.
  OBJECT_ALIVE = 1 << 8,
  OBJECT_IN_PLAY = 1 << 9,         // alive, and active all the way up
  OBJECT_SHOWN = 1 << 10,          // in play, and visible all the way up
  OBJECT_IGNORES_REWIND = 1 << 11, // it or an ancestor is timeless
  OBJECT_IGNORES_PAUSE = 1 << 12,  // it or an ancestor runs paused
} ObjectFlag;

// Names an object safely: it stops matching once the object is gone, and never matches another.
typedef struct Handle {
  uint32_t slot, generation;
} Handle;

// An object's place in the tree. Children are listed in spawn order.
typedef struct Family {
  uint32_t parent, first_child, last_child, previous_sibling, next_sibling;
  uint32_t child_tree, older, younger; // world/siblings.c
} Family;

// A transform relative to the parent, as it stood when the tick began. Drawing starts from it.
typedef struct Placement {
  Float3 position;
  float angle;
  float scale_x, scale_y;
} Placement;

// See world/height.h.
typedef struct Height {
  float height;
  bool is_solid;
} Height;

typedef struct SlotList {
  const uint32_t *slots;
  uint32_t count;
} SlotList;

// Each column is also listed in keyframe.c.
typedef struct World {
  uint32_t slot_capacity; // the length of every column
  uint32_t slot_count;    // no slot from here up has ever been used
  uint32_t slot_peak;     // nor has any from here up been since the world was cleared
  uint32_t limit;         // how many objects may be in play or dying at once
  uint32_t alive_count;
  uint32_t held_count;  // slots whose handles read: the living and the unlinked
  uint64_t spawn_count; // the last spawn number given out
  uint64_t revision;    // rises when an object comes or goes, or its flags, layer or parent change

  uint32_t *generation;   // what a handle must match; 0 while the slot is buried or free
  uint64_t *spawn_number; // from 1, in order of spawning; all ordering uses it, never the slot
  uint16_t *flags;        // ObjectFlag bits
  int32_t *layer;
  Family *family;

  // Relative to the parent. Whoever writes one of these calls world_mark (world/marks.h).
  Float3 *position;
  float *angle;
  Float3 *scale; // z is unused
  Float3 *velocity;
  float *spin;

  Placement *previous;
  uint32_t *teleports;  // how often it has been teleported: a change means "imply no velocity"
  struct Shape *shapes; // world/shape.h
  Height *heights;
  bool has_heights; // whether any object of this scene has had one

  // The rest belongs to the world's own files.
  uint16_t *marks, *block_marks, *any_marks;
  uint8_t *drifting; // for each block of slots: whether one may have a velocity or spin
  uint32_t *taken;
  uint32_t *issued; // the last generation given out for each slot
  uint32_t *free_slots;
  uint32_t free_count;
  uint32_t *order, *order_generation; // in spawn order, with the dead left in until a sweep
  uint32_t order_count;
  bool order_needs_sorting;
  uint32_t shape_revision;
} World;

// A world with room for max_objects, which is also its limit at first.
World *world_create(uint32_t max_objects);
void world_destroy(World *world);

// Releases every slot and restarts the spawn numbers. No old handle ever matches again.
void world_clear(World *world);

// Commits memory for this many objects now, so that spawning them later takes no page faults.
void world_reserve(World *world, uint32_t count);

// A zeroed array with an item for each slot, for a subsystem's own data. Free with memory_free.
void *world_new_column(const World *world, size_t item_size);

// A new active, visible object at the origin with no parent or shape. 0 when the pool is full.
uint32_t world_spawn(World *world);

// Makes the object and its descendants not alive, and takes it off its parent's list of children.
void world_unlink(World *world, uint32_t slot);

// Makes an unlinked object's handle stale, keeping its data.
void world_bury(World *world, uint32_t slot);

// Brings one buried object back. Its parent, if it has one, is alive.
void world_revive(World *world, uint32_t slot);

// Frees a buried object's slot.
void world_release(World *world, uint32_t slot);

Handle world_handle(const World *world, uint32_t slot);
bool world_is_alive(const World *world, Handle handle);

// Sets one of the object's own flags, and brings the derived flags of its descendants up to date.
void world_set_flag(World *world, uint32_t slot, ObjectFlag flag, bool on);
void world_set_layer(World *world, uint32_t slot, int32_t layer);

// Keeps the local transform. Returns false, changing nothing, for a loop or too deep a tree.
bool world_set_parent(World *world, uint32_t slot, uint32_t parent);

// Walks a subtree, parents first: `for (s = root; s; s = world_next_in_tree(world, root, s))`.
uint32_t world_next_in_tree(const World *world, uint32_t root, uint32_t slot);

// The living objects in spawn order. Valid until the next call.
SlotList world_in_spawn_order(World *world);

// Sorts slots by spawn number.
void world_sort_by_spawn(const World *world, uint32_t *slots, uint32_t count);

static inline bool world_has_flag(const World *world, uint32_t slot, ObjectFlag flag) {
  return (world->flags[slot] & flag) != 0;
}
