#include "visual/tilemap_solids.h"

#include "base/memory.h"
#include "formats/tiled.h"
#include "geometry/box.h"
#include "visual/tilemap_edits.h"
#include "visual/tilemap_grid.h"
#include "visual/tilemap_groups.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)TILE_OUTLINE_POINTS >= TILED_POINT_LIMIT, "an outline holds any polygon");

enum {
  QUARTER_STEPS = 6,       // edges in a quarter of an ellipse
  REGION_CELLS = 32,       // along each side of the region that one group stands for
  MOST_EFFORT = 64 << 20,  // corners placed in the whole map, however well they merge
  MOST_UNMERGED = 4 << 20, // boxes, other pieces and their points, in one layer
};

// Edges are snapped to this many parts of a pixel, so that those that meet compare equal.
static const double SNAP = 256;

typedef enum Solidity {
  SOLIDITY_NEVER,
  SOLIDITY_AS_LAYER,
  SOLIDITY_ALWAYS,
} Solidity;

typedef LIST(Box) BoxList;

struct TileSolids {
  const TiledMap *map;
  BoxList boxes;    // in map space
  BoxList diamonds; // in the grid of an isometric map
  TileSolidList list;
  LIST(Vec2) points; // of the polygons, in their order
  Vec2 *group_points;
  uint8_t *solidities; // of each tile, since finding it means a search of its properties
  size_t effort, piece_total, solid_total; // counted against the limits
  Box cell;                                // of the tile that is being added
  bool is_off_grid;
  Vec2 outline[TILE_OUTLINE_POINTS];
};

static Solidity solidity_of(const TiledTile *tile) {
  for (int i = tile->properties.count - 1; i >= 0; i--) {
    const TiledProperty *property = &tile->properties.items[i];
    if (property->type == TILED_PROPERTY_BOOLEAN && strcmp(property->name, "solid") == 0) {
      return property->number != 0 ? SOLIDITY_ALWAYS : SOLIDITY_NEVER;
    }
  }
  return tile->shape_count > 0 ? SOLIDITY_ALWAYS : SOLIDITY_AS_LAYER;
}

static bool collides(Solidity solidity, bool layer_is_solid) {
  return solidity == SOLIDITY_AS_LAYER ? layer_is_solid : solidity == SOLIDITY_ALWAYS;
}

bool tilemap_is_solid(const TiledMap *map, uint32_t cell, bool layer_is_solid) {
  return collides(solidity_of(tilemap_tile(map, cell)), layer_is_solid);
}

TileSolids *tilemap_solids_create(const TiledMap *map) {
  TileSolids *solids = memory_new(1, sizeof *solids);
  solids->map = map;
  solids->solidities = memory_new((size_t)map->tile_count + 1, 1); // the first is the empty cell's
  for (int i = 0; i < map->tile_count; i++) {
    solids->solidities[i + 1] = (uint8_t)solidity_of(&map->tiles[i]);
  }
  return solids;
}

void tilemap_solids_destroy(TileSolids *solids) {
  LIST_FREE(solids->boxes);
  LIST_FREE(solids->diamonds);
  LIST_FREE(solids->list);
  LIST_FREE(solids->points);
  memory_free(solids->group_points);
  memory_free(solids->solidities);
  memory_free(solids);
}

static size_t piece_count(const TileSolids *solids) {
  return solids->list.count + solids->boxes.count + solids->diamonds.count;
}

static bool is_over_limit(const TileSolids *solids) {
  return solids->effort > MOST_EFFORT || piece_count(solids) + solids->points.count > MOST_UNMERGED;
}

static int box_corners(Box box, Vec2 *points) {
  points[0] = box.min;
  points[1] = (Vec2){box.max.x, box.min.y};
  points[2] = box.max;
  points[3] = (Vec2){box.min.x, box.max.y};
  return 4;
}

static int rounded_corners(Vec2 size, Vec2 radius, Vec2 *points) {
  int count = 0;
  for (int quarter = 0; quarter < 4; quarter++) {
    Vec2 centre = {quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                   quarter < 2 ? size.y - radius.y : radius.y};
    bool has_straight_side = quarter % 2 == 0 ? size.x > 2 * radius.x : size.y > 2 * radius.y;
    for (int step = 0; step < QUARTER_STEPS + has_straight_side; step++) {
      double angle = (quarter + (double)step / QUARTER_STEPS) * M_PI / 2;
      points[count++] = vec2_add(centre, (Vec2){cos(angle) * radius.x, sin(angle) * radius.y});
    }
  }
  return count;
}

