#include "visual/tilemap.h"

#include "base/memory.h"
#include "formats/tiled.h"
#include "visual/tilemap_grid.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)TILED_FLIP_X == QUAD_FLIP_X && (int)TILED_FLIP_Y == QUAD_FLIP_Y &&
                   (int)TILED_FLIP_DIAGONAL == QUAD_FLIP_DIAGONAL,
               "a cell's flips are used as a quad's");

enum {
  MOST_REPEATS = 1 << 18, // copies of an image layer's picture in one view
  FARTHEST_CELL = 4 * TILED_SIDE_LIMIT,
};

struct TileFinder {
  const TiledMap *map;
  Box reach; // holds any tile's picture, measured from the bottom left of its cell
  LIST(TilePiece) pieces;
};

void tilemap_point(const TiledMap *map, double column, double row, Vec2 *point) {
  Matrix grid = tilemap_grid(map);
  *point = matrix_point(&grid, (Vec2){column, row});
}

// Divides, where an inverse matrix would multiply and put a cell's edge in the cell before.
void tilemap_coordinates(const TiledMap *map, double x, double y, Vec2 *coordinates) {
  double across = (x - tilemap_grid(map).origin.x) / map->tile_width;
  double down = y / map->tile_height;
  *coordinates = map->isometric ? (Vec2){down + across, down - across} : (Vec2){across, down};
}

void tilemap_bounds(const TiledMap *map, Box *box) {
  Matrix grid = tilemap_grid(map);
  const TiledArea *area = &map->area;
  *box = matrix_box(&grid, (Box){{area->left, area->top}, {area->right + 1, area->bottom + 1}});
}

