// Finds a mesh's connected regions and their dead ends, one region at a time as searches need them.
//
// Cells are ranked in the order of a depth-first walk, which makes each part that hangs by one
// doorway a run of ranks. The numbers depend on where the walk began, but which of the region's
// cells a side leads to does not.
#pragma once

#include "nav/mesh.h"

// Returns the cell's region. From then until the mesh is next sewn, just the cells connected to it
// have that region, and their ranks and their sides' `leads_to` are good.
int32_t regions_find(Mesh *mesh, int32_t cell);
