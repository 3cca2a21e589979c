#include "render/texture.h"

#include <string.h>

#include "render/internal.h"

enum {
  PLACEHOLDER_SIZE = 32,
  PLACEHOLDER_SQUARE = 8,
};

Texture *texture_create(void) {
  static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {32, 32, 32, 255}};
  Texture *texture = memory_new(1, sizeof *texture);
  texture->image = image_new(PLACEHOLDER_SIZE, PLACEHOLDER_SIZE);
  uint8_t *pixel = texture->image.pixels;
  for (int y = 0; y < PLACEHOLDER_SIZE; y++) {
    for (int x = 0; x < PLACEHOLDER_SIZE; x++, pixel += 4) {
      memcpy(pixel, colors[(x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE) % 2], 4);
    }
  }
  return texture;
}

void texture_unload(Texture *texture) {
  if (!texture->renderer) {
    return;
  }
  batch_flush(texture->renderer);
  glDeleteTextures(1, &texture->id);
  *(texture->previous ? &texture->previous->next : &texture->renderer->textures) = texture->next;
  if (texture->next) {
    texture->next->previous = texture->previous;
  }
  *texture = (Texture){.image = texture->image};
}

void texture_set_image(Texture *texture, Image *image) {
  texture_unload(texture);
  image_free(&texture->image);
  size_t count = (size_t)image->width * image->height;
  for (uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4) {
    for (int channel = 0; channel < 3 && pixel[3] < 255; channel++) {
      pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
    }
  }
  texture->image = *image;
  *image = (Image){0};
}

int texture_width(const Texture *texture) {
  return texture->image.width;
}

int texture_height(const Texture *texture) {
  return texture->image.height;
}

GLuint texture_generate(bool is_smooth) {
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return id;
}

GLuint texture_prepare(Renderer *renderer, Texture *texture) {
  if (texture->renderer == renderer && texture->is_smooth == renderer->is_smooth) {
    return texture->id;
  }
  texture_unload(texture);
  texture->is_smooth = renderer->is_smooth;
  texture->id = texture_generate(texture->is_smooth);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->image.width, texture->image.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, texture->image.pixels);
  texture->renderer = renderer;
  texture->next = renderer->textures;
  if (texture->next) {
    texture->next->previous = texture;
  }
  renderer->textures = texture;
  return texture->id;
}

// For each set of flips, the picture's corner that lands on each of the quad's.
// Corners are numbered clockwise from the top left.
static const uint8_t FLIPPED_CORNERS[8][4] = {
    {0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1},
    {0, 3, 2, 1}, {3, 0, 1, 2}, {1, 2, 3, 0}, {2, 1, 0, 3},
};

// Writes the quad's corners in pixels, or returns false if it is out of sight.
static inline bool place_corners(const Renderer *renderer, const Matrix *matrix, const Quad *quad,
                                 Vec2 corners[4]) {
  Vec2 across = vec2_scale(matrix->x_axis, quad->width);
  Vec2 down = vec2_scale(matrix->y_axis, quad->height);
  corners[0] = matrix_point(matrix, (Vec2){quad->x, quad->y});
  corners[1] = vec2_add(corners[0], across);
  corners[2] = vec2_add(corners[1], down);
  corners[3] = vec2_add(corners[0], down);
  Vec2 reach = {(fabs(across.x) + fabs(down.x)) / 2, (fabs(across.y) + fabs(down.y)) / 2};
  return canvas_reaches(renderer, vec2_lerp(corners[0], corners[2], 0.5), reach);
}

// region is the picture's left, top, right and bottom in texture coordinates.
static inline Vertex corner_vertex(Vec2 pixel, int corner, const float region[4], Rgba color) {
  static const uint8_t sides[4][2] = {{0, 1}, {2, 1}, {2, 3}, {0, 3}};
  return (Vertex){(float)pixel.x, (float)pixel.y, region[sides[corner][0]],
                  region[sides[corner][1]], color};
}

void texture_draw_region(Renderer *renderer, GLuint id, Vec2 size, const Matrix *matrix,
                         const Quad *quad, Rgba color) {
  Vec2 corners[4];
  if (!place_corners(renderer, matrix, quad, corners)) {
    return;
  }
  const Shader *shader = renderer->state.shader;
  const Program *program = shader ? &shader->program : &renderer->programs[PROGRAM_REGION];
  float region[4] = {(float)(quad->source_x / size.x), (float)(quad->source_y / size.y),
                     (float)((quad->source_x + quad->source_width) / size.x),
                     (float)((quad->source_y + quad->source_height) / size.y)};
  WideVertex *vertices = batch_quad(renderer, program, id);
  for (int i = 0; i < 4; i++) {
    vertices[i].base =
        corner_vertex(corners[i], FLIPPED_CORNERS[quad->flips & 7][i], region, color);
    memcpy(vertices[i].extra, region, sizeof region);
  }
}

void texture_draw_quad(Renderer *renderer, Texture *texture, const Matrix *matrix, const Quad *quad,
                       Rgba color) {
  static const float whole[4] = {0, 0, 1, 1};
  if ((color.r | color.g | color.b | color.a) == 0) {
    return;
  }
  GLuint id = texture_prepare(renderer, texture);
  Vec2 size = {texture->image.width, texture->image.height};
  bool is_whole = quad->source_x == 0 && quad->source_y == 0 && quad->source_width == size.x &&
                  quad->source_height == size.y;
  Vec2 corners[4];
  if (!is_whole || renderer->state.shader) {
    texture_draw_region(renderer, id, size, matrix, quad, color);
  } else if (place_corners(renderer, matrix, quad, corners)) {
    Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], id);
    for (int i = 0; i < 4; i++) {
      vertices[i] = corner_vertex(corners[i], FLIPPED_CORNERS[quad->flips & 7][i], whole, color);
    }
  }
}

void texture_draw(Renderer *renderer, Texture *texture, const Quad *quads, uint32_t count,
                  const Color *color) {
  Rgba tint = canvas_color(renderer, *color, false);
  for (uint32_t i = 0; i < count; i++) {
    texture_draw_quad(renderer, texture, &renderer->state.matrix, &quads[i], tint);
  }
}
