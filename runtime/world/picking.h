// Finds the shapes that are drawn over a point. The answer depends on the world alone.
#pragma once

#include "world/world.h"

typedef struct Picking Picking;

// The world must outlive it. It does no work until it is asked something.
Picking *picking_create(World *world);
void picking_destroy(Picking *picking);

// The objects in play whose shapes are seen at the point, in spawn order. The list is valid until
// the next call.
SlotList picking_at(Picking *picking, double x, double y);
