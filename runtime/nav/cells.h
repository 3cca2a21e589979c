// Turns a triangulation's faces into the cells of a navigation mesh: fewer, larger, still convex.
#pragma once

#include "geometry/delaunay.h"

// Closes the gaps that only rounding has opened, then joins faces wherever the result is strictly
// convex. Afterwards `next` runs round whole cells, and an edge that was dissolved is not `inside`.
void cells_merge(Triangulation *faces);

// Whether one can pass over this edge of a cell into another.
bool cells_connect(const Triangulation *faces, uint32_t edge);
