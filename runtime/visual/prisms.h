// The room that objects take on all three axes, as they are drawn in one frame.
#pragma once

#include "base/memory.h"
#include "visual/looks.h"

// A foot this near a top is on it. Bodies rest a little way into each other.
static const double PRISM_SLACK = 1;

typedef struct Prism {
  uint32_t slot;
  Box plan; // round its outline on the ground, or at its origin if it has no shape
  double bottom, top;
  uint32_t first, count, piece_size; // its outline among the points, as shape_outline gives it
} Prism;

typedef struct Prisms {
  LIST(Prism) list;
  LIST(Vec2) points;
} Prisms;

void prisms_clear(Prisms *prisms);
void prisms_free(Prisms *prisms);

// Adds the object's prism, and returns it. The pointer lasts until the next is added.
Prism *prisms_add(Prisms *prisms, const World *world, uint32_t slot, double alpha);

// For two that are side by side and share some x: whether the first is further from the viewer.
bool prism_is_behind(const Prisms *prisms, const Prism *first, const Prism *second);
