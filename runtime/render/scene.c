#include "render/scene.h"

#include "render/glyphs.h"
#include "render/internal.h"
#include "render/scene_looks.h"

void scene_begin(SceneWalk *walk) {
  walk->order = looks_in_order(walk->looks, walk->y_sort, walk->alpha);
  walk->next = 0;
}

void scene_pose(const SceneWalk *walk, uint32_t slot, Pose *pose) {
  *pose = world_pose_between(walk->looks->world, slot, walk->alpha);
  pose->position.y -= pose->z;
}

static Matrix object_matrix(const Renderer *renderer, const Pose *pose) {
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
                        const Pose *pose) {
  const SpriteLook *look = &walk->looks->sprites[slot];
  const SheetFrame *frame = showing_frame(walk, slot);
  Quad quad = frame->quad;
  quad.x -= look->anchor_x * frame->width;
  quad.y -= look->anchor_y * frame->height;
  quad.x = look->flips & QUAD_FLIP_X ? -quad.x - quad.width : quad.x;
  quad.y = look->flips & QUAD_FLIP_Y ? -quad.y - quad.height : quad.y;
  quad.flips = look->flips;
  Matrix matrix = object_matrix(renderer, pose);
  texture_draw_quad(renderer, look->sheet->texture, &matrix, &quad,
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
    draw_sprite(renderer, walk, slot, &pose);
  }
  if (kinds & LOOK_PARTICLES) {
    scene_draw_particles(renderer, looks->emitters[slot], &pose, walk->alpha);
  }
  if (kinds & LOOK_TEXT) {
    draw_text(renderer, &looks->texts[slot], &pose);
  }
}

uint32_t scene_continue(Renderer *renderer, SceneWalk *walk) {
  const Looks *looks = walk->looks;
  while (walk->next < walk->order.count) {
    uint32_t slot = walk->order.slots[walk->next++];
    if (looks->kinds[slot] & (LOOK_PAINTED | LOOK_SHADED) ||
        world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN)) {
      return slot;
    }
    scene_draw_object(renderer, walk, slot, looks->kinds[slot]);
  }
  return 0;
}
