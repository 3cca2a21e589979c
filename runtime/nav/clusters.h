// Groups boxes that touch, directly or through others.
#pragma once

#include <stdint.h>

#include "base/vec.h"

typedef struct Clustered {
  Box box;
  uint32_t item;    // the caller's number for it; all differ
  uint32_t cluster; // filled in: the same for all the members of one cluster
} Clustered;

// Reorders the list so that the members of each cluster are side by side.
void clusters_gather(Clustered *list, uint32_t count);
