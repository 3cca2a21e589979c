#include "nav/bounds.h"

Box *bounds_begin(Bounds *bounds, size_t count) {
  size_t room = 1;
  while (room < count) {
    room *= 2;
  }
  LIST_RESERVE(bounds->nodes, 2 * room);
  bounds->nodes.count = 2 * room;
  bounds->first_leaf = (int32_t)room;
  Box *leaves = bounds->nodes.items + room;
  for (size_t i = count; i < room; i++) {
    leaves[i] = EMPTY_BOX;
  }
  return leaves;
}

void bounds_finish(Bounds *bounds) {
  Box *nodes = bounds->nodes.items;
  for (size_t node = (size_t)bounds->first_leaf - 1; node > 0; node--) {
    nodes[node] = box_union(nodes[2 * node], nodes[2 * node + 1]);
  }
}

void bounds_free(Bounds *bounds) {
  LIST_FREE(bounds->nodes);
}
