// The outline of an area, in grid steps: how one is made from polygons, and moved in or out.
#pragma once

#include "geometry/box.h"
#include "nav/overlay.h"

enum {
  OUTLINE_MITRE_LIMIT = 5, // a corner sharper than 23 degrees is cut off at this many radii
};

// A polygon's corner, and the unit direction of the side that leaves it.
typedef struct Corner {
  Vec2 at, heading;
} Corner;

typedef LIST(Corner) Corners;

// Rings that never cross, with no corner in the middle of a straight run.
typedef struct Outline {
  Edges edges;         // ring after ring
  LIST(uint32_t) ends; // for each ring, the index after its last edge
} Outline;

// Appends as much of a polygon as is in a box with whole coordinates. It uses up the corners.
void outline_add_polygon(Edges *edges, Corners *corners, Box box);

// The floors less the holes.
Outline outline_create(const Edges *floors, const Edges *holes);

// Moves every edge inward, or for a negative distance outward, and keeps what is in the box.
void outline_shrink(Outline *outline, double distance, Box box);

void outline_free(Outline *outline);
