// Navigation's mirror of the world: the outlines of the objects that are floors or obstacles.
#pragma once

#include "nav/ground.h"
#include "nav/nav.h"

typedef struct Shapes Shapes;

// Which objects a mesh is made from.
typedef struct Selection {
  uint32_t agent; // and its sight: see nav.h
  double sight;
  bool floors_only;
} Selection;

Shapes *shapes_create(World *world);
void shapes_destroy(Shapes *shapes);

void shapes_set_role(Shapes *shapes, uint32_t slot, NavRole role, bool on);

// Catches up with the world, as the two below expect, and returns a digest of the selected shapes.
uint64_t shapes_digest(Shapes *shapes, Selection selection);

// Replaces the list with the selected pieces, and returns the box round the floors among them.
Box shapes_gather(const Shapes *shapes, Selection selection, Pieces *pieces);

// Whether any obstacle that the selection's agent heeds comes nearer to a line than this positive
// distance.
bool shapes_block(Shapes *shapes, Selection selection, Vec2 from, Vec2 to, double distance);
