// How tall objects are. An object with a height is its shape, raised from z to z + height. A point
// at (x, y, z) is seen at (x, y - z).
#pragma once

#include "world/world.h"

// Mirrors the object's body, for drawing and clicks. Only a solid top takes shadows.
void height_set(World *world, uint32_t slot, double height, bool is_solid);

// The highest z at which the object's shape is seen at this point, or minus infinity if it is not.
double height_seen_at(const World *world, uint32_t slot, double x, double y);
