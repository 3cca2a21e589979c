// Finds the shapes that are drawn over a point. The answer depends on the world alone.
#pragma once

#include "world/world.h"

typedef struct Picking Picking;

// It lasts as long as the process, and does no work until it is asked something.
Picking *picking_create(World *world);

// The objects in play whose shapes are seen at the point, in spawn order. The list is valid until
// the next call.
SlotList picking_at(Picking *picking, double x, double y);