// The outline of anything but a tile object, along the axes of `space`.
static int shape_corners(const TiledObject *object, const Matrix *space, Vec2 *points) {
  Vec2 size = object->size;
  int count = 0;
  if (object->shape == TILED_POLYGON || object->shape == TILED_POLYLINE) {
    count = object->point_count;
    memcpy(points, object->points, (size_t)count * sizeof *points);
  } else if (object->shape == TILED_POINT || size.x <= 0 || size.y <= 0) {
    return 0;
  } else if (object->shape == TILED_ELLIPSE) {
    count = rounded_corners(size, vec2_scale(size, 0.5), points);
  } else if (object->shape == TILED_CAPSULE) {
    double radius = fmin(size.x, size.y) / 2;
    count = rounded_corners(size, (Vec2){radius, radius}, points);
  } else {
    count = box_corners((Box){{0, 0}, size}, points);
  }
  for (int i = 0; i < count && object->shape != TILED_TEXT; i++) {
    points[i] = matrix_direction(space, points[i]);
  }
  return count;
}

int tilemap_outline(const TiledMap *map, const TiledObject *object, Vec2 *points) {
  if (object->shape == TILED_TILE) {
    TilePiece piece;
    tilemap_object_piece(map, object, -1, &piece);
    const Quad *quad = &piece.quad;
    return box_corners((Box){{quad->x, quad->y}, {quad->x + quad->width, quad->y + quad->height}},
                       points);
  }
  Matrix space = tilemap_object_space(map);
  return shape_corners(object, &space, points);
}

// Extends the box by one that is level with it and starts within it or at its right edge.
static bool join(Box *box, Box next) {
  bool joins = box->min.y == next.min.y && box->max.y == next.max.y && next.min.x >= box->min.x &&
               next.min.x <= box->max.x;
  if (joins && next.max.x > box->max.x) {
    box->max.x = next.max.x;
  }
  return joins;
}

static void add_box(BoxList *boxes, Box box) {
  if (boxes->count == 0 || !join(&boxes->items[boxes->count - 1], box)) {
    LIST_PUSH(*boxes, box);
  }
}

static Vec2 snapped(Vec2 point) {
  return (Vec2){round(point.x * SNAP) / SNAP, round(point.y * SNAP) / SNAP};
}

