#include "world/keyframe.h"

#include <string.h>

#include "world/internal.h"
#include "world/shape.h"

enum {
  KEPT_READERS = MARK_MOTION | MARK_PHYSICS | MARK_REWIND | MARK_HISTORY | MARK_DRIFT,
  OTHER_READERS = MARK_ALL & ~KEPT_READERS,
  COLUMN_COUNT = 16,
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
                    COLUMN(shapes), COLUMN(heights), COLUMN(marks), COLUMN(issued)}};
}

static size_t triangle_bytes(const Shape *shape) {
  return shape->triangles ? 3 * (size_t)shape->triangle_count * sizeof *shape->triangles : 0;
}

// The slots from `peak` up lie at the bottom of the free list, as world_clear left them.
static uint32_t unused_free_slots(const World *world, uint32_t peak) {
  uint32_t low = 0;
  uint32_t high = world->free_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (world->free_slots[middle] >= peak) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void world_save(const World *world, Snapshot *snapshot) {
  snapshot_write(snapshot, world, sizeof *world);
  Columns columns = columns_of(world);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    snapshot_write(snapshot, columns.all[i].items, world->slot_peak * columns.all[i].item_size);
  }
  snapshot_write(snapshot, world->drifting, block_count(world->slot_peak));
  uint32_t unused = unused_free_slots(world, world->slot_peak);
  snapshot_write(snapshot, world->free_slots + unused,
                 (world->free_count - unused) * sizeof *world->free_slots);
  for (uint32_t slot = 1; slot < world->slot_peak; slot++) {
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

// Slots that have come into use since stay free, and are taken in the order that they were.
static void load_free_slots(World *world, uint32_t peak, Snapshot *snapshot) {
  uint32_t unused = unused_free_slots(world, peak);
  world->free_count = unused + (uint32_t)(snapshot_next_size(snapshot) / sizeof *world->free_slots);
  snapshot_read(snapshot, world->free_slots + unused);
}

static void mark_after_loading(World *world, uint32_t saved_peak, uint32_t old_peak) {
  if (old_peak > saved_peak) {
    memset(world->marks + saved_peak, 0, (old_peak - saved_peak) * sizeof *world->marks);
  }
  for (uint32_t slot = 1; slot < saved_peak || slot < old_peak; slot++) {
    world_mark_for(world, slot, world->marks[slot] | OTHER_READERS);
  }
}

void world_load(World *world, Snapshot *snapshot) {
  World saved;
  snapshot_read(snapshot, &saved);
  uint32_t old_peak = world->slot_peak;
  world_clear(world);
  Columns columns = columns_of(world);
  for (size_t i = 0; i < COLUMN_COUNT; i++) {
    snapshot_read(snapshot, columns.all[i].items);
  }
  snapshot_read(snapshot, world->drifting);
  load_free_slots(world, saved.slot_peak, snapshot);
  for (uint32_t slot = 1; slot < saved.slot_peak; slot++) {
    Shape *shape = &world->shapes[slot];
    if (shape->points) {
      shape->points = read_new(snapshot);
      shape->triangles = read_new(snapshot);
    }
  }
  mark_after_loading(world, saved.slot_peak, old_peak);
  world->slot_peak = saved.slot_peak;
  world->limit = saved.limit;
  world->has_heights = saved.has_heights;
  world->alive_count = saved.alive_count;
  world->held_count = saved.held_count;
  world->spawn_count = saved.spawn_count;
  world->order_needs_sorting = true;
}
