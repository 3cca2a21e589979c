// Questions about the whole world.
#pragma once

#include "world/world.h"

// The objects in play whose shapes are drawn over the point, in spawn order. The list is valid
// until the next call of this or of world_take_marks.
SlotList world_shapes_at(World *world, Vec2 point);

// Folds an object's place in the store into a digest.
uint64_t world_hash_object(const World *world, uint32_t slot, uint64_t digest);
