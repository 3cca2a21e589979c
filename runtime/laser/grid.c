// Keeping edges in cells. A cell is a chain of blocks, of which only the first may be part full.
#include "laser/grid.h"

#include "geometry/box.h"

#include <string.h>

enum {
  MAX_CELLS_AN_EDGE = 256,
  MAX_STRAYS = 32,
  MAX_COARSE_BLOCKS = 4,
};

// An edge also goes in the cells that it misses by this part of one, to allow for rounding.
static const double MARGIN = 1e-3;

static Level add_level(Grid *grid, Cells cells) {
  if (cells.size == 0) {
    return (Level){0};
  }
  Level level = {cells, 1 / cells.size, (uint32_t)grid->blocks.count};
  grid->blocks.count += (size_t)cells.columns * cells.rows;
  return level;
}

void grid_reset(Grid *grid, Layout layout) {
  grid->layout = layout;
  grid->bounds = EMPTY_BOX;
  grid->free_block = 0;
  grid->loose_count = 0;
  grid->blocks.count = 1;
  grid->fine = add_level(grid, layout.fine);
  grid->coarse = add_level(grid, layout.coarse);
  LIST_RESERVE(grid->blocks, grid->blocks.count);
  memset(grid->blocks.items, 0, grid->blocks.count * sizeof(Block));
}

void grid_free(Grid *grid) {
  LIST_FREE(grid->blocks);
}

static uint32_t take_block(Grid *grid) {
  uint32_t block = grid->free_block;
  if (block) {
    grid->free_block = grid->blocks.items[block].next;
    return block;
  }
  LIST_PUSH(grid->blocks, (Block){0});
  return (uint32_t)grid->blocks.count - 1;
}

static void release_block(Grid *grid, uint32_t block) {
  grid->blocks.items[block] = (Block){.next = grid->free_block};
  grid->free_block = block;
}

static void chain_add(Grid *grid, uint32_t chain, const Edge *edges, uint32_t id) {
  if (grid->blocks.items[chain].count == BLOCK_LANES) {
    uint32_t spill = take_block(grid);
    grid->blocks.items[spill] = grid->blocks.items[chain];
    grid->blocks.items[chain] =
        (Block){.next = spill, .behind = (uint8_t)(grid->blocks.items[spill].behind + 1)};
  }
  Block *first = &grid->blocks.items[chain];
  block_set_lane(first, first->count++, id, &edges[id]);
}

static void coarse_chain_add(Grid *grid, uint32_t chain, const Edge *edges, uint32_t id) {
  if (grid->blocks.items[chain].is_crowded) {
    return;
  }
  chain_add(grid, chain, edges, id);
  Block *first = &grid->blocks.items[chain];
  if (first->behind == MAX_COARSE_BLOCKS) {
    while (first->next) {
      uint32_t second = first->next;
      first->next = grid->blocks.items[second].next;
      release_block(grid, second);
    }
    *first = (Block){.is_crowded = true};
  }
}

// Fills a lane's place from the chain's first block, and frees a block if that empties.
static void chain_close_gap(Grid *grid, Block *first, Block *block, uint32_t lane,
                            const Edge *edges) {
  uint32_t last = block_pop_lane(first);
  if (lane < block->count) {
    block_set_lane(block, lane, last, &edges[last]);
  }
  uint32_t second = first->next;
  if (first->count == 0 && second) {
    *first = grid->blocks.items[second];
    release_block(grid, second);
  }
}

static bool chain_remove(Grid *grid, uint32_t chain, const Edge *edges, uint32_t id) {
  uint32_t at = chain;
  do {
    Block *block = &grid->blocks.items[at];
    for (uint32_t lane = 0; lane < block->count; lane++) {
      if (block->edge[lane] == id) {
        chain_close_gap(grid, &grid->blocks.items[chain], block, lane, edges);
        return true;
      }
    }
    at = block->next;
  } while (at);
  return false;
}

static Box padded_bounds(const Level *level, const Edge *edge) {
  Box box = edge_bounds(edge);
  Vec2 margin = {MARGIN * level->cells.size, MARGIN * level->cells.size};
  return (Box){vec2_sub(box.min, margin), vec2_add(box.max, margin)};
}

static bool fits_in_cells(const Grid *grid, const Edge *edge, Box box) {
  Vec2 cells = vec2_scale(vec2_sub(box.max, box.min), grid->fine.cells_a_pixel);
  double covered = edge->round ? cells.x * cells.y : cells.x + cells.y;
  return covered <= MAX_CELLS_AN_EDGE && grid_reaches(grid, box.min) && grid_reaches(grid, box.max);
}

// Narrows an edge's box to the part of the edge that lies in one row.
static Box part_in_row(const Level *level, const Edge *edge, Box box, int64_t row) {
  double size = level->cells.size;
  if (edge->round || fabs(edge->span.y) < MARGIN * size) {
    return box;
  }
  double slope = edge->span.x / edge->span.y;
  double top = edge->start.x + (((double)row - MARGIN) * size - edge->start.y) * slope;
  double bottom = top + (1 + 2 * MARGIN) * size * slope;
  box.min.x = fmax(box.min.x, fmin(top, bottom) - MARGIN * size);
  box.max.x = fmin(box.max.x, fmax(top, bottom) + MARGIN * size);
  return box;
}

static void update_level(Grid *grid, const Level *level, const Edge *edges, uint32_t id, Box box,
                         bool adding) {
  int64_t last_row = level_cell(level, box.max.y);
  for (int64_t row = level_cell(level, box.min.y); row <= last_row; row++) {
    Box part = part_in_row(level, &edges[id], box, row);
    int64_t last_column = level_cell(level, part.max.x);
    for (int64_t column = level_cell(level, part.min.x); column <= last_column; column++) {
      uint32_t chain = level_chain(level, column, row);
      if (!adding) {
        chain_remove(grid, chain, edges, id);
      } else if (level == &grid->coarse) {
        coarse_chain_add(grid, chain, edges, id);
      } else {
        chain_add(grid, chain, edges, id);
      }
    }
  }
}

// The box is the edge's bounds, padded for the fine level.
static void update_cells(Grid *grid, const Edge *edges, uint32_t id, Box box, bool adding) {
  update_level(grid, &grid->fine, edges, id, box, adding);
  if (grid->coarse.first_chain) {
    update_level(grid, &grid->coarse, edges, id, padded_bounds(&grid->coarse, &edges[id]), adding);
  }
}

void grid_insert(Grid *grid, const Edge *edges, uint32_t id) {
  Box box = padded_bounds(&grid->fine, &edges[id]);
  // A stray in a cell would stretch the bounds, and with them the walk of every ray that misses.
  bool stray = grid->loose_count < MAX_STRAYS && !box_overlaps(box, grid->layout.core);
  if (stray || !fits_in_cells(grid, &edges[id], box)) {
    chain_add(grid, GRID_LOOSE, edges, id);
    grid->loose_count++;
    return;
  }
  grid->bounds = box_including(box_including(grid->bounds, box.min), box.max);
  update_cells(grid, edges, id, box, true);
}

void grid_remove(Grid *grid, const Edge *edges, uint32_t id) {
  Box box = padded_bounds(&grid->fine, &edges[id]);
  bool maybe_loose = !box_overlaps(box, grid->layout.core) || !fits_in_cells(grid, &edges[id], box);
  if (maybe_loose && chain_remove(grid, GRID_LOOSE, edges, id)) {
    grid->loose_count--;
    return;
  }
  update_cells(grid, edges, id, box, false);
}
