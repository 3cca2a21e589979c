// Draws the layers of a Tiled map, in the canvas's local coordinates.
#pragma once

#include "render/scene.h"
#include "render/texture.h"
#include "visual/tilemap.h"

// Which pieces wait to be drawn among the objects, by their feet.
typedef enum TileSorting {
  TILES_FLAT, // none
  TILES_TALL, // tile objects, and tiles that rise above their cells
  TILES_ALL,
} TileSorting;

typedef struct TilePainter {
  SceneWalk *walk; // stopped at the object that shows the map
  const TiledMap *map;
  Texture **textures; // one for each of the map's images
  double seconds;     // the time in its animations
  TileSorting sorting;
} TilePainter;

// Draws as much of a tile layer or image layer as is in sight.
void tiles_draw_layer(Renderer *renderer, const TilePainter *painter, TileFinder *finder,
                      const TiledLayer *layer);

// Draws a tile object with its origin at (x, y), turned by the angle.
void tiles_draw_object(Renderer *renderer, const TilePainter *painter, const TiledObject *object,
                       double x, double y, double angle, const Color *tint);
