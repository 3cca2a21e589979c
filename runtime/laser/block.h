// Edges packed for testing several at once. Private to this module.
//
// Every kernel does the same operations in the same order on doubles, so all give the same bits.
#pragma once

#include "laser/edge.h"

enum {
  BLOCK_LANES = 8
};

// An unused lane, or a circle's, has no span, and so fails the test for straight edges.
typedef struct Block {
  uint32_t next;  // the next block of the same cell, or 0
  uint8_t count;  // lanes in use
  uint8_t rounds; // a bit for each lane that holds a circle
  uint32_t edge[BLOCK_LANES];
  double x[BLOCK_LANES], y[BLOCK_LANES], span_x[BLOCK_LANES], span_y[BLOCK_LANES];
} Block;

// Lets the search consider the block's edges, which index `edges`. Crossings further than `limit`
// may be left out.
typedef void BlockKernel(const Block *block, const Edge *edges, double limit, Search *search);

typedef enum KernelKind {
  KERNEL_SCALAR,
  KERNEL_AVX2,
  KERNEL_AVX512,
  KERNEL_KINDS,
} KernelKind;

// NULL for a kind that this processor cannot run.
BlockKernel *block_kernel(KernelKind kind);
BlockKernel *block_fastest_kernel(void);

// Makes the optics use this kernel rather than the fastest, for comparing them.
void laser_use_kernel(Optics *optics, BlockKernel *kernel);

void block_set_lane(Block *block, uint32_t lane, uint32_t id, const Edge *edge);

// Empties the last lane in use, and returns the edge that it held.
uint32_t block_pop_lane(Block *block);
