#include "world/keyframe.h"

#include <string.h>

#include "world/internal.h"
#include "world/shape.h"

enum {
  KEPT_READERS = MARK_MOTION | MARK_PHYSICS | MARK_REWIND | MARK_HISTORY | MARK_DRIFT,
  OTHER_READERS = MARK_ALL & ~KEPT_READERS,
  COLUMN_COUNT = 15,
};

typedef struct Column {
  void *items;
  size_t item_size;
} Column;

typedef struct Columns {
  Column all[COLUMN_COUNT];
} Columns;

#define COLUMN(name)                                                                               \
  { world->name, sizeof *world->name }

static Columns columns_of(const World *world) {
  return (Columns){{COLUMN(generation), COLUMN(spawn_number), COLUMN(flags), COLUMN(layer),
                    COLUMN(family), COLUMN(position), COLUMN(angle), COLUMN(scale),
                    COLUMN(velocity), COLUMN(spin), COLUMN(previous), COLUMN(teleports),
                    COLUMN(shapes), COLUMN(marks), COLUMN(issued)}};
}

static size_t triangle_bytes(const Shape *shape) {
  return shape->triangles ? 3 * (size_t)shape->triangle_count * sizeof *shape->triangles : 0;
}

void world_save(const World *world, Snapshot *snapshot) {
  snapshot_write(snapshot, world, sizeof *world);
  Columns columns = columns_of(world);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    snapshot_write(snapshot, columns.all[i].items, world->slot_count * columns.all[i].item_size);
  }
  snapshot_write(snapshot, world->drifting, block_count(world->slot_count));
  snapshot_write(snapshot, world->free_slots, world->free_count * sizeof *world->free_slots);
  for (uint32_t slot = 1; slot < world->slot_count; slot++) {
    const Shape *shape = &world->shapes[slot];
    if (shape->points) {
      snapshot_write(snapshot, shape->points, shape->point_count * sizeof *shape->points);
      snapshot_write(snapshot, shape->triangles, triangle_bytes(shape));
    }
  }
}

static void *read_new(Snapshot *snapshot) {
  size_t size = snapshot_next_size(snapshot);
  void *bytes = size > 0 ? memory_new(size, 1) : NULL;
  snapshot_read(snapshot, bytes);
  return bytes;
}

// Slots that have come into use since are free again, and are taken in the order that they were.
static void load_free_slots(World *world, const World *saved, Snapshot *snapshot) {
  world->free_count = 0;
  for (uint32_t slot = world->slot_count - 1; slot >= saved->slot_count; slot--) {
    world->free_slots[world->free_count++] = slot;
  }
  snapshot_read(snapshot, world->free_slots + world->free_count);
  world->free_count += saved->free_count;
}

static void mark_after_loading(World *world, uint32_t saved_slots) {
  memset(world->marks + saved_slots, 0, world->slot_count - saved_slots);
  for (uint32_t slot = 1; slot < world->slot_count; slot++) {
    world_mark_for(world, slot, world->marks[slot] | OTHER_READERS);
  }
}

void world_load(World *world, Snapshot *snapshot) {
  World saved;
  snapshot_read(snapshot, &saved);
  world_clear(world);
  Columns columns = columns_of(world);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    snapshot_read(snapshot, columns.all[i].items);
  }
  snapshot_read(snapshot, world->drifting);
  load_free_slots(world, &saved, snapshot);
  for (uint32_t slot = 1; slot < saved.slot_count; slot++) {
    Shape *shape = &world->shapes[slot];
    if (shape->points) {
      shape->points = read_new(snapshot);
      shape->triangles = read_new(snapshot);
    }
  }
  mark_after_loading(world, saved.slot_count);
  world->limit = saved.limit;
  world->alive_count = saved.alive_count;
  world->held_count = saved.held_count;
  world->spawn_count = saved.spawn_count;
  world->order_needs_sorting = true;
}
