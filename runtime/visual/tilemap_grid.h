// The transforms from a Tiled map's grid to its pixels.
#pragma once

#include "formats/tiled_map.h"
#include "visual/matrix.h"

// For diamonds of this size, `rows` deep, whose leftmost corner is at x = 0. A cell is `unit` long.
static inline Matrix tilemap_diamonds(Vec2 cell, double rows, double unit) {
  Vec2 step = {cell.x / 2 / unit, cell.y / 2 / unit};
  return (Matrix){step, {-step.x, step.y}, {rows * cell.x / 2, 0}};
}

// From columns and rows.
static inline Matrix tilemap_grid(const TiledMap *map) {
  Vec2 cell = {map->tile_width, map->tile_height};
  return map->isometric ? tilemap_diamonds(cell, map->rows, 1) : matrix_make((Vec2){0, 0}, 0, cell);
}

// From the units of an object's position.
static inline Matrix tilemap_object_space(const TiledMap *map) {
  Vec2 cell = {map->tile_width, map->tile_height};
  return map->isometric ? tilemap_diamonds(cell, map->rows, cell.y)
                        : matrix_make((Vec2){0, 0}, 0, (Vec2){1, 1});
}
