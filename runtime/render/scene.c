#include "render/scene.h"

#include <stdlib.h>

#include "render/glyphs.h"
#include "render/internal.h"
#include "render/scene_looks.h"
#include "visual/shadows.h"

enum {
  SPRITE_RUN = 64
};

Sight scene_sight(Renderer *renderer, const SceneWalk *walk) {
  Sight sight = {.lowest_layer = walk->lowest_layer,
                 .highest_layer = walk->highest_layer,
                 .y_sort = walk->y_sort,
                 .alpha = walk->alpha};
  canvas_visible(renderer, &sight.area);
  return sight;
}

void scene_begin(Renderer *renderer, SceneWalk *walk) {
  Sight sight = scene_sight(renderer, walk);
  walk->order = order_list(walk->looks, &sight);
  if (walk->looks->world->has_heights) {
    shadows_find_casters(walk->looks->shadows, walk->looks, sight.area, walk->alpha);
  }
  walk->next = walk->unshadowed = 0;
  walk->next_deferred = renderer->deferred.count = 0;
  walk->has_new_deferred = false;
  walk->to_pixels = renderer->state.matrix;
  walk->to_world = matrix_inverse(&walk->to_pixels);
  walk->snaps = !renderer->is_smooth;
}

void scene_end(SceneWalk *walk) {
  walk->snaps = false;
}

static inline Pose lifted_pose(const SceneWalk *walk, uint32_t slot) {
  Pose pose = world_pose_between(walk->looks->world, slot, walk->alpha);
  pose.position.y -= pose.z;
  return pose;
}

// A child is snapped by its distance from the top of its family, so that the two move as one.
static Vec2 snapped_position(const SceneWalk *walk, uint32_t slot, Vec2 position) {
  const Family *family = walk->looks->world->family;
  uint32_t top = slot;
  while (family[top].parent && top != walk->followed) {
    top = family[top].parent;
  }
  Vec2 base = top == slot ? position : lifted_pose(walk, top).position;
  Vec2 pixel = snap_point(matrix_direction(&walk->to_pixels, base));
  Vec2 offset = snap_point(matrix_direction(&walk->to_pixels, vec2_sub(position, base)));
  return matrix_direction(&walk->to_world, vec2_add(pixel, offset));
}

void scene_pose(const SceneWalk *walk, uint32_t slot, Pose *pose) {
  *pose = lifted_pose(walk, slot);
  if (walk->snaps) {
    pose->position = snapped_position(walk, slot, pose->position);
  }
}

void scene_defer(Renderer *renderer, SceneWalk *walk, Texture *texture, const Matrix *matrix,
                 const Quad *quad, const Color *color, double foot) {
  int32_t layer = walk->looks->world->layer[walk->order.entries[walk->next - 1].slot];
  LIST_PUSH(renderer->deferred,
            (Deferred){order_key(layer, foot), renderer->deferred.count, texture, *matrix, *quad,
                       canvas_color(renderer, *color, false)});
  walk->has_new_deferred = true;
}

static int compare_deferred(const void *first, const void *second) {
  const Deferred *a = first;
  const Deferred *b = second;
  if (a->key != b->key) {
    return a->key < b->key ? -1 : 1;
  }
  return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void sort_deferred(Renderer *renderer, SceneWalk *walk) {
  if (walk->has_new_deferred) {
    qsort(renderer->deferred.items + walk->next_deferred,
          renderer->deferred.count - walk->next_deferred, sizeof(Deferred), compare_deferred);
    walk->has_new_deferred = false;
  }
}

// Draws those that are not in front of this key.
static inline void draw_deferred(Renderer *renderer, SceneWalk *walk, uint64_t key) {
  for (; walk->next_deferred < renderer->deferred.count; walk->next_deferred++) {
    const Deferred *piece = &renderer->deferred.items[walk->next_deferred];
    if (piece->key > key) {
      return;
    }
    texture_draw_quad(renderer, piece->texture, &piece->matrix, &piece->quad, piece->color);
  }
}

static inline Matrix object_matrix(const Renderer *renderer, const Pose *pose) {
  Matrix local = matrix_of_pose(pose);
  return matrix_product(&renderer->state.matrix, &local);
}

void scene_enter_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot) {
  Pose pose;
  scene_pose(walk, slot, &pose);
  renderer->state.matrix = object_matrix(renderer, &pose);
}

static const SheetFrame *showing_frame(const SceneWalk *walk, uint32_t slot) {
  const SpriteLook *look = &walk->looks->sprites[slot];
  if (look->sheet->frame_count == 1) {
    return look->sheet->frames;
  }
  double seconds = look->offset + look->speed * walk->clock;
  return &look->sheet->frames[clip_frame(look->sheet, &look->clip, seconds)];
}

// A flip mirrors the picture about its anchor, and a trimmed frame's offset with it.
static inline void draw_sprite(Renderer *renderer, const SceneWalk *walk, uint32_t slot,
                               const Matrix *matrix) {
  const SpriteLook *look = &walk->looks->sprites[slot];
  const SheetFrame *frame = showing_frame(walk, slot);
  Quad quad = frame->quad;
  quad.x -= look->anchor_x * frame->width;
  quad.y -= look->anchor_y * frame->height;
  quad.x = look->flips & QUAD_FLIP_X ? -quad.x - quad.width : quad.x;
  quad.y = look->flips & QUAD_FLIP_Y ? -quad.y - quad.height : quad.y;
  quad.flips ^= look->flips;
  Blend outer = renderer->state.blend;
  renderer->state.blend = look->blend;
  texture_draw_quad(renderer, look->sheet->texture, matrix, &quad,
                    canvas_color(renderer, look->color, false));
  renderer->state.blend = outer;
}

