// Chooses a grid's cells to suit the edges in it. It affects speed, never an answer.
#pragma once

#include "laser/edge.h"

typedef struct Cells {
  double size;
  uint32_t columns, rows; // powers of two
} Cells;

typedef struct Layout {
  Cells fine;   // suit the places where most edges are
  Cells coarse; // suit the space between those, if it is much emptier; otherwise all zero
  Box core;     // holds all but a few stray edges, with room to spare
} Layout;

// Looks at the edges that have a slot; the others are unused. There are `live` of them.
Layout layout_choose(const Edge *edges, size_t count, size_t live);

// Whether a grid with the first layout is close enough to the second to be kept.
bool layout_serves(const Layout *present, const Layout *wanted);
