// Which objects a camera draws, and in what order.
#pragma once

#include "visual/looks.h"

// What a camera looks for.
typedef struct Sight {
  Box area; // of the world
  int32_t lowest_layer, highest_layer;
  bool y_sort;
  double alpha; // 0 for the start of the last tick, 1 for its end
} Sight;

typedef struct DrawEntry {
  uint64_t key; // see order_key
  uint32_t slot;
} DrawEntry;

typedef struct DrawList {
  const DrawEntry *entries;
  uint32_t count;
} DrawList;

struct DrawOrder *order_create(const World *world);
void order_destroy(struct DrawOrder *order);

// The objects that may show something in the area, back to front: by layer, then by height (see
// height_order.h), then with y_sort by their feet, then by spawn order. Valid until the next call.
// One that is out of sight and has not changed costs a single comparison of boxes.
DrawList order_list(Looks *looks, const Sight *sight);

// Rises from back to front.
uint64_t order_key(int32_t layer, double foot);

// The y in the world by which the object is sorted.
double order_foot(const Looks *looks, uint32_t slot, double alpha);
