#include "render/tiles.h"

#include "render/canvas.h"

void tiles_draw_layer(Renderer *renderer, TileFinder *finder, Texture *const *textures,
                      const TiledLayer *layer, double seconds) {
  Box view;
  canvas_visible(renderer, &view);
  size_t count = 0;
  const TilePiece *pieces = tilemap_find(finder, layer, &view, seconds, &count);
  for (size_t i = 0; i < count; i++) {
    texture_draw(renderer, textures[pieces[i].image], &pieces[i].quad, 1, &layer->tint);
  }
}

void tiles_draw_object(Renderer *renderer, const TiledMap *map, Texture *const *textures,
                       const TiledObject *object, double x, double y, double angle,
                       const Color *tint, double seconds) {
  TilePiece piece;
  tilemap_object_piece(map, object, seconds, &piece);
  int depth = canvas_depth(renderer);
  if (piece.image >= 0 && canvas_push(renderer)) {
    Color color = {tint->r, tint->g, tint->b, tint->a * (float)object->opacity};
    canvas_transform(renderer, x, y, angle, 1, 1);
    texture_draw(renderer, textures[piece.image], &piece.quad, 1, &color);
    canvas_pop_to(renderer, depth);
  }
}
