// How far apart two convex things are, and when one that moves meets the other.
#pragma once

#include <stdint.h>

#include "base/vec.h"

// A point, a segment or a clockwise convex outline, grown by a radius. It has at most
// CONVEX_MAX_POINTS points.
typedef struct Convex {
  const Vec2 *points;
  uint32_t count;
  double radius;
} Convex;

typedef struct Gap {
  double distance; // negative for an overlap: the shortest move that would end it
  Vec2 normal;     // the way that the first must move to get further from the second
} Gap;

typedef struct Impact {
  double fraction; // of the motion, when the overlap reaches the inset
  Gap gap;         // at the start, measured square to the surface that is hit
} Impact;

Gap gap_between(const Convex *a, const Convex *b);

// Whether a, moving in a straight line, gets more than inset deep into b. If it starts that deep,
// it hits at once unless it is on its way out. An inset lets it slide along what it rests on.
bool gap_cast(const Convex *a, Vec2 motion, const Convex *b, double inset, Impact *impact);

// The middle of where a, moved by the offset, meets the surface of b that has this normal.
Vec2 gap_contact_point(const Convex *a, Vec2 offset, const Convex *b, Vec2 normal);
