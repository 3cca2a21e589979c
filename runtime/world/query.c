#include "world/query.h"

#include "base/hash.h"

// The flags that are the simulation's own; the others follow from these and from components.
enum {
  HASHED_FLAGS = OBJECT_ACTIVE | OBJECT_VISIBLE | OBJECT_TIMELESS | OBJECT_RUNS_PAUSED
};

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
