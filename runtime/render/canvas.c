#include "render/canvas.h"

#include <string.h>

#include "render/internal.h"

static void set_clip(Renderer *renderer, PixelBox clip) {
  batch_flush(renderer);
  renderer->state.clip = clip;
  const Target *target = renderer->target;
  int first_row = target->framebuffer ? clip.top : target->height - clip.bottom;
  glScissor(clip.left, first_row, clip.right - clip.left, clip.bottom - clip.top);
}

void canvas_reset(Renderer *renderer) {
  set_clip(renderer, (PixelBox){0, 0, renderer->target->width, renderer->target->height});
  renderer->state = (CanvasState){
      .matrix = {{1, 0}, {0, 1}, {0, 0}}, .clip = renderer->state.clip, .tint = {1, 1, 1, 1}};
  renderer->depth = 0;
}

bool canvas_push(Renderer *renderer) {
  if (renderer->depth == CANVAS_MAX_DEPTH) {
    return false;
  }
  renderer->stack[renderer->depth++] = renderer->state;
  return true;
}

int canvas_depth(const Renderer *renderer) {
  return renderer->depth;
}

void canvas_pop_to(Renderer *renderer, int depth) {
  if (depth < 0 || depth >= renderer->depth) {
    return;
  }
  const CanvasState *saved = &renderer->stack[depth];
  if (memcmp(&saved->clip, &renderer->state.clip, sizeof saved->clip) != 0) {
    set_clip(renderer, saved->clip);
  }
  renderer->state = *saved;
  renderer->depth = depth;
}

void canvas_transform(Renderer *renderer, double x, double y, double angle, double scale_x,
                      double scale_y) {
  Matrix inner = matrix_make((Vec2){x, y}, angle, (Vec2){scale_x, scale_y});
  renderer->state.matrix = matrix_product(&renderer->state.matrix, &inner);
}

void canvas_mark_view(Renderer *renderer) {
  renderer->view = renderer->state.matrix;
}

void canvas_enter_view(Renderer *renderer) {
  renderer->state.matrix = renderer->view;
}

void canvas_snap(Renderer *renderer) {
  Vec2 *origin = &renderer->state.matrix.origin;
  *origin = (Vec2){round(origin->x), round(origin->y)};
}

static int nearest_within(double value, int low, int high) {
  return (int)round(fmin(fmax(value, low), high));
}

void canvas_clip(Renderer *renderer, double x, double y, double width, double height) {
  Box local = {{x, y}, {x + fmax(width, 0), y + fmax(height, 0)}};
  Box box = matrix_box(&renderer->state.matrix, local);
  PixelBox old = renderer->state.clip;
  int left = nearest_within(box.min.x, old.left, old.right);
  int top = nearest_within(box.min.y, old.top, old.bottom);
  set_clip(renderer, (PixelBox){left, top, nearest_within(box.max.x, left, old.right),
                                nearest_within(box.max.y, top, old.bottom)});
}

void canvas_tint(Renderer *renderer, const Color *color) {
  Color *tint = &renderer->state.tint;
  *tint = (Color){tint->r * color->r, tint->g * color->g, tint->b * color->b, tint->a * color->a};
}

void canvas_set_additive(Renderer *renderer, bool on) {
  renderer->state.is_additive = on;
}

void canvas_set_shader(Renderer *renderer, Shader *shader) {
  renderer->state.shader = shader;
}

void canvas_set_smooth(Renderer *renderer, bool on) {
  renderer->is_smooth = on;
}

void canvas_clear(Renderer *renderer, const Color *color) {
  batch_flush(renderer);
  glClearColor(color->r * color->a, color->g * color->a, color->b * color->a, color->a);
  glClear(GL_COLOR_BUFFER_BIT);
}

void canvas_visible(const Renderer *renderer, Box *box) {
  const PixelBox *clip = &renderer->state.clip;
  Matrix inverse = matrix_inverse(&renderer->state.matrix);
  *box = matrix_box(&inverse, (Box){{clip->left, clip->top}, {clip->right, clip->bottom}});
}

// NaN becomes 0.
static float unit(float value) {
  float positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
}

static uint8_t nearest_byte(float value) {
  return (uint8_t)(value + 0.5F); // NOLINT(bugprone-incorrect-roundings): never negative
}

Rgba canvas_color(const Renderer *renderer, Color color, bool is_additive) {
  const Color *tint = &renderer->state.tint;
  float alpha = 255 * unit(color.a * tint->a);
  return (Rgba){nearest_byte(unit(color.r * tint->r) * alpha),
                nearest_byte(unit(color.g * tint->g) * alpha),
                nearest_byte(unit(color.b * tint->b) * alpha),
                is_additive || renderer->state.is_additive ? 0 : nearest_byte(alpha)};
}
