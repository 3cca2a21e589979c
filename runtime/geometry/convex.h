// Convex parts of a concave polygon, for code that can only collide convex things.
#pragma once

#include <stdint.h>

#include "base/vec.h"

enum {
  CONVEX_MAX_POINTS = 32, // in one part
};

// Merges a polygon's clockwise triangles into clockwise convex parts, and returns how many there
// are. Each part's number of corners goes to sizes, and their indices, part after part, to corners.
// There is room for triangle_count sizes and three times as many corners.
uint32_t convex_split(const Vec2 *points, const uint16_t *triangles, uint32_t triangle_count,
                      uint16_t *corners, uint8_t *sizes);
