// A checked Tiled map, the same whether it was saved as XML or JSON. Lengths are pixels, and
// indices count from 0. Strings are never NULL. Everything lives until tiled_free.
#pragma once

#include <stdint.h>

#include "base/vec.h"

// A cell is 0 for none, or (1 + an index into the map's tiles) << TILED_CELL_SHIFT, plus its flips.
// The diagonal flip, which swaps the picture's x and y, applies before the other two.
enum {
  TILED_FLIP_X = 1,
  TILED_FLIP_Y = 2,
  TILED_FLIP_DIAGONAL = 4,
  TILED_FLIPS = 7,
  TILED_CELL_SHIFT = 3,
};

typedef enum TiledPropertyType {
  TILED_PROPERTY_STRING,  // text
  TILED_PROPERTY_NUMBER,  // number
  TILED_PROPERTY_BOOLEAN, // number, 0 or 1
  TILED_PROPERTY_COLOR,   // text, "#rrggbbaa"; "" when unset
  TILED_PROPERTY_FILE,    // text, a path like the map's own; "" when unset
  TILED_PROPERTY_OBJECT,  // number, an object's id; 0 when unset
  TILED_PROPERTY_CLASS,   // members
  TILED_PROPERTY_LIST,    // members, with no names
} TiledPropertyType;

// A name may come twice, and the later one counts: a class's defaults come first.
typedef struct TiledProperties {
  struct TiledProperty *items;
  int count;
} TiledProperties;

typedef struct TiledProperty {
  const char *name;
  TiledPropertyType type;
  const char *text;
  double number;
  TiledProperties members;
} TiledProperty;

typedef struct TiledImage {
  const char *path;
  int width, height;
  int transparent; // the colour 0xRRGGBB that counts as clear, or -1
} TiledImage;

typedef enum TiledShape {
  TILED_RECTANGLE,
  TILED_ELLIPSE,
  TILED_CAPSULE,
  TILED_POINT,
  TILED_POLYGON,
  TILED_POLYLINE,
  TILED_TEXT,
  TILED_TILE,
} TiledShape;

typedef struct TiledText {
  const char *text;
  double size;
  Color color;
  Vec2 align; // 0, 0.5 or 1 of the way across and down the object
  bool wrap;
} TiledText;

// What its template and its tile supply is filled in, but for their properties. On an isometric map
// the position, and the size and points of a shape, run along the grid's axes, in units of which a
// cell has tile_height.
typedef struct TiledObject {
  int id;
  const char *name, *class_name;
  TiledShape shape;
  Vec2 position, size;
  double angle; // radians, round the position
  double opacity;
  bool visible;
  uint32_t cell; // of a tile object
  Vec2 *points;  // from the position
  int point_count;
  const TiledText *text;
  TiledProperties properties, template_properties, class_properties;
} TiledObject;

typedef struct TiledFrame {
  int tile;    // an index into the map's tiles
  double ends; // milliseconds from the animation's start; above the frame before
} TiledFrame;

typedef struct TiledTile {
  bool exists; // the ids of an image collection can have gaps
  int tileset, id;
  int image; // -1 for none
  int x, y, width, height;
  const char *class_name;
  TiledProperties properties;
  TiledFrame *frames;
  TiledObject *shapes; // for collisions, from the tile's top left
  int frame_count, shape_count;
} TiledTile;

typedef struct TiledTileset {
  const char *name;
  int first_tile, tile_count; // in the map's tiles
  Vec2 offset;                // moves every tile's picture
  Vec2 anchor;                // of a tile object's position, from 0, 0 (top left) to 1, 1
  bool fits_grid;             // tiles are drawn at the size of the map's cells
  bool keeps_aspect;          // a resized tile is centred, not stretched
  Vec2 isometric_grid;        // the cell along whose axes collision shapes run, or 0, 0
  TiledProperties properties;
} TiledTileset;

// Cells side by side in one row.
typedef struct TiledRun {
  int x, y, length;
  const uint32_t *cells;
} TiledRun;

// Columns and rows, both ends included.
typedef struct TiledArea {
  int left, top, right, bottom;
} TiledArea;

typedef enum TiledLayerKind {
  TILED_TILE_LAYER,
  TILED_OBJECT_LAYER,
  TILED_IMAGE_LAYER,
  TILED_GROUP_LAYER,
} TiledLayerKind;

// visible, offset, parallax and tint include those of the groups round the layer.
typedef struct TiledLayer {
  TiledLayerKind kind;
  const char *name, *class_name;
  int group; // the layer that holds this one, or -1
  bool visible;
  Vec2 offset, parallax;
  Color tint; // its alpha includes the opacity
  TiledProperties properties;

  TiledRun *runs; // by row and then by column; none overlap
  int run_count;
  TiledObject *objects; // in drawing order
  int object_count;
  int image; // -1 for none
  bool repeat_x, repeat_y;
} TiledLayer;

typedef struct TiledMap {
  bool isometric, infinite;
  bool draws_leftwards, draws_upwards; // the order of an orthogonal map's tiles
  int columns, rows;                   // as the file gives them, even for an infinite map
  int tile_width, tile_height;
  TiledArea area; // of the grid, or of an infinite map's chunks
  Vec2 parallax_origin;
  Color background; // clear when there is none
  TiledProperties properties;

  TiledImage *images;
  TiledTileset *tilesets;
  TiledTile *tiles;
  TiledLayer *layers; // bottom first, each group before what it holds
  int image_count, tileset_count, tile_count, layer_count;

  struct TiledBlock *blocks; // the memory that all the rest points into
} TiledMap;

// NULL is fine.
void tiled_free(TiledMap *map);
