#include "render/mesh.h"

#include <string.h>

#include "render/internal.h"

static bool repeats(const Mesh *mesh) {
  for (uint32_t i = 0; i < mesh->index_count; i++) {
    Vec2 uv = mesh->vertices[mesh->indices[i]].uv;
    if (uv.x < 0 || uv.x > 1 || uv.y < 0 || uv.y > 1) {
      return true;
    }
  }
  return false;
}

static Vec2 flipped(Vec2 uv, uint32_t flips) {
  Vec2 mirrored = {flips & QUAD_FLIP_X ? 1 - uv.x : uv.x, flips & QUAD_FLIP_Y ? 1 - uv.y : uv.y};
  return flips & QUAD_FLIP_DIAGONAL ? (Vec2){mirrored.y, mirrored.x} : mirrored;
}

static WideVertex place_vertex(const Renderer *renderer, const MeshVertex *vertex, uint32_t flips,
                               const float region[4], const Color *tint) {
  Vec2 pixel = matrix_point(&renderer->state.matrix, vertex->position);
  Vec2 uv = flipped(vertex->uv, flips);
  Color own = vertex->color;
  Color color = {own.r * tint->r, own.g * tint->g, own.b * tint->b, own.a * tint->a};
  WideVertex placed = {.base = {(float)pixel.x, (float)pixel.y,
                                region[0] + (region[2] - region[0]) * (float)uv.x,
                                region[1] + (region[3] - region[1]) * (float)uv.y,
                                canvas_color(renderer, color, false)}};
  memcpy(placed.extra, region, sizeof placed.extra);
  return placed;
}

static const Program *choose_program(const Renderer *renderer, const Mesh *mesh) {
  if (renderer->state.shader) {
    return &renderer->state.shader->program;
  }
  return &renderer->programs[repeats(mesh) ? PROGRAM_TILED : PROGRAM_REGION];
}

void mesh_draw(Renderer *renderer, const Mesh *mesh, const Color *color) {
  static const Quad one_pixel = {.source_width = 1, .source_height = 1};
  const Quad *piece = mesh->texture ? &mesh->piece : &one_pixel;
  const TextureSource *source =
      texture_source(renderer, mesh->texture ? mesh->texture : &renderer->white);
  float region[4];
  texture_region(source, piece, region);
  const Program *program = choose_program(renderer, mesh);
  for (uint32_t first = 0; first + 3 <= mesh->index_count; first += 3) {
    WideVertex *quad = batch_quad(renderer, program, source->id);
    for (uint32_t i = 0; i < 3; i++) {
      const MeshVertex *vertex = &mesh->vertices[mesh->indices[first + i]];
      quad[i] = place_vertex(renderer, vertex, piece->flips, region, color);
    }
    quad[3] = quad[2];
  }
}
