// Draws the layers of a Tiled map, in the canvas's local coordinates.
#pragma once

#include "render/texture.h"
#include "visual/tilemap.h"

// `textures` has one for each of the map's images. `seconds` is the time in its animations.

// Draws as much of a tile layer or image layer as is in sight.
void tiles_draw_layer(Renderer *renderer, TileFinder *finder, Texture *const *textures,
                      const TiledLayer *layer, double seconds);

// Draws a tile object with its origin at (x, y), turned by the angle.
void tiles_draw_object(Renderer *renderer, const TiledMap *map, Texture *const *textures,
                       const TiledObject *object, double x, double y, double angle,
                       const Color *tint, double seconds);
