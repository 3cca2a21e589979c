// Navigation's mirror of the world: the outlines of the objects that are floors or obstacles.
#pragma once

#include "nav/ground.h"
#include "nav/nav.h"

typedef struct Shapes Shapes;

// Which objects a mesh is made from.
typedef struct Selection {
  uint32_t ignored; // a slot to leave out, or 0
  bool floors_only;
} Selection;

Shapes *shapes_create(World *world);
void shapes_destroy(Shapes *shapes);

void shapes_set_role(Shapes *shapes, uint32_t slot, NavRole role, bool on);

// Catches up with the world, as the two below expect, and returns a digest of the selected shapes.
uint64_t shapes_digest(Shapes *shapes, Selection selection);

// Replaces the list with the selected pieces, and returns the box round the floors among them.
Box shapes_gather(const Shapes *shapes, Selection selection, Pieces *pieces);

// Whether any obstacle but the ignored one comes nearer to a line than this positive distance.
bool shapes_block(const Shapes *shapes, Vec2 from, Vec2 to, double distance, uint32_t ignored);
