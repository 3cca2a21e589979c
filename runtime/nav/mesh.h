// A baked navigation mesh: strictly convex cells on an integer grid. It never changes once built.
//
// Every corner of every cell is on a wall. Cells are numbered in the order of a depth-first walk,
// which makes each connected region, and each part that hangs by one doorway, a run of numbers.
#pragma once

#include "base/vec.h"
#include "geometry/delaunay.h"

enum {
  MESH_WALL = -1,
};

// A run of cell numbers. It may wrap round, so that "all but these" is a run as well.
typedef struct CellRun {
  uint32_t first, count;
} CellRun;

// One side of a cell, clockwise on screen. It ends where the `next` side starts.
typedef struct Side {
  GridPoint start;
  int32_t corner; // numbers the start, alike in all the cells that meet there
  int32_t cell;
  int32_t next;
  int32_t twin;     // the same side in the cell beyond, or MESH_WALL
  CellRun leads_to; // the cells worth crossing this side for: none for a wall
} Side;

typedef struct Cell {
  int32_t first_side, side_count;
  int32_t region; // two cells are connected if, and only if, they have the same
} Cell;

typedef struct Mesh {
  double scale; // grid steps to a pixel
  Side *sides;
  Cell *cells;
  int32_t side_count, cell_count, corner_count;

  // A binary tree of bounds, in grid steps. Node n has the children 2n and 2n + 1, the root is 1,
  // and cell c is node first_leaf + c.
  Box *bounds;
  int32_t first_leaf;
} Mesh;

// The mesh of the area within the rings, or NULL if they cross.
Mesh *mesh_build(const Rings *rings, double scale);
void mesh_destroy(Mesh *mesh);

static inline bool cell_run_holds(CellRun run, int32_t cell) {
  return (uint32_t)cell - run.first < run.count;
}

static inline GridPoint side_end(const Mesh *mesh, const Side *side) {
  return mesh->sides[side->next].start;
}

static inline Vec2 grid_to_vec2(GridPoint point) {
  return (Vec2){point.x, point.y};
}
