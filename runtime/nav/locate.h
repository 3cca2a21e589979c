// Where a point is on a mesh, and the nearest place on it to one that is not.
#pragma once

#include "nav/mesh.h"

// A grid point on the mesh, and every cell that it is in or on the edge of.
typedef struct Place {
  GridPoint point;
  LIST(int32_t) cells;
} Place;

// Fills in the place for a point in pixels, reusing its list. Returns false if that is off the
// mesh by more than storing it as float32 could explain.
bool mesh_locate(const Mesh *mesh, Vec2 point, Place *place);

// The point itself if it is on the mesh, else the closest that is. False for an empty mesh.
bool mesh_nearest(const Mesh *mesh, Vec2 point, Vec2 *nearest);
