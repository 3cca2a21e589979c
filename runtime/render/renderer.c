#include "render/renderer.h"

#include "render/glyphs.h"
#include "render/internal.h"

Renderer *renderer_create(GlFinder find, Error *error) {
  if (!gl_load(find, error)) {
    return NULL;
  }
  Renderer *renderer = memory_new(1, sizeof *renderer);
  renderer->is_smooth = true;
  batch_start(&renderer->batch);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
    if (!program_create_stock(&renderer->programs[kind], kind, error)) {
      error_set(error, "the graphics driver refused a built-in shader: %s", error->message);
      renderer_destroy(renderer);
      return NULL;
    }
  }
  return renderer;
}

static void free_target(Target *target) {
  glDeleteFramebuffers(1, &target->framebuffer);
  glDeleteTextures(1, &target->texture);
  *target = (Target){0};
}

void renderer_destroy(Renderer *renderer) {
  while (renderer->textures) {
    texture_unload(renderer->textures);
  }
  glyphs_stop(renderer);
  free_target(&renderer->offscreen);
  free_target(&renderer->layer);
  for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
    glDeleteProgram(renderer->programs[kind].id);
  }
  batch_stop(&renderer->batch);
  LIST_FREE(renderer->points);
  LIST_FREE(renderer->normals);
  LIST_FREE(renderer->triangles);
  memory_free(renderer);
}

static bool size_target(Renderer *renderer, Target *target, int width, int height, Error *error) {
  if (target->framebuffer && target->width == width && target->height == height) {
    return true;
  }
  batch_flush(renderer);
  free_target(target);
  *target = (Target){.texture = texture_generate(true), .width = width, .height = height};
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
  bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  glBindFramebuffer(GL_FRAMEBUFFER, renderer->target ? renderer->target->framebuffer : 0);
  if (!is_complete) {
    free_target(target);
    return error_set(error, "the graphics driver cannot draw a picture of %d x %d", width, height);
  }
  return true;
}

static void switch_target(Renderer *renderer, const Target *target) {
  batch_flush(renderer);
  renderer->target = target;
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, target->width, target->height);
  canvas_reset(renderer);
}

static void begin_frame(Renderer *renderer, const Target *target) {
  renderer->frame = target;
  switch_target(renderer, target);
  renderer->draw_calls = 0;
  canvas_clear(renderer, &(Color){0, 0, 0, 1});
}

void renderer_begin(Renderer *renderer, int width, int height) {
  renderer->window = (Target){.width = width, .height = height};
  begin_frame(renderer, &renderer->window);
}

bool renderer_begin_offscreen(Renderer *renderer, int width, int height, Error *error) {
  if (!size_target(renderer, &renderer->offscreen, width, height, error)) {
    return false;
  }
  begin_frame(renderer, &renderer->offscreen);
  return true;
}

bool renderer_begin_layer(Renderer *renderer, int width, int height, Error *error) {
  if (!size_target(renderer, &renderer->layer, width, height, error)) {
    return false;
  }
  switch_target(renderer, &renderer->layer);
  return true;
}

void renderer_end_layer(Renderer *renderer, Shader *shader, int x, int y) {
  switch_target(renderer, renderer->frame);
  float width = (float)renderer->layer.width;
  float height = (float)renderer->layer.height;
  Quad whole = {(float)x, (float)y, width, height, 0, 0, width, height, 0};
  canvas_set_shader(renderer, shader);
  texture_draw_region(renderer, renderer->layer.texture, (Vec2){width, height},
                      &renderer->state.matrix, &whole, (Rgba){255, 255, 255, 255});
  canvas_reset(renderer);
}

void renderer_finish(Renderer *renderer) {
  batch_flush(renderer);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  renderer->target = NULL;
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
  const Target *target = &renderer->offscreen;
  *image = image_new(target->width, target->height);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  undo_premultiplication(image);
}

uint32_t renderer_draw_calls(const Renderer *renderer) {
  return renderer->last_draw_calls;
}
