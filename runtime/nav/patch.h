// One box of the ground, cut into convex cells. A mesh is patches sewn together at their seams.
#pragma once

#include "nav/mesh.h"
#include "nav/outline.h"

typedef LIST(GridPoint) GridPoints;

struct Patch {
  Box box; // in whole grid steps
  Outline outline;
  GridPoints rim; // the outline's corners that are on the edge of the box

  // What patch_cut makes. Sides and cells are numbered within the patch, and a seam is a wall.
  uint64_t cut_for; // a digest of the points that it was given
  LIST(Side) sides;
  LIST(Cell) cells;
  Bounds bounds;           // of the cells
  LIST(int32_t) seams;     // the sides that lie along the edge of the box
  LIST(int32_t) rim_walls; // the walls that end there, whose corners wait for the seams to be sewn
  int32_t corner_count;

  size_t plot; // its place among the plots when it was last sewn, plus one; 0 once it is cut again
};

// It takes over the outline.
Patch *patch_create(Box box, Outline outline);
void patch_destroy(Patch *patch);

// Makes the cells, unless they were last made for the same points. Those are its neighbours' rim
// points on its own box: with them, each seam has just the same ends in both its patches.
void patch_cut(Patch *patch, const GridPoints *neighbours);
