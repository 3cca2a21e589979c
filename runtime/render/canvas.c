#include "render/canvas.h"

#include <string.h>

#include "render/internal.h"

static void apply_target(const Target *target) {
  glBindFramebuffer(GL_FRAMEBUFFER, target->canvas ? target->canvas->framebuffer : 0);
  glViewport(0, 0, target->width, target->height);
}

static void apply_clip(const Target *target, PixelBox clip) {
  int first_row = target->canvas ? clip.top : target->height - clip.bottom;
  glScissor(clip.left, first_row, clip.right - clip.left, clip.bottom - clip.top);
}

static void apply_masks(Masks masks) {
  bool paints = !masks.writing;
  glColorMask(paints, paints, paints, paints);
  if (masks.bits || masks.writing) {
    glEnable(GL_STENCIL_TEST);
    glStencilMask(masks.writing);
    glStencilFunc(GL_EQUAL, masks.wanted | masks.writing, masks.bits);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  } else {
    glDisable(GL_STENCIL_TEST);
  }
}

void canvas_adopt(Renderer *renderer, const CanvasState *state) {
  const CanvasState *old = &renderer->state;
  bool moves = memcmp(&state->target, &old->target, sizeof old->target) != 0;
  if (moves || memcmp(&state->clip, &old->clip, sizeof old->clip) != 0 ||
      memcmp(&state->masks, &old->masks, sizeof old->masks) != 0) {
    batch_flush(renderer);
    if (moves) {
      apply_target(&state->target);
    }
    apply_clip(&state->target, state->clip);
    apply_masks(state->masks);
  }
  renderer->state = *state;
}

CanvasState canvas_fresh_state(Target target) {
  Matrix identity = {{1, 0}, {0, 1}, {0, 0}};
  return (CanvasState){.target = target,
                       .clip = {0, 0, target.width, target.height},
                       .matrix = identity,
                       .view = identity,
                       .tint = {1, 1, 1, 1}};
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
  canvas_adopt(renderer, &renderer->stack[depth]);
  renderer->depth = depth;
}

void canvas_transform(Renderer *renderer, double x, double y, double angle, double scale_x,
                      double scale_y) {
  Matrix inner = matrix_make((Vec2){x, y}, angle, (Vec2){scale_x, scale_y});
  renderer->state.matrix = matrix_product(&renderer->state.matrix, &inner);
}

void canvas_mark_view(Renderer *renderer) {
  renderer->state.view = renderer->state.matrix;
}

void canvas_enter_view(Renderer *renderer) {
  renderer->state.matrix = renderer->state.view;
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
  CanvasState state = renderer->state;
  state.clip = (PixelBox){left, top, nearest_within(box.max.x, left, old.right),
                          nearest_within(box.max.y, top, old.bottom)};
  canvas_adopt(renderer, &state);
}

// Bits are given out from the lowest, so the next is one more than all those in use.
static int next_mask_bit(Masks masks) {
  return (masks.bits | masks.writing) + 1;
}

bool canvas_begin_mask(Renderer *renderer) {
  CanvasState state = renderer->state;
  int bit = next_mask_bit(state.masks);
  if (bit >= 1 << CANVAS_MAX_MASKS || state.masks.writing) {
    return false;
  }
  state.masks.writing = (uint8_t)bit;
  state.tint = (Color){1, 1, 1, 1};
  canvas_adopt(renderer, &state);
  glClear(GL_STENCIL_BUFFER_BIT);
  return true;
}

void canvas_use_mask(Renderer *renderer, bool is_inverted) {
  CanvasState state = renderer->state;
  int bit = next_mask_bit(state.masks);
  state.masks.bits |= bit;
  state.masks.wanted |= is_inverted ? 0 : bit;
  canvas_adopt(renderer, &state);
}

void canvas_tint(Renderer *renderer, const Color *color) {
  Color *tint = &renderer->state.tint;
  *tint = (Color){tint->r * color->r, tint->g * color->g, tint->b * color->b, tint->a * color->a};
}

int canvas_set_blend(Renderer *renderer, Blend blend) {
  Blend before = renderer->state.blend;
  renderer->state.blend = blend;
  return before;
}

void canvas_set_shader(Renderer *renderer, Shader *shader) {
  renderer->state.shader = shader;
}

void canvas_set_smooth(Renderer *renderer, bool on) {
  if (on != renderer->is_smooth) {
    renderer->is_smooth = on;
    texture_forget_sources(renderer);
  }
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
  Blend blend = renderer->state.blend;
  bool adds = (blend == BLEND_ADD || (is_additive && blend == BLEND_ALPHA)) &&
              !renderer->state.masks.writing;
  return (Rgba){nearest_byte(unit(color.r * tint->r) * alpha),
                nearest_byte(unit(color.g * tint->g) * alpha),
                nearest_byte(unit(color.b * tint->b) * alpha), adds ? 0 : nearest_byte(alpha)};
}
