#include "world/query.h"

#include "base/hash.h"
#include "world/height.h"
#include "world/shape.h"

// The flags that are the simulation's own; the others follow from these and from components.
enum {
  HASHED_FLAGS = OBJECT_ACTIVE | OBJECT_VISIBLE | OBJECT_TIMELESS | OBJECT_RUNS_PAUSED
};

SlotList world_shapes_at(World *world, Vec2 point) {
  SlotList all = world_in_spawn_order(world);
  uint32_t count = 0;
  for (uint32_t i = 0; i < all.count; i++) {
    uint32_t slot = all.slots[i];
    if (world_has_flag(world, slot, OBJECT_IN_PLAY) && world->shapes[slot].kind != SHAPE_NONE &&
        height_seen_at(world, slot, point.x, point.y) > -INFINITY) {
      world->taken[count++] = slot;
    }
  }
  return (SlotList){world->taken, count};
}

static uint64_t hash_float3(uint64_t digest, Float3 value) {
  return hash_number(hash_number(hash_number(digest, value.x), value.y), value.z);
}

uint64_t world_hash_object(const World *world, uint32_t slot, uint64_t digest) {
  digest = hash_integer(digest, world->spawn_number[slot]);
  digest = hash_integer(digest, world->spawn_number[world->family[slot].parent]);
  digest = hash_integer(digest, world->flags[slot] & HASHED_FLAGS);
  digest = hash_number(digest, world->layer[slot]);
  digest = hash_float3(digest, world->position[slot]);
  digest = hash_float3(digest, world->scale[slot]);
  digest = hash_float3(digest, world->velocity[slot]);
  digest = hash_number(digest, world->angle[slot]);
  return hash_number(digest, world->spin[slot]);
}
