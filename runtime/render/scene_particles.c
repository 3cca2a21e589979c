#include "render/coverage.h"
#include "render/scene_looks.h"

static const double SPARK_SECONDS = 0.04; // a spark is as long as its travel in this time

// The frames of a sheet are played once over the particle's life.
static void draw_picture(Renderer *renderer, const Sheet *sheet, const Matrix *matrix, double size,
                         double age, Rgba color) {
  const SheetFrame *frame = &sheet->frames[(int)(age * sheet->frame_count)];
  float scale = (float)size / fmaxf(frame->width, 1);
  Quad quad = frame->quad;
  quad.x = (quad.x - frame->width / 2) * scale;
  quad.y = (quad.y - frame->height / 2) * scale;
  quad.width *= scale;
  quad.height *= scale;
  texture_draw_quad(renderer, sheet->texture, matrix, &quad, color);
}

static void draw_particle(Renderer *renderer, const EmitterSettings *settings,
                          const Particle *particle, const Matrix *space, double alpha) {
  Vec2 at = vec2_lerp((Vec2){particle->previous_x, particle->previous_y},
                      (Vec2){particle->x, particle->y}, alpha);
  Vec2 velocity = {particle->velocity_x, particle->velocity_y};
  bool is_spark = settings->look == PARTICLE_SPARK;
  double angle = is_spark ? atan2(velocity.y, velocity.x) : particle->angle;
  Matrix local = matrix_make(at, angle, (Vec2){1, 1});
  Matrix matrix = matrix_product(space, &local);

  double age = particle->age;
  double size = (settings->size + (settings->end_size - settings->size) * age) * particle->scale;
  Paint fade = {
      .color = settings->color, .end_color = settings->end_color, .gradient = GRADIENT_ACROSS};
  Paint paint = {.color = paint_mix(&fade, age)};
  double half = size / 2;
  if (settings->sheet) {
    draw_picture(renderer, settings->sheet, &matrix, size, age,
                 paint_color(renderer, &paint, 0, 1));
  } else if (settings->look == PARTICLE_GLOW) {
    paint.glow = size; // its faint rim is not seen, so it looks about `size` across
    shapes_box_at(renderer, &matrix, (Vec2){0, 0}, 0, &paint);
  } else {
    double stretch = is_spark ? vec2_length(velocity) * SPARK_SECONDS / 2 : 0;
    double corner = settings->look == PARTICLE_SQUARE ? 0 : half;
    shapes_box_at(renderer, &matrix, (Vec2){half + stretch, half}, corner, &paint);
  }
}

void scene_draw_particles(Renderer *renderer, const Emitter *emitter, const Pose *pose,
                          double alpha) {
  Matrix space = renderer->state.matrix;
  if (emitter->settings.is_relative) {
    Matrix local = matrix_of_pose(pose);
    space = matrix_product(&space, &local);
  }
  Blend outer = canvas_set_blend(renderer, emitter->settings.blend);
  for (size_t i = 0; i < emitter->count; i++) {
    draw_particle(renderer, &emitter->settings, &emitter->particles[i], &space, alpha);
  }
  canvas_set_blend(renderer, outer);
}
