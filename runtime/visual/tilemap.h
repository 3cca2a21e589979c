// Where the things on a Tiled map are. Map space is Tiled's own pixels, before a layer's offset.
#pragma once

#include <stddef.h>

#include "formats/tiled_map.h"
#include "visual/quad.h"

// The point at grid coordinates, and back. Whole coordinates are a cell's top left, or on an
// isometric map its top corner.
void tilemap_point(const TiledMap *map, double column, double row, Vec2 *point);
void tilemap_coordinates(const TiledMap *map, double x, double y, Vec2 *coordinates);

// The box round the map's area.
void tilemap_bounds(const TiledMap *map, Box *box);

// 0 for an empty cell, and outside the layer.
uint32_t tilemap_cell(const TiledLayer *layer, double column, double row);

// The same for several cells side by side.
void tilemap_read_row(const TiledLayer *layer, int left, int row, int count, uint32_t *cells);

// The index of the layer's first run that holds the cell or comes after it.
int tilemap_run_from(const TiledLayer *layer, int column, int row);

// The tile of a cell that is not empty.
const TiledTile *tilemap_tile(const TiledMap *map, uint32_t cell);

// A piece of one of the map's images.
typedef struct TilePiece {
  Quad quad;
  int image; // -1 for nothing to draw
  int column, row;
} TilePiece;

// What a cell shows at a time in the map's animations; with a negative time, the tile itself.
void tilemap_cell_piece(const TiledMap *map, uint32_t cell, int column, int row, double seconds,
                        TilePiece *piece);

// The same for a tile object, measured from its origin and before its rotation.
void tilemap_object_piece(const TiledMap *map, const TiledObject *object, double seconds,
                          TilePiece *piece);

// The point that an object is placed by and turns round.
void tilemap_object_origin(const TiledMap *map, const TiledObject *object, Vec2 *origin);

// Finds what is in view. It refers to the map, and keeps its room from frame to frame.
typedef struct TileFinder TileFinder;

TileFinder *tilemap_finder_create(const TiledMap *map);
void tilemap_finder_destroy(TileFinder *finder);

// The pieces of a tile layer or image layer that may reach into the box, in drawing order, valid
// until the next call. The cost follows the box, not the map.
const TilePiece *tilemap_find(TileFinder *finder, const TiledLayer *layer, const Box *view,
                              double seconds, size_t *count);
