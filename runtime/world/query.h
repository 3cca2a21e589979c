// Questions about the whole world.
#pragma once

#include "world/world.h"

// Folds an object's place in the store into a digest.
uint64_t world_hash_object(const World *world, uint32_t slot, uint64_t digest);
