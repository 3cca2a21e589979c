// Drawing pieces of textures.
#include <string.h>

#include "render/internal.h"

// Writes the quad's corners in pixels, or returns false if it is out of sight.
static inline bool place_corners(const Renderer *renderer, const Matrix *matrix, const Quad *quad,
                                 Vec2 corners[4]) {
  Vec2 across = vec2_scale(matrix->x_axis, quad->width);
  Vec2 down = vec2_scale(matrix->y_axis, quad->height);
  corners[0] = matrix_point(matrix, (Vec2){quad->x, quad->y});
  corners[1] = vec2_add(corners[0], across);
  corners[2] = vec2_add(corners[1], down);
  corners[3] = vec2_add(corners[0], down);
  bool is_upright = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
  if (!renderer->is_smooth && is_upright) {
    // A texel's edge on a pixel's centre would be left to chance.
    for (int i = 0; i < 4; i++) {
      corners[i] = snap_point(corners[i]);
    }
  }
  Vec2 reach = {(fabs(across.x) + fabs(down.x)) / 2, (fabs(across.y) + fabs(down.y)) / 2};
  return canvas_reaches(renderer, vec2_lerp(corners[0], corners[2], 0.5), reach);
}

// Writes a quad's vertices, clockwise from the top left and this many bytes apart. region is the
// picture's left, top, right and bottom in texture coordinates.
static inline void write_vertices(char *to, size_t stride, const Vec2 corners[4], uint32_t flips,
                                  const float region[4], Rgba color) {
  bool is_diagonal = flips & QUAD_FLIP_DIAGONAL;
  bool swaps_u = flips & (is_diagonal ? QUAD_FLIP_Y : QUAD_FLIP_X);
  bool swaps_v = flips & (is_diagonal ? QUAD_FLIP_X : QUAD_FLIP_Y);
  float first_u = swaps_u ? region[2] : region[0];
  float last_u = swaps_u ? region[0] : region[2];
  float first_v = swaps_v ? region[3] : region[1];
  float last_v = swaps_v ? region[1] : region[3];
  float u[4] = {first_u, is_diagonal ? first_u : last_u, last_u, is_diagonal ? last_u : first_u};
  float v[4] = {first_v, is_diagonal ? last_v : first_v, last_v, is_diagonal ? first_v : last_v};
  for (size_t i = 0; i < 4; i++) {
    *(Vertex *)(to + i * stride) =
        (Vertex){(float)corners[i].x, (float)corners[i].y, u[i], v[i], color};
  }
}

static inline void add_region(Renderer *renderer, const TextureSource *source, ProgramKind kind,
                              const Vec2 corners[4], const Quad *quad, Rgba color) {
  const Shader *shader = renderer->state.shader;
  const Program *program = shader ? &shader->program : &renderer->programs[kind];
  float region[4];
  texture_region(source, quad, region);
  WideVertex *vertices = batch_quad(renderer, program, source->id);
  write_vertices((char *)vertices, sizeof *vertices, corners, quad->flips, region, color);
  for (int i = 0; i < 4; i++) {
    memcpy(vertices[i].extra, region, sizeof region);
  }
}

void texture_draw_region(Renderer *renderer, const TextureSource *source, ProgramKind kind,
                         const Matrix *matrix, const Quad *quad, Rgba color) {
  Vec2 corners[4];
  if (place_corners(renderer, matrix, quad, corners)) {
    add_region(renderer, source, kind, corners, quad, color);
  }
}

// A whole picture needs no region to stay within, but takes one rather than end a batch.
static inline bool needs_region(const Renderer *renderer, const Texture *texture,
                                const Quad *quad) {
  const Batch *batch = &renderer->batch;
  bool is_whole = quad->source_x == 0 && quad->source_y == 0 &&
                  quad->source_width == (float)texture->image.width &&
                  quad->source_height == (float)texture->image.height;
  return !is_whole || renderer->state.shader ||
         (batch->program == &renderer->programs[PROGRAM_REGION] && batch->quad_count > 0 &&
          batch->texture == texture->source.id);
}

void texture_draw_quad(Renderer *renderer, Texture *texture, const Matrix *matrix, const Quad *quad,
                       Rgba color) {
  Vec2 corners[4];
  if ((color.r | color.g | color.b | color.a) == 0 ||
      !place_corners(renderer, matrix, quad, corners)) {
    return;
  }
  const TextureSource *source = texture_source(renderer, texture);
  if (needs_region(renderer, texture, quad)) {
    add_region(renderer, source, PROGRAM_REGION, corners, quad, color);
    return;
  }
  float region[4];
  texture_region(source, quad, region);
  Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], source->id);
  write_vertices((char *)vertices, sizeof *vertices, corners, quad->flips, region, color);
}

void texture_draw(Renderer *renderer, Texture *texture, const Quad *quads, uint32_t count,
                  const Color *color) {
  Rgba tint = canvas_color(renderer, *color, false);
  for (uint32_t i = 0; i < count; i++) {
    texture_draw_quad(renderer, texture, &renderer->state.matrix, &quads[i], tint);
  }
}
