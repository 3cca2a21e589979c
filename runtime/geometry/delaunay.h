// The constrained Delaunay triangulation of an area with holes, exact on grid points.
//
// The result is a set of half-edges. Edge e runs from origin[e] to origin[e ^ 1], and next[e] is
// the one after it, clockwise round the same face. The triangles fill a frame a little larger than
// the rings; `inside` tells those of the area from the rest.
#pragma once

#include "base/memory.h"
#include "geometry/grid.h"

// Closed outlines, of either winding. The area is what lies inside an odd number of them.
typedef struct Rings {
  LIST(GridPoint) points; // ring after ring
  LIST(uint32_t) ends;    // for each ring, the index after its last point
} Rings;

typedef struct Triangulation {
  GridPoint *points; // each place once
  uint32_t point_count;

  uint32_t *origin, *next;
  bool *inside; // whether the half-edge's face is part of the area
  uint32_t edge_count;
} Triangulation;

// Rings may touch and share points. Returns false, with nothing to free, if two edges cross.
bool delaunay_triangulate(const Rings *rings, Triangulation *result);

void triangulation_free(Triangulation *triangulation);
void rings_free(Rings *rings);

static inline GridPoint edge_start(const Triangulation *mesh, uint32_t edge) {
  return mesh->points[mesh->origin[edge]];
}

static inline GridPoint edge_end(const Triangulation *mesh, uint32_t edge) {
  return edge_start(mesh, edge ^ 1);
}

// The corner of the edge's triangle that is not on the edge.
static inline GridPoint edge_apex(const Triangulation *mesh, uint32_t edge) {
  return edge_end(mesh, mesh->next[edge]);
}
