#include "render/target.h"

#include "render/internal.h"

Texture *target_create(void) {
  Texture *canvas = memory_new(1, sizeof *canvas);
  target_resize(canvas, 1, 1);
  return canvas;
}

bool target_is_open(const Texture *canvas) {
  const Renderer *renderer = canvas->renderer;
  for (int depth = 0; renderer && depth < renderer->depth; depth++) {
    if (renderer->stack[depth].target.canvas == canvas) {
      return true;
    }
  }
  return renderer && renderer->state.target.canvas == canvas;
}

void target_wipe(Texture *canvas) {
  texture_unload(canvas);
}

void target_resize(Texture *canvas, int width, int height) {
  if (canvas->image.width != width || canvas->image.height != height) {
    target_wipe(canvas);
    canvas->image = (Image){.width = width, .height = height};
  }
}

// Leaves the new framebuffer bound.
static bool make_framebuffer(Texture *canvas) {
  int width = canvas->image.width;
  int height = canvas->image.height;
  canvas->id = texture_generate(canvas->is_smooth);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glGenRenderbuffers(1, &canvas->stencil);
  glBindRenderbuffer(GL_RENDERBUFFER, canvas->stencil);
  // OpenGL 3.3 promises no stencil format without a depth.
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);
  glGenFramebuffers(1, &canvas->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->id, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                            canvas->stencil);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

// Whatever the clip and masks are.
static void clear_framebuffer(const Renderer *renderer) {
  bool paints = !renderer->state.masks.writing;
  glDisable(GL_SCISSOR_TEST);
  glColorMask(true, true, true, true);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glColorMask(paints, paints, paints, paints);
  glEnable(GL_SCISSOR_TEST);
}

bool target_prepare(Renderer *renderer, Texture *canvas, Error *error) {
  if (canvas->renderer == renderer) {
    return true;
  }
  int width = canvas->image.width;
  int height = canvas->image.height;
  if (width > renderer->texture_limit || height > renderer->texture_limit) {
    return error_set(error, "%d x %d is over the graphics driver's limit of %d pixels a side",
                     width, height, renderer->texture_limit);
  }
  bool is_complete = make_framebuffer(canvas);
  if (is_complete) {
    clear_framebuffer(renderer);
  }
  const Texture *present = renderer->state.target.canvas;
  glBindFramebuffer(GL_FRAMEBUFFER, present ? present->framebuffer : 0);
  if (!is_complete) {
    texture_delete_names(canvas);
    return error_set(error, "the graphics driver cannot draw a picture of %d x %d", width, height);
  }
  texture_adopt(renderer, canvas);
  return true;
}

GLuint target_copy(Renderer *renderer) {
  const Texture *canvas = renderer->state.target.canvas;
  if (!renderer->spare) {
    renderer->spare = texture_generate(true);
  }
  texture_set_smooth(renderer->spare, texture_is_smooth(renderer, canvas));
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, canvas->image.width, canvas->image.height, 0);
  return renderer->spare;
}

bool target_enter(Renderer *renderer, Texture *canvas, Error *error) {
  if (!target_prepare(renderer, canvas, error)) {
    return false;
  }
  CanvasState state =
      canvas_fresh_state((Target){canvas, canvas->image.width, canvas->image.height});
  state.layers = renderer->state.layers;
  canvas_adopt(renderer, &state);
  return true;
}

static int larger(int a, int b) {
  return a > b ? a : b;
}

// From the pixels of the clip to those of a layer that covers it. It divides, so that the scale
// which a small layer undoes comes out as exactly 1.
static Matrix into_layer(const Matrix *matrix, const PixelBox *clip, const Target *layer) {
  double across = larger(clip->right - clip->left, 1) / (double)layer->width;
  double down = larger(clip->bottom - clip->top, 1) / (double)layer->height;
  return (Matrix){
      {matrix->x_axis.x / across, matrix->x_axis.y / down},
      {matrix->y_axis.x / across, matrix->y_axis.y / down},
      {(matrix->origin.x - clip->left) / across, (matrix->origin.y - clip->top) / down}};
}

bool layer_enter(Renderer *renderer, int width, int height, Error *error) {
  const CanvasState *outer = &renderer->state;
  if (outer->layers == LAYER_MAX_DEPTH) {
    return error_set(error, "more than %d groups are open at once", LAYER_MAX_DEPTH);
  }
  const PixelBox *clip = &outer->clip;
  Texture *canvas = &renderer->layers[outer->layers];
  Target area = {canvas, width ? width : larger(clip->right - clip->left, 1),
                 height ? height : larger(clip->bottom - clip->top, 1)};
  // It only grows, so that layers of several sizes in one frame do not each make it anew.
  int kept_width = canvas->renderer ? canvas->image.width : 0;
  int kept_height = canvas->renderer ? canvas->image.height : 0;
  target_resize(canvas, larger(area.width, kept_width), larger(area.height, kept_height));
  if (!target_prepare(renderer, canvas, error)) {
    return false;
  }
  renderer->layer_areas[outer->layers] = area;
  CanvasState state = canvas_fresh_state(area);
  state.layers = outer->layers + 1;
  state.matrix = into_layer(&outer->matrix, clip, &area);
  state.view = into_layer(&outer->view, clip, &area);
  canvas_adopt(renderer, &state);
  canvas_clear(renderer, &(Color){0, 0, 0, 0});
  return true;
}

void layer_draw(Renderer *renderer) {
  static const Matrix identity = {{1, 0}, {0, 1}, {0, 0}};
  const Target *area = &renderer->layer_areas[renderer->state.layers];
  const PixelBox *clip = &renderer->state.clip;
  int width = clip->right - clip->left;
  int height = clip->bottom - clip->top;
  // At a scale that is not whole, the nearest texel would make some pixels wider than others.
  bool is_uneven = width % area->width != 0 || height % area->height != 0;
  bool is_magnified = width != area->width || height != area->height;
  area->canvas->filter = is_uneven ? FILTER_LINEAR : is_magnified ? FILTER_NEAREST : FILTER_OF_VIEW;
  Quad quad = {.x = (float)clip->left,
               .y = (float)clip->top,
               .width = (float)width,
               .height = (float)height,
               .source_width = (float)area->width,
               .source_height = (float)area->height};
  texture_draw_region(renderer, texture_source(renderer, area->canvas),
                      is_uneven ? PROGRAM_MAGNIFY : PROGRAM_REGION, &identity, &quad,
                      canvas_color(renderer, (Color){1, 1, 1, 1}, false));
}
