#include "render/tiles.h"

#include "render/internal.h"
#include "render/scene_looks.h"

static bool is_tall(const TiledMap *map, const TilePiece *piece) {
  Vec2 top;
  tilemap_point(map, piece->column, piece->row, &top);
  return piece->quad.y < top.y - 0.5;
}

// A tile stands on the bottom of its picture, or on an isometric map in the middle of its cell.
static Vec2 foot_of_tile(const TiledMap *map, const TilePiece *piece) {
  const Quad *quad = &piece->quad;
  Vec2 foot = {quad->x + quad->width / 2, quad->y + quad->height};
  if (map->isometric) {
    tilemap_point(map, piece->column + 0.5, piece->row + 0.5, &foot);
  }
  return foot;
}

void tiles_draw_layer(Renderer *renderer, const TilePainter *painter, TileFinder *finder,
                      const TiledLayer *layer) {
  Box view;
  canvas_visible(renderer, &view);
  const Matrix *matrix = &renderer->state.matrix;
  Matrix to_world = matrix_product(&painter->walk->to_world, matrix);
  Rgba color = canvas_color(renderer, layer->tint, false);
  TileSorting sorting = layer->image >= 0 ? TILES_FLAT : painter->sorting;
  size_t count = 0;
  const TilePiece *pieces = tilemap_find(finder, layer, &view, painter->seconds, &count);
  for (const TilePiece *piece = pieces; count > 0; piece++, count--) {
    Texture *texture = painter->textures[piece->image];
    if (sorting == TILES_ALL || (sorting == TILES_TALL && is_tall(painter->map, piece))) {
      double foot = matrix_point(&to_world, foot_of_tile(painter->map, piece)).y;
      scene_defer(renderer, painter->walk, texture, matrix, &piece->quad, &layer->tint, foot);
    } else {
      texture_draw_quad(renderer, texture, matrix, &piece->quad, color);
    }
  }
}

void tiles_draw_object(Renderer *renderer, const TilePainter *painter, const TiledObject *object,
                       double x, double y, double angle, const Color *tint) {
  TilePiece piece;
  tilemap_object_piece(painter->map, object, painter->seconds, &piece);
  if (piece.image < 0) {
    return;
  }
  const Quad *quad = &piece.quad;
  Matrix local = matrix_make((Vec2){x, y}, angle, (Vec2){1, 1});
  Matrix matrix = matrix_product(&renderer->state.matrix, &local);
  Box own = {{quad->x, quad->y}, {quad->x + quad->width, quad->y + quad->height}};
  Box pixels = matrix_box(&matrix, own);
  Vec2 centre = vec2_lerp(pixels.min, pixels.max, 0.5);
  if (!canvas_reaches(renderer, centre, vec2_sub(pixels.max, centre))) {
    return;
  }
  Texture *texture = painter->textures[piece.image];
  Color color = {tint->r, tint->g, tint->b, tint->a * (float)object->opacity};
  if (painter->sorting == TILES_FLAT) {
    texture_draw_quad(renderer, texture, &matrix, quad, canvas_color(renderer, color, false));
  } else {
    Matrix to_world = matrix_product(&painter->walk->to_world, &matrix);
    scene_defer(renderer, painter->walk, texture, &matrix, quad, &color,
                matrix_box(&to_world, own).max.y);
  }
}
