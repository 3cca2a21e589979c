#include "world/query.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

// The flags that are the simulation's own; the others follow from these and from components.
enum {
  HASHED_FLAGS = OBJECT_ACTIVE | OBJECT_VISIBLE | OBJECT_TIMELESS | OBJECT_RUNS_PAUSED
};

// 0 and -0 count as one number, and so do all NaNs.
static uint64_t bits_of(float value) {
  float plain = isnan(value) ? NAN : value + 0.0F;
  uint32_t bits;
  memcpy(&bits, &plain, sizeof bits);
  return bits;
}

static uint64_t hash_pair(uint64_t digest, float first, float second) {
  return hash_integer(digest, bits_of(first) << 32 | bits_of(second));
}

uint64_t world_hash_object(const World *world, uint32_t slot, uint64_t digest) {
  Float3 position = world->position[slot], scale = world->scale[slot];
  Float3 velocity = world->velocity[slot];
  uint64_t layer = (uint32_t)world->layer[slot];
  // Begun afresh, it need not wait for the objects before it.
  uint64_t own = hash_integer(0, world->spawn_number[slot]);
  own = hash_integer(own, world->spawn_number[world->family[slot].parent]);
  own = hash_integer(own, layer << 32 | (world->flags[slot] & HASHED_FLAGS));
  own = hash_pair(hash_pair(own, position.x, position.y), position.z, world->angle[slot]);
  own = hash_pair(hash_pair(own, velocity.x, velocity.y), velocity.z, world->spin[slot]);
  own = hash_pair(hash_pair(own, scale.x, scale.y), scale.z, 0);
  return hash_integer(digest, own);
}