static bool is_upright_box(const Vec2 *p, int count) {
  return count == 4 &&
         ((p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
          (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y));
}

static bool is_circle(const Vec2 *points, int count, Vec2 centre, double radius) {
  for (int i = 0; i < count; i++) {
    if (fabs(vec2_distance(points[i], centre) - radius) > 2 / SNAP) {
      return false;
    }
  }
  return count == 4 * QUARTER_STEPS;
}

static void add_segments(TileSolids *solids, const Vec2 *points, int count) {
  for (int i = 1; i < count; i++) {
    Vec2 span = vec2_sub(points[i], points[i - 1]);
    if (span.x != 0 || span.y != 0) {
      LIST_PUSH(solids->list, (TileSolid){.kind = TILE_SOLID_SEGMENT,
                                          .centre = vec2_lerp(points[i - 1], points[i], 0.5),
                                          .size = span});
    }
  }
}

// Adds the first `count` points of solids->outline, under the matrix, as the simplest kind.
static void add_outline(TileSolids *solids, int count, const Matrix *matrix, bool is_open) {
  Vec2 *points = solids->outline;
  Box box = EMPTY_BOX;
  solids->effort += (size_t)count + 1;
  for (int i = 0; i < count; i++) {
    points[i] = snapped(matrix_point(matrix, points[i]));
    box = box_including(box, points[i]);
  }
  TileSolid solid = {.centre = vec2_lerp(box.min, box.max, 0.5),
                     .size = vec2_sub(box.max, box.min)};
  solids->is_off_grid |= box.min.x < solids->cell.min.x || box.max.x > solids->cell.max.x ||
                         box.min.y < solids->cell.min.y || box.max.y > solids->cell.max.y;
  if (is_open || count < 3 || solid.size.x == 0 || solid.size.y == 0) {
    solids->is_off_grid = true;
    add_segments(solids, points, count);
  } else if (is_upright_box(points, count)) {
    add_box(&solids->boxes, box);
  } else if (is_circle(points, count, solid.centre, solid.size.x / 2)) {
    solid.kind = TILE_SOLID_CIRCLE;
    LIST_PUSH(solids->list, solid);
  } else {
    // Checking a polygon and cutting it up takes time by the square of its corners.
    solids->effort += (size_t)count * (size_t)count / 2;
    solid.kind = TILE_SOLID_POLYGON;
    solid.point_count = count;
    LIST_PUSH(solids->list, solid);
    for (int i = 0; i < count; i++) {
      LIST_PUSH(solids->points, vec2_sub(points[i], solid.centre));
    }
  }
}

static void add_shape(TileSolids *solids, const TiledObject *object, const Matrix *space,
                      const Matrix *outer) {
  Matrix own = matrix_make(matrix_point(space, object->position), object->angle, (Vec2){1, 1});
  Matrix matrix = matrix_product(outer, &own);
  int count = shape_corners(object, space, solids->outline);
  add_outline(solids, count, &matrix, object->shape == TILED_POLYLINE);
}

// From a tile's own pixels to where its quad puts them.
static Matrix picture_matrix(const Quad *quad) {
  Vec2 across = {quad->flips & QUAD_FLIP_X ? -quad->width : quad->width, 0};
  Vec2 down = {0, quad->flips & QUAD_FLIP_Y ? -quad->height : quad->height};
  bool swapped = quad->flips & QUAD_FLIP_DIAGONAL;
  return (Matrix){vec2_scale(swapped ? down : across, 1.0 / quad->source_width),
                  vec2_scale(swapped ? across : down, 1.0 / quad->source_height),
                  {quad->x - fmin(across.x, 0), quad->y - fmin(down.y, 0)}};
}

static void add_tile_shapes(TileSolids *solids, const TiledTile *tile, const TilePiece *piece,
                            const Matrix *outer) {
  if (piece->image < 0) {
    return;
  }
  Matrix picture = picture_matrix(&piece->quad);
  Matrix matrix = matrix_product(outer, &picture);
  Matrix space = matrix_make((Vec2){0, 0}, 0, (Vec2){1, 1});
  Vec2 grid = solids->map->tilesets[tile->tileset].isometric_grid;
  if (grid.y > 0) {
    space = tilemap_diamonds(grid, 1, grid.y);
    space.origin.y = tile->height - grid.y;
  }
  for (int i = 0; i < tile->shape_count && !is_over_limit(solids); i++) {
    add_shape(solids, &tile->shapes[i], &space, &matrix);
  }
}

static void add_cell(TileSolids *solids, uint32_t cell, int x, int y) {
  const TiledMap *map = solids->map;
  const TiledTile *tile = tilemap_tile(map, cell);
  double width = map->tile_width;
  double height = map->tile_height;
  solids->cell = (Box){{x * width, y * height}, {(x + 1) * width, (y + 1) * height}};
  if (tile->shape_count > 0) {
    TilePiece piece;
    tilemap_cell_piece(map, cell, x, y, -1, &piece);
    Matrix unchanged = matrix_make((Vec2){0, 0}, 0, (Vec2){1, 1});
    add_tile_shapes(solids, tile, &piece, &unchanged);
  } else if (map->isometric) {
    add_box(&solids->diamonds, (Box){{x, y}, {x + 1, y + 1}});
  } else {
    add_box(&solids->boxes, solids->cell);
  }
}

void tilemap_solids_add_tiles(TileSolids *solids, const TiledLayer *layer, bool layer_is_solid) {
  solids->is_off_grid = solids->map->isometric;
  for (int index = 0; index < layer->run_count; index++) {
    const TiledRun *run = &layer->runs[index];
    for (int i = 0; i < run->length && !is_over_limit(solids); i++) {
      uint32_t cell = run->cells[i];
      if (collides(solids->solidities[cell >> TILED_CELL_SHIFT], layer_is_solid)) {
        add_cell(solids, cell, run->x + i, run->y);
      }
    }
  }
}

bool tilemap_solids_follow_grid(const TileSolids *solids) {
  return !solids->is_off_grid;
}

void tilemap_solids_add_object(TileSolids *solids, const TiledObject *object) {
  const TiledMap *map = solids->map;
  if (is_over_limit(solids)) {
    return;
  }
  Vec2 origin;
  tilemap_object_origin(map, object, &origin);
  Matrix matrix = matrix_make(origin, object->angle, (Vec2){1, 1});
  if (object->shape == TILED_TILE && tilemap_tile(map, object->cell)->shape_count > 0) {
    TilePiece piece;
    tilemap_object_piece(map, object, -1, &piece);
    add_tile_shapes(solids, tilemap_tile(map, object->cell), &piece, &matrix);
  } else {
    int count = tilemap_outline(map, object, solids->outline);
    add_outline(solids, count, &matrix, object->shape == TILED_POLYLINE);
  }
}

static int compare_boxes(const void *first, const void *second) {
  const Box *a = first;
  const Box *b = second;
  double order = a->min.y - b->min.y;
  order = order != 0 ? order : a->max.y - b->max.y;
  order = order != 0 ? order : a->min.x - b->min.x;
  return (order > 0) - (order < 0);
}

// Joins the boxes along x, and then swaps x and y: twice over merges both ways.
static void merge_and_transpose(BoxList *boxes) {
  size_t count = boxes->count;
  if (count > 1) {
    qsort(boxes->items, count, sizeof(Box), compare_boxes);
  }
  boxes->count = 0;
  for (size_t i = 0; i < count; i++) {
    add_box(boxes, boxes->items[i]);
  }
  for (Box *box = boxes->items; box && box < boxes->items + boxes->count; box++) {
    *box = (Box){{box->min.y, box->min.x}, {box->max.y, box->max.x}};
  }
}

// Moves the merged boxes into the list, and points each polygon at its corners.
static void complete_list(TileSolids *solids) {
  Matrix grid = tilemap_grid(solids->map);
  for (size_t i = 0; i < solids->diamonds.count; i++) {
    add_outline(solids, box_corners(solids->diamonds.items[i], solids->outline), &grid, false);
  }
  for (size_t i = 0; i < solids->boxes.count; i++) {
    Box box = solids->boxes.items[i];
    LIST_PUSH(solids->list, (TileSolid){.kind = TILE_SOLID_BOX,
                                        .centre = vec2_lerp(box.min, box.max, 0.5),
                                        .size = vec2_sub(box.max, box.min)});
  }
  size_t used = 0;
  for (size_t i = 0; i < solids->list.count; i++) {
    TileSolid *solid = &solids->list.items[i];
    solid->points = solid->point_count > 0 ? solids->points.items + used : NULL;
    used += (size_t)solid->point_count;
  }
}

static bool refuse(Error *error, int limit, const char *what) {
  return error_set(error,
                   "the map needs more than the limit of %d %s; make its collision shapes simpler, "
                   "or split it",
                   limit, what);
}

// With more pieces than `crowd`, groups them by regions that are `side` cells across.
static bool finish(TileSolids *solids, size_t crowd, int side, const TileSolid **list, int *count,
                   Error *error) {
  if (is_over_limit(solids)) {
    return error_set(error, "the map's collision shapes are past the limit on their corners; give "
                            "them fewer, or split the map");
  }
  for (int pass = 0; pass < 2; pass++) {
    merge_and_transpose(&solids->boxes);
    merge_and_transpose(&solids->diamonds);
  }
  solids->piece_total += piece_count(solids);
  if (solids->piece_total > TILE_PIECE_LIMIT) {
    return refuse(error, TILE_PIECE_LIMIT, "solid pieces");
  }
  complete_list(solids);
  if (solids->list.count > crowd) {
    Vec2 cell = {solids->map->tile_width, solids->map->tile_height};
    memory_free(solids->group_points);
    solids->group_points = tilemap_group(&solids->list, vec2_scale(cell, side));
  }
  solids->solid_total += solids->list.count;
  if (solids->solid_total > TILE_SOLID_LIMIT) {
    return refuse(error, TILE_SOLID_LIMIT, "bodies");
  }
  *list = solids->list.items;
  *count = (int)solids->list.count;
  solids->list.count = solids->boxes.count = solids->diamonds.count = solids->points.count = 0;
  return true;
}

bool tilemap_solids_finish(TileSolids *solids, const TileSolid **list, int *count, Error *error) {
  return finish(solids, TILE_CROWDED_LAYER, REGION_CELLS, list, count, error);
}

bool tilemap_solids_of_chunk(TileSolids *solids, const TiledLayer *layer, bool layer_is_solid,
                             int left, int top, const TileSolid **list, int *count, Error *error) {
  solids->effort = solids->piece_total = solids->solid_total = 0;
  solids->list.count = solids->boxes.count = solids->diamonds.count = solids->points.count = 0;
  for (int y = top; y < top + TILE_CHUNK_SIDE; y++) {
    uint32_t cells[TILE_CHUNK_SIDE];
    tilemap_read_row(layer, left, y, TILE_CHUNK_SIDE, cells);
    for (int i = 0; i < TILE_CHUNK_SIDE && !is_over_limit(solids); i++) {
      if (collides(solids->solidities[cells[i] >> TILED_CELL_SHIFT], layer_is_solid)) {
        add_cell(solids, cells[i], left + i, y);
      }
    }
  }
  return finish(solids, 0, TILE_CHUNK_SIDE, list, count, error);
}
