// Turns a triangulation's faces into the cells of a navigation mesh: fewer, larger, still convex.
#pragma once

#include "base/vec.h"
#include "geometry/delaunay.h"

// Closes the gaps that only rounding has opened, then joins faces wherever the result is strictly
// convex. Afterwards `next` runs round whole cells, and an edge that was dissolved is not `inside`.
// The faces lie in the box, whose edge is no wall.
void cells_merge(Triangulation *faces, Box box);

// Whether both points are on the same side of the box.
bool cells_is_seam(Box box, GridPoint a, GridPoint b);

// Whether the edge is longer than a gap that only rounding has opened.
bool cells_is_wide(const Triangulation *faces, uint32_t edge);

// Whether one can pass over this edge of a cell into another.
bool cells_connect(const Triangulation *faces, uint32_t edge);
