// The pool: columns, slots, generations and the steps of an object's life.
#include "world/world.h"

#include "base/memory.h"
#include "world/height.h"
#include "world/internal.h"
#include "world/shape.h"

void *world_new_column(const World *world, size_t item_size) {
  return memory_new_sparse(world->slot_capacity, item_size);
}

World *world_create(uint32_t max_objects) {
  World *world = memory_new(1, sizeof *world);
  uint32_t blocks = block_count(max_objects + 1);
  world->slot_capacity = blocks * BLOCK_SLOTS;
  world->slot_count = 1;
  world->slot_peak = 1;
  world->limit = max_objects;

  world->generation = world_new_column(world, sizeof *world->generation);
  world->spawn_number = world_new_column(world, sizeof *world->spawn_number);
  world->flags = world_new_column(world, sizeof *world->flags);
  world->layer = world_new_column(world, sizeof *world->layer);
  world->family = world_new_column(world, sizeof *world->family);
  world->position = world_new_column(world, sizeof *world->position);
  world->angle = world_new_column(world, sizeof *world->angle);
  world->scale = world_new_column(world, sizeof *world->scale);
  world->velocity = world_new_column(world, sizeof *world->velocity);
  world->spin = world_new_column(world, sizeof *world->spin);
  world->previous = world_new_column(world, sizeof *world->previous);
  world->teleports = world_new_column(world, sizeof *world->teleports);
  world->shapes = world_new_column(world, sizeof *world->shapes);
  world->heights = world_new_column(world, sizeof *world->heights);
  world->marks = world_new_column(world, sizeof *world->marks);
  world->taken = world_new_column(world, sizeof *world->taken);
  world->issued = world_new_column(world, sizeof *world->issued);
  world->free_slots = world_new_column(world, sizeof *world->free_slots);
  world->order = world_new_column(world, sizeof *world->order);
  world->order_generation = world_new_column(world, sizeof *world->order_generation);

  // Block marks are scanned a word at a time.
  world->block_marks = memory_new(blocks + sizeof(uint64_t), sizeof *world->block_marks);
  world->drifting = memory_new(blocks, 1);
  world->any_marks = memory_new(1, sizeof *world->any_marks);
  return world;
}

void world_destroy(World *world) {
  world_clear(world);
  void *columns[] = {
      world->generation, world->spawn_number, world->flags,     world->layer,
      world->family,     world->position,     world->angle,     world->scale,
      world->velocity,   world->spin,         world->previous,  world->teleports,
      world->shapes,     world->marks,        world->taken,     world->issued,
      world->free_slots, world->order,        world->any_marks, world->order_generation,
      world->drifting,   world->block_marks,  world->heights,
  };
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
    memory_free(columns[i]);
  }
  memory_free(world);
}

// Leaves the slot as a new object finds it.
static void wipe(World *world, uint32_t slot) {
  world->generation[slot] = 0;
  world->spawn_number[slot] = 0;
  world->flags[slot] = 0;
  world->layer[slot] = 0;
  world->family[slot] = (Family){0};
  world->position[slot] = (Float3){0};
  world->angle[slot] = 0;
  world->scale[slot] = (Float3){1, 1, 0};
  world->velocity[slot] = (Float3){0};
  world->spin[slot] = 0;
  world->previous[slot] = (Placement){.scale_x = 1, .scale_y = 1};
  world->teleports[slot] = 0;
  shape_clear(world, slot);
  height_set(world, slot, 0, false);
}

// A slot that has given out its last generation is never used again.
static bool is_worn_out(const World *world, uint32_t slot) {
  return world->issued[slot] == UINT32_MAX;
}

void world_clear(World *world) {
  // Listed from the top down, so that the next scene fills slots as it would in a new world.
  world->free_count = 0;
  for (uint32_t slot = world->slot_count - 1; slot > 0; slot--) {
    if (world->spawn_number[slot] != 0) {
      wipe(world, slot);
    }
    if (!is_worn_out(world, slot)) {
      world->free_slots[world->free_count++] = slot;
    }
  }
  world->slot_peak = 1;
  world->alive_count = 0;
  world->held_count = 0;
  world->spawn_count = 0;
  world->order_count = 0;
  world->order_needs_sorting = false;
  world->has_heights = false;
  world->revision++;
}

void world_reserve(World *world, uint32_t count) {
  for (uint32_t slot = world->slot_count; slot <= count && slot < world->slot_capacity; slot++) {
    wipe(world, slot);
  }
}

static uint32_t take_slot(World *world) {
  if (world->free_count > 0) {
    return world->free_slots[--world->free_count];
  }
  if (world->slot_count == world->slot_capacity) {
    return 0;
  }
  wipe(world, world->slot_count);
  return world->slot_count++;
}

static void bring_to_life(World *world, uint32_t slot) {
  world->generation[slot] = world->issued[slot];
  world->flags[slot] |= OBJECT_ALIVE;
  world->alive_count++;
  world->held_count++;
  family_derive_flags(world, slot);
}

uint32_t world_spawn(World *world) {
  uint32_t slot = world->held_count < world->limit ? take_slot(world) : 0;
  if (slot == 0) {
    return 0;
  }
  world->slot_peak = slot < world->slot_peak ? world->slot_peak : slot + 1;
  world->issued[slot]++;
  world->spawn_number[slot] = ++world->spawn_count;
  world->flags[slot] = OBJECT_ACTIVE | OBJECT_VISIBLE;
  bring_to_life(world, slot);
  order_append(world, slot);
  return slot;
}

void world_unlink(World *world, uint32_t slot) {
  if (!world_has_flag(world, slot, OBJECT_ALIVE)) {
    return;
  }
  while (world->family[slot].last_child) {
    world_unlink(world, world->family[slot].last_child);
  }
  family_detach(world, slot);
  world->flags[slot] &= (uint16_t)~OBJECT_ALIVE;
  world->alive_count--;
  family_derive_flags(world, slot);
}

void world_bury(World *world, uint32_t slot) {
  world->generation[slot] = 0;
  world->held_count--;
}

void world_revive(World *world, uint32_t slot) {
  family_attach(world, slot);
  bring_to_life(world, slot);
  world->order_needs_sorting = true;
}

void world_release(World *world, uint32_t slot) {
  wipe(world, slot);
  if (!is_worn_out(world, slot)) {
    world->free_slots[world->free_count++] = slot;
  }
}

Handle world_handle(const World *world, uint32_t slot) {
  return (Handle){slot, world->generation[slot]};
}

bool world_is_alive(const World *world, Handle handle) {
  return handle.slot < world->slot_count && world->generation[handle.slot] == handle.generation &&
         world_has_flag(world, handle.slot, OBJECT_ALIVE);
}

void world_set_layer(World *world, uint32_t slot, int32_t layer) {
  if (world->layer[slot] != layer) {
    world->layer[slot] = layer;
    world->revision++;
    world_mark(world, slot);
  }
}
