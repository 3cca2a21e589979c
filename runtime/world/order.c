// The spawn order. Spawning appends to it, and the dead are swept out when it is read or has grown.
#include <stdlib.h>

#include "world/internal.h"

static int compare_spawn_numbers(const void *a, const void *b, void *context) {
  const uint64_t *spawn_number = context;
  uint64_t first = spawn_number[*(const uint32_t *)a];
  uint64_t second = spawn_number[*(const uint32_t *)b];
  return (first > second) - (first < second);
}

void world_sort_by_spawn(const World *world, uint32_t *slots, uint32_t count) {
  if (count > 1) {
    qsort_r(slots, count, sizeof *slots, compare_spawn_numbers, world->spawn_number);
  }
}

static void sweep(World *world) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < world->order_count; i++) {
    Handle entry = {world->order[i], world->order_generation[i]};
    if (world_is_alive(world, entry)) {
      world->order[kept] = entry.slot;
      world->order_generation[kept] = entry.generation;
      kept++;
    }
  }
  world->order_count = kept;
}

static void rebuild(World *world) {
  uint32_t count = 0;
  for (uint32_t slot = 1; slot < world->slot_count; slot++) {
    if (world_has_flag(world, slot, OBJECT_ALIVE)) {
      world->order[count++] = slot;
    }
  }
  world_sort_by_spawn(world, world->order, count);
  for (uint32_t i = 0; i < count; i++) {
    world->order_generation[i] = world->generation[world->order[i]];
  }
  world->order_count = count;
  world->order_needs_sorting = false;
}

void order_append(World *world, uint32_t slot) {
  if (world->order_count > 2 * world->alive_count || world->order_count == world->slot_capacity) {
    sweep(world);
  }
  world->order[world->order_count] = slot;
  world->order_generation[world->order_count] = world->generation[slot];
  world->order_count++;
}

SlotList world_in_spawn_order(World *world) {
  if (world->order_needs_sorting) {
    rebuild(world);
  } else if (world->order_count != world->alive_count) {
    sweep(world);
  }
  return (SlotList){world->order, world->order_count};
}