int tilemap_run_from(const TiledLayer *layer, int column, int row) {
  int low = 0;
  int high = layer->run_count;
  while (low < high) {
    int middle = (low + high) / 2;
    const TiledRun *run = &layer->runs[middle];
    if (run->y < row || (run->y == row && run->x + run->length <= column)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Safe for any number, NaN too.
static int whole_cell(double coordinate) {
  return (int)floor(fmax(-FARTHEST_CELL, fmin(FARTHEST_CELL, coordinate)));
}

uint32_t tilemap_cell(const TiledLayer *layer, double column, double row) {
  int x = whole_cell(column);
  int y = whole_cell(row);
  int index = tilemap_run_from(layer, x, y);
  const TiledRun *run = index < layer->run_count ? &layer->runs[index] : NULL;
  return run && run->y == y && run->x <= x ? run->cells[x - run->x] : 0;
}

void tilemap_read_row(const TiledLayer *layer, int left, int row, int count, uint32_t *cells) {
  memset(cells, 0, (size_t)count * sizeof *cells);
  for (int index = tilemap_run_from(layer, left, row); index < layer->run_count; index++) {
    const TiledRun *run = &layer->runs[index];
    if (run->y != row || run->x >= left + count) {
      break;
    }
    int first = run->x > left ? run->x : left;
    int end = run->x + run->length < left + count ? run->x + run->length : left + count;
    memcpy(cells + (first - left), run->cells + (first - run->x),
           (size_t)(end - first) * sizeof *cells);
  }
}

const TiledTile *tilemap_tile(const TiledMap *map, uint32_t cell) {
  return &map->tiles[(cell >> TILED_CELL_SHIFT) - 1];
}

static const TiledTile *shown_tile(const TiledMap *map, uint32_t cell, double seconds) {
  const TiledTile *tile = tilemap_tile(map, cell);
  if (tile->frame_count == 0 || !(seconds >= 0)) {
    return tile;
  }
  // The nudge keeps a frame that starts exactly on a tick from starting a tick late.
  double time = fmod(seconds * 1000 + 1e-6, tile->frames[tile->frame_count - 1].ends);
  int low = 0;
  int high = tile->frame_count - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (tile->frames[middle].ends <= time) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return &map->tiles[tile->frames[low].tile];
}

// Fits a tile into a box of this size that stands on `foot`, its bottom left.
static TilePiece fit_piece(const TiledMap *map, const TiledTile *tile, uint32_t flips, Vec2 foot,
                           Vec2 size) {
  if (tile->width == 0 || tile->height == 0) {
    return (TilePiece){.image = -1};
  }
  const TiledTileset *tileset = &map->tilesets[tile->tileset];
  Vec2 scale = {size.x / tile->width, size.y / tile->height};
  if (tileset->keeps_aspect) {
    scale.x = scale.y = fmin(scale.x, scale.y);
  }
  Vec2 drawn = {tile->width * scale.x, tile->height * scale.y};
  if (flips & TILED_FLIP_DIAGONAL) {
    size = (Vec2){size.y, size.x};
    drawn = (Vec2){drawn.y, drawn.x};
  }
  double x = foot.x + tileset->offset.x * scale.x + (size.x - drawn.x) / 2;
  double y = foot.y + tileset->offset.y * scale.y - (size.y + drawn.y) / 2;
  return (TilePiece){
      .quad = {x, y, drawn.x, drawn.y, tile->x, tile->y, tile->width, tile->height, flips},
      .image = tile->image};
}

static Vec2 size_in_cell(const TiledMap *map, const TiledTile *tile) {
  return map->tilesets[tile->tileset].fits_grid ? (Vec2){map->tile_width, map->tile_height}
                                                : (Vec2){tile->width, tile->height};
}

// From the point of a cell's whole coordinates to the bottom left of the box round it.
static Vec2 foot_offset(const TiledMap *map) {
  return (Vec2){map->isometric ? map->tile_width / -2.0 : 0, map->tile_height};
}

void tilemap_cell_piece(const TiledMap *map, uint32_t cell, int column, int row, double seconds,
                        TilePiece *piece) {
  const TiledTile *tile = shown_tile(map, cell, seconds);
  Vec2 corner;
  tilemap_point(map, column, row, &corner);
  *piece = fit_piece(map, tile, cell & TILED_FLIPS, vec2_add(corner, foot_offset(map)),
                     size_in_cell(map, tile));
  piece->column = column;
  piece->row = row;
}

void tilemap_object_piece(const TiledMap *map, const TiledObject *object, double seconds,
                          TilePiece *piece) {
  const TiledTile *tile = shown_tile(map, object->cell, seconds);
  Vec2 anchor = map->tilesets[tile->tileset].anchor;
  Vec2 foot = {-anchor.x * object->size.x, (1 - anchor.y) * object->size.y};
  *piece = fit_piece(map, tile, object->cell & TILED_FLIPS, foot, object->size);
}

void tilemap_object_origin(const TiledMap *map, const TiledObject *object, Vec2 *origin) {
  Matrix space = tilemap_object_space(map);
  *origin = matrix_point(&space, object->position);
}

TileFinder *tilemap_finder_create(const TiledMap *map) {
  TileFinder *finder = memory_new(1, sizeof *finder);
  finder->map = map;
  for (int i = 0; i < map->tile_count; i++) {
    const TiledTile *tile = &map->tiles[i];
    for (uint32_t flips = 0; flips <= TILED_FLIP_DIAGONAL; flips += TILED_FLIP_DIAGONAL) {
      Quad quad = fit_piece(map, tile, flips, (Vec2){0, 0}, size_in_cell(map, tile)).quad;
      finder->reach = box_including(finder->reach, (Vec2){quad.x, quad.y});
      finder->reach =
          box_including(finder->reach, (Vec2){quad.x + quad.width, quad.y + quad.height});
    }
  }
  return finder;
}

void tilemap_finder_destroy(TileFinder *finder) {
  LIST_FREE(finder->pieces);
  memory_free(finder);
}

// The cells whose pictures may reach into the view.
static TiledArea area_in_view(const TileFinder *finder, const Box *view) {
  Vec2 foot = foot_offset(finder->map);
  Box corners = {vec2_sub(vec2_sub(view->min, finder->reach.max), foot),
                 vec2_sub(vec2_sub(view->max, finder->reach.min), foot)};
  Matrix grid = tilemap_grid(finder->map);
  Matrix inverse = matrix_inverse(&grid);
  Box cells = matrix_box(&inverse, corners);
  return (TiledArea){whole_cell(cells.min.x), whole_cell(cells.min.y), whole_cell(cells.max.x),
                     whole_cell(cells.max.y)};
}

static void find_in_run(TileFinder *finder, const TiledRun *run, TiledArea area, const Box *view,
                        double seconds) {
  int first = run->x > area.left ? run->x : area.left;
  for (int x = first; x < run->x + run->length && x <= area.right; x++) {
    uint32_t cell = run->cells[x - run->x];
    if (cell == 0) {
      continue;
    }
    TilePiece piece;
    tilemap_cell_piece(finder->map, cell, x, run->y, seconds, &piece);
    const Quad *quad = &piece.quad;
    Box box = {{quad->x, quad->y}, {quad->x + quad->width, quad->y + quad->height}};
    if (piece.image >= 0 && box_overlaps(box, *view)) {
      LIST_PUSH(finder->pieces, piece);
    }
  }
}

static int compare_pieces(const void *first, const void *second, void *context) {
  const TilePiece *a = first;
  const TilePiece *b = second;
  const TiledMap *map = context;
  int across = map->draws_leftwards ? b->column - a->column : a->column - b->column;
  int down = map->draws_upwards ? b->row - a->row : a->row - b->row;
  down += map->isometric ? across : 0;
  return down != 0 ? down : across;
}

static void find_tiles(TileFinder *finder, const TiledLayer *layer, const Box *view,
                       double seconds) {
  const TiledMap *map = finder->map;
  TiledArea area = area_in_view(finder, view);
  int index = tilemap_run_from(layer, area.left, area.top);
  while (index < layer->run_count && layer->runs[index].y <= area.bottom) {
    const TiledRun *run = &layer->runs[index];
    if (run->x > area.right) {
      index = tilemap_run_from(layer, area.left, run->y + 1);
    } else if (run->x + run->length <= area.left) {
      index = tilemap_run_from(layer, area.left, run->y);
    } else {
      find_in_run(finder, run, area, view, seconds);
      index++;
    }
  }
  if (finder->pieces.count > 1 && (map->isometric || map->draws_leftwards || map->draws_upwards)) {
    qsort_r(finder->pieces.items, finder->pieces.count, sizeof(TilePiece), compare_pieces,
            (void *)map);
  }
}

static void find_images(TileFinder *finder, const TiledLayer *layer, const Box *view) {
  const TiledImage *image = &finder->map->images[layer->image];
  double width = image->width;
  double height = image->height;
  if (width == 0 || height == 0) {
    return;
  }
  int left = layer->repeat_x ? whole_cell(view->min.x / width) : 0;
  int right = layer->repeat_x ? whole_cell(view->max.x / width) : 0;
  int top = layer->repeat_y ? whole_cell(view->min.y / height) : 0;
  int bottom = layer->repeat_y ? whole_cell(view->max.y / height) : 0;
  for (int y = top; y <= bottom && finder->pieces.count < MOST_REPEATS; y++) {
    for (int x = left; x <= right && finder->pieces.count < MOST_REPEATS; x++) {
      Quad quad = {x * width, y * height, width, height, 0, 0, width, height, 0};
      LIST_PUSH(finder->pieces, (TilePiece){quad, layer->image, x, y});
    }
  }
}

const TilePiece *tilemap_find(TileFinder *finder, const TiledLayer *layer, const Box *view,
                              double seconds, size_t *count) {
  finder->pieces.count = 0;
  if (layer->image >= 0) {
    find_images(finder, layer, view);
  } else {
    find_tiles(finder, layer, view, seconds);
  }
  *count = finder->pieces.count;
  return finder->pieces.items;
}
