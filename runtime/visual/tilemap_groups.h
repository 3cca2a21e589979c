// Gathers the small solids of a crowded layer by region, so that they need few objects.
#pragma once

#include "base/memory.h"
#include "visual/tilemap_solids.h"

typedef LIST(TileSolid) TileSolidList;

// Replaces the boxes, triangles and convex quadrilaterals that fit in a region of this size with
// solids of the kind TILE_SOLID_QUADS. Returns the block that their points are in, to be freed.
Vec2 *tilemap_group(TileSolidList *list, Vec2 region);
