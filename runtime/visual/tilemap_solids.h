// The shapes on a Tiled map that things collide with, in map space.
//
// Boxes that touch are merged, along rows first: so any level floor or ceiling is one box. In a
// layer that still has many pieces, the small ones are then grouped by region.
#pragma once

#include "base/error.h"
#include "visual/tilemap.h"

enum {
  TILE_PIECE_LIMIT = 1000 * 1000, // in all the layers together, once merged
  TILE_SOLID_LIMIT = 200 * 1000,  // likewise, once grouped
  TILE_CROWDED_LAYER = 2000,      // more pieces than this are grouped
  TILE_OUTLINE_POINTS = 4096,     // the most in one outline
};

typedef enum TileSolidKind {
  TILE_SOLID_BOX,     // size
  TILE_SOLID_CIRCLE,  // size.x is the diameter
  TILE_SOLID_SEGMENT, // size runs from one end to the other
  TILE_SOLID_POLYGON, // points, from the centre; the outline may cross itself
  TILE_SOLID_QUADS,   // points, from the centre, four for each piece; it has no size
} TileSolidKind;

typedef struct TileSolid {
  TileSolidKind kind;
  Vec2 centre, size;
  const Vec2 *points;
  int point_count;
} TileSolid;

// Makes a map's solids, a layer at a time.
typedef struct TileSolids TileSolids;

TileSolids *tilemap_solids_create(const TiledMap *map);
void tilemap_solids_destroy(TileSolids *solids);

// Adds the collision shapes of a layer's tiles. A tile with none fills its cell if the layer is
// solid. A tile's own boolean property "solid" overrules both.
void tilemap_solids_add_tiles(TileSolids *solids, const TiledLayer *layer, bool layer_is_solid);

// Adds an object's shape. A tile object's is its tile's collision shapes, or else its picture's
// box.
void tilemap_solids_add_object(TileSolids *solids, const TiledObject *object);

// Merges what was added, and starts the next layer. The list is valid until more is added. Fails
// past the limits.
bool tilemap_solids_finish(TileSolids *solids, const TileSolid **list, int *count, Error *error);

// Whether the solids of the tiles that were last added can be cut along the grid: the map is
// orthogonal, and each tile's shapes have an area and stay within its cell.
bool tilemap_solids_follow_grid(const TileSolids *solids);

// Makes the solids of just one chunk of a layer, with all its small pieces grouped.
bool tilemap_solids_of_chunk(TileSolids *solids, const TiledLayer *layer, bool layer_is_solid,
                             int left, int top, const TileSolid **list, int *count, Error *error);

// Whether a cell of such a layer collides at all.
bool tilemap_is_solid(const TiledMap *map, uint32_t cell, bool layer_is_solid);

// Writes an object's corners, measured from its origin and before its rotation, and returns how
// many there are. There is room for TILE_OUTLINE_POINTS.
int tilemap_outline(const TiledMap *map, const TiledObject *object, Vec2 *points);
