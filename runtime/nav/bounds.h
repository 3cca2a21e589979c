// A binary tree of bounds over a list of boxes. Boxes with close numbers should be close in space,
// since nothing sorts them.
#pragma once

#include "base/memory.h"
#include "geometry/box.h"

// Node n has the children 2n and 2n + 1, the root is 1, and box b is node first_leaf + b.
typedef struct Bounds {
  LIST(Box) nodes;
  int32_t first_leaf;
} Bounds;

// Makes room in a zeroed or used tree, and returns where to put the boxes before bounds_finish.
Box *bounds_begin(Bounds *bounds, size_t count);
void bounds_finish(Bounds *bounds);
void bounds_free(Bounds *bounds);

// The box round them all. With none, it overlaps nothing and is infinitely far from everywhere.
static inline Box bounds_whole(const Bounds *bounds) {
  return bounds->nodes.items[1];
}
