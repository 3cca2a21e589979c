// Joins and subtracts areas on the integer grid, by snap rounding (Hobby, 1999). Every decision is
// exact, so any input gives an outline that never crosses itself, whatever order it came in.
#pragma once

#include "base/memory.h"
#include "base/vec.h"
#include "geometry/grid.h"

// A piece of outline, with its area on the clockwise side.
typedef struct Edge {
  GridPoint from, to;
  Vec2 heading; // of the line that it was rounded from: a short edge's own says little
} Edge;

typedef LIST(Edge) Edges;

// Appends the outline of all that the floors wind round more than zero times, and the holes do not.
// Both are closed chains. The result is sorted by `from`, in the order of grid_compare.
void overlay_subtract(const Edges *floors, const Edges *holes, Edges *result);
