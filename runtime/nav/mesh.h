// A navigation mesh: strictly convex cells on an integer grid.
//
// The numbers of its sides, cells and corners depend on the changes that it has been through, so no
// answer may depend on them. The order of the plots, and the order within each, do not.
#pragma once

#include "geometry/delaunay.h"
#include "nav/bounds.h"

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
  int32_t region, rank; // see regions.h
} Cell;

typedef struct Patch Patch;

// Where one patch's sides and cells are in the mesh.
typedef struct Plot {
  const Patch *patch;
  Box box, cell_bounds; // the patch's box, and the least that holds its cells
  int32_t first_side, side_count;
  int32_t first_cell;
  int32_t cells_before; // how many the earlier plots have
  bool is_new;          // since the mesh was sewn the time before
} Plot;

typedef LIST(Plot) Plots;

typedef struct Mesh {
  double scale; // grid steps to a pixel
  Plots plots;
  Bounds bounds;      // of the plots' cells, in grid steps
  int32_t cell_count; // in all the plots

  // These have holes, which belong to no plot and which no side leads to.
  Side *sides;
  Cell *cells;
  int32_t sides_used, cells_used, corner_count;

  int32_t last_rank;  // the highest that a cell has been given
  int32_t stale_rank; // the highest from before the mesh was last sewn

  struct Visit *visits; // working room
  size_t side_room, cell_room, visit_room;
} Mesh;

// Counts through the plots' cells, from 0 to below cell_count.
const Cell *mesh_cell(const Mesh *mesh, int32_t index);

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
