// Edges packed for testing several at once. Private to this module.
#pragma once

#include "laser/edge.h"

enum {
  BLOCK_LANES = 8
};

// An unused lane, or a circle's, has no span, and so fails the test for straight edges.
typedef struct Block {
  uint32_t next;   // the next block of the same cell, or 0
  uint8_t count;   // lanes in use
  uint8_t rounds;  // a bit for each lane that holds a circle
  uint8_t behind;  // in a coarse cell, how many blocks follow
  bool is_crowded; // it is a coarse cell that has given up its edges
  uint32_t edge[BLOCK_LANES];
  double x[BLOCK_LANES], y[BLOCK_LANES], span_x[BLOCK_LANES], span_y[BLOCK_LANES];
} Block;

void block_set_lane(Block *block, uint32_t lane, uint32_t id, const Edge *edge);

// Empties the last lane in use, and returns the edge that it held.
uint32_t block_pop_lane(Block *block);

// Offer the search the straight edges whose bits are set in `lanes`, or all the circles.
void block_offer_sides(const Block *block, const Edge *edges, Search *search, unsigned lanes,
                       const double *distances);
void block_offer_circles(const Block *block, const Edge *edges, Search *search);
