// Where two solid optics lie flush, as the tiles of a mirror wall do. Private to this module.
//
// A ray aimed at the joint can meet the tip of a side that is hidden between the two, and would
// then turn as if in a corner. It should meet the one flat face that they make together.
#pragma once

#include "laser/edge.h"

// Surfaces that are nearer to each other than this, in pixels, are parts of one.
static const double SEAM = 1e-2;

typedef struct Seam {
  Vec2 normal;      // of the flat face, towards the ray
  bool leaving;     // the ray is on its way out through that face
  double clearance; // how far back along the ray a point is clear of the hidden sides
} Seam;

// Whether the crossing that a search found is at such a joint. If so, fills in `seam`.
bool seam_find(Optics *optics, const Search *search, Seam *seam);
