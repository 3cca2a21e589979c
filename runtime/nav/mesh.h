// A navigation mesh: strictly convex cells on an integer grid.
//
// Cells are ranked in the order of a depth-first walk, which makes each connected region, and each
// part that hangs by one doorway, a run of ranks.
#pragma once

#include "geometry/delaunay.h"
#include "nav/boxes.h"

enum {
  MESH_WALL = -1,
  MESH_OPEN = -1, // a corner that no path bends round

  // Seams lie at the offset plus multiples of the spacing, in grid steps: where walls seldom do.
  MESH_SEAM_SPACING = 4096,
  MESH_SEAM_OFFSET = -1531,
};

// A run of ranks. It may wrap round, so that "all but these" is a run as well.
typedef struct CellRun {
  uint32_t first, count;
} CellRun;

// One side of a cell, clockwise on screen. It ends where the `next` side starts.
typedef struct Side {
  GridPoint start;
  int32_t corner; // numbers the start, alike in all the cells that meet there; or MESH_OPEN
  int32_t cell;
  int32_t next;
  int32_t twin;     // the same side in the cell beyond, or MESH_WALL
  CellRun leads_to; // the cells worth crossing this side for: none for a wall
} Side;

typedef struct Cell {
  int32_t first_side, side_count;
  int32_t region; // from 1; two cells are connected if, and only if, they have the same
  int32_t rank;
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

  struct Visit *visits; // working room
  size_t side_room, cell_room, bounds_room, visit_room;
} Mesh;

typedef struct Patch Patch;

// Fills a zeroed or used mesh with the cells of the patches, joined along their seams.
void mesh_sew(Mesh *mesh, const Patch *const *patches, size_t count, double scale);
void mesh_free(Mesh *mesh);

// If the corner at the end of this wall juts out, gives the next number to all the sides that start
// there.
void mesh_number_corner(Side *sides, const Side *wall, int32_t *count);

static inline bool cell_run_holds(CellRun run, int32_t rank) {
  return (uint32_t)rank - run.first < run.count;
}

static inline GridPoint side_end(const Mesh *mesh, const Side *side) {
  return mesh->sides[side->next].start;
}

static inline Vec2 grid_to_vec2(GridPoint point) {
  return (Vec2){point.x, point.y};
}

static inline bool mesh_may_be_on_seam(GridPoint point) {
  return (point.x - MESH_SEAM_OFFSET) % MESH_SEAM_SPACING == 0 ||
         (point.y - MESH_SEAM_OFFSET) % MESH_SEAM_SPACING == 0;
}
