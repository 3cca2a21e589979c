#include "render/scene.h"

#include "render/glyphs.h"
#include "render/internal.h"
#include "render/scene_looks.h"

enum {
  SPRITE_RUN = 64
};

void scene_begin(SceneWalk *walk) {
  walk->order = looks_in_order(walk->looks, walk->y_sort, walk->alpha);
  walk->next = 0;
}

void scene_pose(const SceneWalk *walk, uint32_t slot, Pose *pose) {
  *pose = world_pose_between(walk->looks->world, slot, walk->alpha);
  pose->position.y -= pose->z;
}

static inline Matrix object_matrix(const Renderer *renderer, const Pose *pose) {
  Matrix local = matrix_make(pose->position, pose->angle, pose->scale);
  return matrix_product(&renderer->state.matrix, &local);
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
static void draw_sprite(Renderer *renderer, const SceneWalk *walk, uint32_t slot,
                        const Matrix *matrix) {
  const SpriteLook *look = &walk->looks->sprites[slot];
  const SheetFrame *frame = showing_frame(walk, slot);
  Quad quad = frame->quad;
  quad.x -= look->anchor_x * frame->width;
  quad.y -= look->anchor_y * frame->height;
  quad.x = look->flips & QUAD_FLIP_X ? -quad.x - quad.width : quad.x;
  quad.y = look->flips & QUAD_FLIP_Y ? -quad.y - quad.height : quad.y;
  quad.flips = look->flips;
  texture_draw_quad(renderer, look->sheet->texture, matrix, &quad,
                    canvas_color(renderer, look->color, look->is_additive));
}

static void draw_text(Renderer *renderer, const TextLook *look, const Pose *pose) {
  Matrix matrix = object_matrix(renderer, pose);
  // Setting text costs far more than drawing it, so it is culled by the most room it could take.
  double most = (double)(look->size + 1) * look->style.size * fmax(look->style.line_height, 3);
  double reach = most * (vec2_length(matrix.x_axis) + vec2_length(matrix.y_axis));
  if (canvas_reaches(renderer, matrix.origin, (Vec2){reach, reach})) {
    Matrix outer = renderer->state.matrix;
    renderer->state.matrix = matrix;
    glyphs_draw(renderer, &look->style, look->text, look->size, 0, 0, &look->color);
    renderer->state.matrix = outer;
  }
}

void scene_draw_object(Renderer *renderer, const SceneWalk *walk, uint32_t slot, int kinds) {
  const Looks *looks = walk->looks;
  kinds &= looks->kinds[slot];
  Pose pose;
  scene_pose(walk, slot, &pose);
  if (kinds & LOOK_SHAPE) {
    scene_draw_shape(renderer, &looks->world->shapes[slot], &looks->shapes[slot], &pose);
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

static bool is_plain_sprite(const Looks *looks, uint32_t slot) {
  return looks->kinds[slot] == LOOK_SPRITE &&
         !world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN);
}

// Draws the next few objects for as long as they are just sprites. Each step is taken for all of
// them before the next, so that the processor works on several at once.
static void draw_sprite_run(Renderer *renderer, SceneWalk *walk) {
  const uint32_t *slots = walk->order.slots + walk->next;
  uint32_t left = walk->order.count - walk->next;
  Pose poses[SPRITE_RUN];
  Matrix matrices[SPRITE_RUN];
  uint32_t count = 0;
  for (; count < SPRITE_RUN && count < left && is_plain_sprite(walk->looks, slots[count]);
       count++) {
    poses[count] = world_pose_between(walk->looks->world, slots[count], walk->alpha);
  }
  for (uint32_t i = 0; i < count; i++) {
    poses[i].position.y -= poses[i].z;
    matrices[i] = object_matrix(renderer, &poses[i]);
  }
  for (uint32_t i = 0; i < count; i++) {
    draw_sprite(renderer, walk, slots[i], &matrices[i]);
  }
  walk->next += count;
}

uint32_t scene_continue(Renderer *renderer, SceneWalk *walk) {
  const Looks *looks = walk->looks;
  while (walk->next < walk->order.count) {
    uint32_t slot = walk->order.slots[walk->next];
    if (is_plain_sprite(looks, slot)) {
      draw_sprite_run(renderer, walk);
      continue;
    }
    walk->next++;
    if (looks->kinds[slot] & (LOOK_PAINTED | LOOK_SHADED) ||
        world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN)) {
      return slot;
    }
    scene_draw_object(renderer, walk, slot, looks->kinds[slot]);
  }
  return 0;
}
