// The order of drawing among objects with a height. No single number sorts those: what stands on a
// floor is in front of it, wherever its middle is. So each pair that overlaps on screen is
// compared, and the list is put in an order that keeps those rules.
#pragma once

#include "visual/order.h"

typedef struct HeightOrder HeightOrder;

HeightOrder *height_order_create(void);
void height_order_destroy(HeightOrder *order);

// Reorders each layer that has an object with a height. Entries that no rule parts keep their
// order. A child with no height goes with its nearest ancestor that has one.
void height_order_sort(HeightOrder *order, const Looks *looks, double alpha, DrawEntry *entries,
                       uint32_t count);
