#include "render/texture.h"

#include <string.h>

#include "render/atlas.h"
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

void texture_adopt(Renderer *renderer, Texture *texture) {
  if (texture->renderer == renderer) {
    return;
  }
  texture_unload(texture);
  texture->renderer = renderer;
  texture->next = renderer->textures;
  if (texture->next) {
    texture->next->previous = texture;
  }
  renderer->textures = texture;
}

void texture_delete_names(Texture *texture) {
  glDeleteFramebuffers(1, &texture->framebuffer);
  glDeleteRenderbuffers(1, &texture->stencil);
  glDeleteTextures(1, &texture->id);
  texture->framebuffer = texture->stencil = texture->id = 0;
}

void texture_unload(Texture *texture) {
  if (!texture->renderer) {
    return;
  }
  batch_flush(texture->renderer);
  atlas_release(texture);
  texture_delete_names(texture);
  *(texture->previous ? &texture->previous->next : &texture->renderer->textures) = texture->next;
  if (texture->next) {
    texture->next->previous = texture->previous;
  }
  *texture = (Texture){.image = texture->image, .filter = texture->filter};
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

void texture_set_filter(Texture *canvas, TextureFilter filter) {
  canvas->filter = filter;
}

bool texture_is_smooth(const Renderer *renderer, const Texture *texture) {
  return texture->filter == FILTER_OF_VIEW ? renderer->is_smooth : texture->filter == FILTER_LINEAR;
}

void texture_set_smooth(GLuint id, bool is_smooth) {
  glBindTexture(GL_TEXTURE_2D, id);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
}

GLuint texture_generate(bool is_smooth) {
  GLuint id = 0;
  glGenTextures(1, &id);
  texture_set_smooth(id, is_smooth);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return id;
}

// Writes the mean of a box of the image's pixels.
static void average(const Image *image, PixelBox box, uint8_t *result) {
  uint64_t sums[4] = {0};
  for (int y = box.top; y < box.bottom; y++) {
    for (int i = 4 * box.left; i < 4 * box.right; i++) {
      sums[i % 4] += image->pixels[(size_t)4 * y * image->width + i];
    }
  }
  uint64_t count = (uint64_t)(box.right - box.left) * (box.bottom - box.top);
  for (int channel = 0; channel < 4; channel++) {
    result[channel] = (uint8_t)((sums[channel] + count / 2) / count);
  }
}

// Halving keeps the edges of a sheet's frames on the edges of texels, as far as that can be.
static int reduced_side(int side, int limit) {
  while (side > limit) {
    side = (side + 1) / 2;
  }
  return side;
}

Image texture_reduce(const Image *image, int limit) {
  Image small = image_new(reduced_side(image->width, limit), reduced_side(image->height, limit));
  uint8_t *pixel = small.pixels;
  for (int y = 0; y < small.height; y++) {
    for (int x = 0; x < small.width; x++, pixel += 4) {
      PixelBox box = {x * image->width / small.width, y * image->height / small.height,
                      (x + 1) * image->width / small.width, (y + 1) * image->height / small.height};
      average(image, box, pixel);
    }
  }
  return small;
}

static void upload_alone(Renderer *renderer, Texture *texture) {
  int limit = renderer->texture_limit;
  bool is_too_large = texture->image.width > limit || texture->image.height > limit;
  Image image = is_too_large ? texture_reduce(&texture->image, limit) : texture->image;
  texture_adopt(renderer, texture);
  texture->id = texture_generate(texture->is_smooth);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels);
  if (is_too_large) {
    texture->is_newly_reduced = renderer->has_reduced = true;
    image_free(&image);
  }
}

static bool is_canvas(const Texture *texture) {
  return !texture->image.pixels;
}

GLuint texture_alone(Renderer *renderer, Texture *texture) {
  if (texture == renderer->state.target.canvas) {
    return target_copy(renderer);
  }
  if (is_canvas(texture)) {
    Error ignored; // whoever draws into it is told
    target_prepare(renderer, texture, &ignored);
  } else if (texture->renderer != renderer || !texture->id) {
    upload_alone(renderer, texture);
  }
  return texture->id;
}

// Epochs are never repeated, even by another renderer.
void texture_forget_sources(Renderer *renderer) {
  static uint32_t last_epoch;
  renderer->epoch = ++last_epoch;
}

void texture_find_source(Renderer *renderer, Texture *texture) {
  if (is_canvas(texture) || !atlas_find(renderer, texture)) {
    bool is_smooth = texture_is_smooth(renderer, texture);
    if (texture == renderer->state.target.canvas || texture->is_smooth != is_smooth) {
      batch_flush(renderer);
    }
    GLuint id = texture_alone(renderer, texture);
    if (id && id == texture->id && texture->is_smooth != is_smooth) {
      texture->is_smooth = is_smooth;
      texture_set_smooth(id, is_smooth);
    }
    texture->source = (TextureSource){id, 0, 0, 1 / (float)texture->image.width,
                                      1 / (float)texture->image.height};
  }
  // A canvas is looked at every time, since it may have become the target.
  texture->source_epoch = is_canvas(texture) ? 0 : renderer->epoch;
}
