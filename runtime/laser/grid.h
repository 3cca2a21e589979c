// A uniform grid of edges that repeats across the whole plane. Private to this module.
//
// Cells a whole table apart share their storage, so an edge can lie anywhere and moving one touches
// only its own cells. A far-off edge in a shared cell is merely tested and missed. Edges that would
// fill many cells, and a few strays, are kept loose instead, where every ray tests them.
//
// Where the edges are in clusters, each is also in a second level of coarse cells, which takes a
// ray across the space between in a few steps. A coarse cell that gets crowded is emptied, and from
// then on sends rays to the fine cells.
#pragma once

#include "base/memory.h"
#include "laser/block.h"
#include "laser/layout.h"

// Block 0 starts the chain of loose edges. The first blocks of the cells come after it.
enum {
  GRID_LOOSE = 0
};

// Further than this many cells from the origin, rounding could put a point in the wrong cell.
enum {
  GRID_REACH = 1 << 30
};

typedef struct Grid Grid;

// Offers the search every edge that could hold its nearest crossing.
typedef void GridSearch(const Grid *grid, const Edge *edges, Search *search);

typedef enum KernelKind {
  KERNEL_SCALAR,
  KERNEL_AVX2,
  KERNEL_AVX512,
  KERNEL_KINDS,
} KernelKind;

typedef struct Level {
  Cells cells;
  double cells_a_pixel;
  uint32_t first_chain; // 0 if the level is not in use
} Level;

struct Grid {
  Layout layout;
  Level fine, coarse;
  Box bounds; // holds every edge that is in a cell
  LIST(Block) blocks;
  uint32_t free_block; // the first of a chain, or 0
  uint32_t loose_count;
};

// Empties the grid and gives it a layout, keeping its memory.
void grid_reset(Grid *grid, Layout layout);
void grid_free(Grid *grid);

// `id` indexes `edges`, and the edge stays as it is until it has been removed.
void grid_insert(Grid *grid, const Edge *edges, uint32_t id);
void grid_remove(Grid *grid, const Edge *edges, uint32_t id);

// The search that uses this kind of kernel, or else the fastest below it that this processor has.
GridSearch *grid_search_with(KernelKind kind);

// Makes the optics use that search rather than the fastest, for comparing them.
void laser_use_kernel(Optics *optics, KernelKind kind);

// The column or row of a coordinate that is within reach.
static inline int64_t level_cell(const Level *level, double coordinate) {
  double cells = coordinate * level->cells_a_pixel;
  int64_t whole = (int64_t)cells;
  return whole - (cells < (double)whole);
}

static inline uint32_t level_chain(const Level *level, int64_t column, int64_t row) {
  const Cells *cells = &level->cells;
  return level->first_chain + ((uint32_t)row & (cells->rows - 1)) * cells->columns +
         ((uint32_t)column & (cells->columns - 1));
}

static inline bool grid_reaches(const Grid *grid, Vec2 point) {
  return magnitude(point) * grid->fine.cells_a_pixel < GRID_REACH;
}
