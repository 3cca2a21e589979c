#include "render/renderer.h"

#include <string.h>

#include "render/atlas.h"
#include "render/glyphs.h"
#include "render/internal.h"

static GLuint make_sampler(bool is_smooth, bool repeats) {
  GLuint id = 0;
  glGenSamplers(1, &id);
  glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(id, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  glSamplerParameteri(id, GL_TEXTURE_WRAP_T, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  return id;
}

static void start_textures(Renderer *renderer) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->texture_limit);
  for (int i = 0; i < 4; i++) {
    renderer->samplers[i / 2][i % 2] = make_sampler(i / 2, i % 2);
  }
  renderer->white.image = image_new(1, 1);
  memset(renderer->white.image.pixels, 255, 4);
  texture_forget_sources(renderer);
}

static void unload_textures(Renderer *renderer) {
  while (renderer->textures) {
    texture_unload(renderer->textures);
  }
  atlas_clear(renderer);
}

Renderer *renderer_create(GlFinder find, Error *error) {
  if (!gl_load(find, error)) {
    return NULL;
  }
  Renderer *renderer = memory_new(1, sizeof *renderer);
  renderer->is_smooth = true;
  batch_start(&renderer->batch);
  start_textures(renderer);
  for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
    if (!program_create_stock(&renderer->programs[kind], kind, error)) {
      error_set(error, "the graphics driver refused a built-in shader: %s", error->message);
      renderer_destroy(renderer);
      return NULL;
    }
  }
  return renderer;
}

void renderer_destroy(Renderer *renderer) {
  unload_textures(renderer);
  glyphs_stop(renderer);
  image_free(&renderer->white.image);
  glDeleteTextures(1, &renderer->spare);
  glDeleteSamplers(2, renderer->samplers[0]);
  glDeleteSamplers(2, renderer->samplers[1]);
  for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
    glDeleteProgram(renderer->programs[kind].id);
  }
  batch_stop(&renderer->batch);
  LIST_FREE(renderer->deferred);
  LIST_FREE(renderer->points);
  LIST_FREE(renderer->normals);
  LIST_FREE(renderer->triangles);
  memory_free(renderer);
}

static void begin_frame(Renderer *renderer, Target target) {
  CanvasState state = canvas_fresh_state(target);
  canvas_adopt(renderer, &state);
  renderer->depth = 0;
  renderer->draw_calls = 0;
  canvas_clear(renderer, &(Color){0, 0, 0, 1});
}

void renderer_begin(Renderer *renderer, int width, int height) {
  begin_frame(renderer, (Target){NULL, width, height});
}

bool renderer_begin_offscreen(Renderer *renderer, int width, int height, Error *error) {
  target_resize(&renderer->offscreen, width, height);
  if (!target_prepare(renderer, &renderer->offscreen, error)) {
    return false;
  }
  begin_frame(renderer, (Target){&renderer->offscreen, width, height});
  return true;
}

void renderer_finish(Renderer *renderer) {
  batch_flush(renderer);
  CanvasState nowhere = canvas_fresh_state((Target){0});
  canvas_adopt(renderer, &nowhere);
  renderer->depth = 0;
  renderer->last_draw_calls = renderer->draw_calls;
}

static void undo_premultiplication(Image *image) {
  size_t count = (size_t)image->width * image->height;
  for (uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4) {
    int alpha = pixel[3];
    for (int channel = 0; channel < 3 && alpha > 0 && alpha < 255; channel++) {
      int straight = (pixel[channel] * 255 + alpha / 2) / alpha;
      pixel[channel] = straight < 255 ? straight : 255;
    }
  }
}

void renderer_read(Renderer *renderer, Image *image) {
  const Texture *canvas = &renderer->offscreen;
  *image = image_new(canvas->image.width, canvas->image.height);
  glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
  glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  undo_premultiplication(image);
}

uint32_t renderer_draw_calls(const Renderer *renderer) {
  return renderer->last_draw_calls;
}

int renderer_texture_limit(const Renderer *renderer) {
  return renderer->texture_limit;
}

void renderer_set_texture_limit(Renderer *renderer, int side) {
  unload_textures(renderer);
  glyphs_stop(renderer);
  renderer->texture_limit = side;
}

Texture *renderer_take_reduced(Renderer *renderer) {
  for (Texture *texture = renderer->textures; renderer->has_reduced && texture;
       texture = texture->next) {
    if (texture->is_newly_reduced) {
      texture->is_newly_reduced = false;
      return texture;
    }
  }
  renderer->has_reduced = false;
  return NULL;
}