static void draw_text(Renderer *renderer, const TextLook *look, const Pose *pose) {
  Matrix matrix = object_matrix(renderer, pose);
  double reach =
      looks_text_extent(look) * (vec2_length(matrix.x_axis) + vec2_length(matrix.y_axis));
  if (canvas_reaches(renderer, matrix.origin, (Vec2){reach, reach})) {
    Matrix outer = renderer->state.matrix;
    renderer->state.matrix = matrix;
    glyphs_draw(renderer, &look->style, look->text, look->size, 0, 0, &look->color);
    renderer->state.matrix = outer;
  }
}

static void draw_shape(Renderer *renderer, const Looks *looks, uint32_t slot, Pose pose) {
  const Shape *shape = &looks->world->shapes[slot];
  double height = looks->world->heights[slot].height;
  if (height > 0) {
    scene_draw_sides(renderer, shape, &looks->shapes[slot], &pose, height);
    pose.position.y -= height;
  }
  scene_draw_shape(renderer, shape, &looks->shapes[slot], &pose);
}

void scene_draw_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot, int kinds) {
  const Looks *looks = walk->looks;
  kinds &= looks->kinds[slot];
  Pose pose;
  scene_pose(walk, slot, &pose);
  if (kinds & LOOK_SHAPE) {
    draw_shape(renderer, looks, slot, pose);
  }
  if (kinds & LOOK_SPRITE) {
    Matrix matrix = object_matrix(renderer, &pose);
    draw_sprite(renderer, walk, slot, &matrix);
  }
  if (kinds & LOOK_PARTICLES) {
    scene_draw_particles(renderer, looks->emitters[slot], &pose, walk->alpha);
  }
  if (kinds & LOOK_TEXT) {
    draw_text(renderer, &looks->texts[slot], &pose);
  }
}

static bool takes_shadows(const World *world, uint32_t slot) {
  return world->has_heights && world->heights[slot].is_solid;
}

static void finish_object(Renderer *renderer, SceneWalk *walk) {
  if (walk->unshadowed) {
    scene_draw_shadows(renderer, walk, walk->unshadowed);
    walk->unshadowed = 0;
  }
}

static bool is_plain_sprite(const Looks *looks, uint32_t slot) {
  return looks->kinds[slot] == LOOK_SPRITE && !takes_shadows(looks->world, slot) &&
         !world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN);
}

// Draws the next few objects for as long as they are just sprites. Each step is taken for all of
// them before the next, so that the processor works on several at once.
static void draw_sprite_run(Renderer *renderer, SceneWalk *walk) {
  const DrawEntry *entries = walk->order.entries + walk->next;
  uint32_t left = walk->order.count - walk->next;
  Pose poses[SPRITE_RUN];
  Vec2 turns[SPRITE_RUN];
  Matrix matrices[SPRITE_RUN];
  uint32_t count = 0;
  for (; count < SPRITE_RUN && count < left && is_plain_sprite(walk->looks, entries[count].slot);
       count++) {
    poses[count] = world_pose_between(walk->looks->world, entries[count].slot, walk->alpha);
  }
  for (uint32_t i = 0; i < count; i++) {
    __builtin_prefetch(&walk->looks->sprites[entries[i].slot]);
    turns[i] = matrix_turn(poses[i].angle);
  }
  for (uint32_t i = 0; i < count; i++) {
    poses[i].position.y -= poses[i].z;
    if (walk->snaps) {
      poses[i].position = snapped_position(walk, entries[i].slot, poses[i].position);
    }
    Matrix local = matrix_of_turned_pose(&poses[i], turns[i]);
    matrices[i] = matrix_product(&renderer->state.matrix, &local);
  }
  for (uint32_t i = 0; i < count; i++) {
    draw_deferred(renderer, walk, entries[i].key);
    draw_sprite(renderer, walk, entries[i].slot, &matrices[i]);
  }
  walk->next += count;
}

uint32_t scene_continue(Renderer *renderer, SceneWalk *walk) {
  const Looks *looks = walk->looks;
  finish_object(renderer, walk);
  sort_deferred(renderer, walk);
  while (walk->next < walk->order.count) {
    uint32_t slot = walk->order.entries[walk->next].slot;
    if (is_plain_sprite(looks, slot)) {
      draw_sprite_run(renderer, walk);
      continue;
    }
    draw_deferred(renderer, walk, walk->order.entries[walk->next++].key);
    walk->unshadowed = takes_shadows(looks->world, slot) ? slot : 0;
    if (looks->kinds[slot] & (LOOK_PAINTED | LOOK_SHADED) ||
        world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN)) {
      return slot;
    }
    scene_draw_object(renderer, walk, slot, looks->kinds[slot]);
    finish_object(renderer, walk);
  }
  draw_deferred(renderer, walk, UINT64_MAX);
  return 0;
}
