// The shape component: a halo, a fill and an outline. The object's scale changes the geometry,
// while corners, outlines and halos keep their width.
#include "render/coverage.h"
#include "render/scene_looks.h"

static const float HALO_STRENGTH = 0.5F;

static Paint fill_paint(const ShapeLook *look) {
  return (Paint){.color = look->color,
                 .end_color = look->gradient,
                 .gradient = look->has_gradient ? GRADIENT_DOWN : GRADIENT_NONE};
}

static Paint outline_paint(const ShapeLook *look) {
  return (Paint){.color = look->outline, .stroke = look->outline_width};
}

static Paint halo_paint(const ShapeLook *look) {
  Color color = look->color.a > 0 ? look->color : look->outline;
  color.a *= HALO_STRENGTH;
  return (Paint){.color = color, .is_additive = true, .glow = look->glow};
}

static bool has_fill(const ShapeLook *look) {
  return look->color.a > 0 || look->has_gradient;
}

static bool has_outline(const ShapeLook *look) {
  return look->outline.a > 0 && look->outline_width > 0;
}

static void draw_box(Renderer *renderer, const ShapeLook *look, const Matrix *matrix, Vec2 half,
                     double corner) {
  if (look->glow > 0) {
    Paint halo = halo_paint(look);
    shapes_box_at(renderer, matrix, half, corner, &halo);
  }
  if (has_fill(look)) {
    Paint fill = fill_paint(look);
    shapes_box_at(renderer, matrix, half, corner, &fill);
  }
  if (has_outline(look)) {
    Paint outline = outline_paint(look);
    shapes_box_at(renderer, matrix, half, corner, &outline);
  }
}

static void draw_piece(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                       const Vec2 *points, uint32_t count) {
  if (look->glow > 0) {
    Paint halo = halo_paint(look);
    shapes_halo(renderer, points, count, &halo);
  }
  Paint fill = fill_paint(look);
  if (has_fill(look) && shape->kind == SHAPE_POLYGON) {
    shapes_mesh(renderer, points, count, shape->triangles, shape->triangle_count, &fill);
  } else if (has_fill(look)) {
    shapes_polygon(renderer, points, count, &fill);
  }
  if (has_outline(look)) {
    Paint outline = outline_paint(look);
    Pen pen = {look->outline_width, look->outline_width, .is_closed = true};
    shapes_path(renderer, points, count, &pen, &outline);
  }
}

// A polygon, quads, or a circle that an uneven scale has made an ellipse.
static void draw_outlined(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                          const Pose *pose) {
  enum {
    ELLIPSE_POINTS = 96
  };
  Vec2 points[SHAPE_MAX_POINTS];
  bool is_ellipse = shape->kind == SHAPE_CIRCLE;
  uint32_t count = is_ellipse ? ELLIPSE_POINTS : shape->point_count;
  for (uint32_t i = 0; i < count; i++) {
    Vec2 point = is_ellipse ? vec2_rotated((Vec2){shape->half_size.x, 0}, 2 * M_PI * i / count)
                            : shape->points[i];
    points[i] = pose_stretch(pose, point);
  }
  uint32_t size = is_ellipse ? count : shape_piece_size(shape);
  for (uint32_t first = 0; first < count; first += size) {
    draw_piece(renderer, shape, look, points + first, size);
  }
}

void scene_draw_shape(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                      const Pose *pose) {
  Matrix outer = renderer->state.matrix;
  Vec2 half = pose_stretch_box(pose, shape->half_size);
  double extent = half.x + half.y + look->glow + look->thickness + 3 * look->outline_width;
  Vec2 reach = {extent * (fabs(outer.x_axis.x) + fabs(outer.y_axis.x)) + 1,
                extent * (fabs(outer.x_axis.y) + fabs(outer.y_axis.y)) + 1};
  if (!canvas_reaches(renderer, matrix_point(&outer, pose->position), reach)) {
    return;
  }
  Matrix local = matrix_make(pose->position, pose->angle, (Vec2){1, 1});
  Matrix matrix = matrix_product(&outer, &local);
  if (!renderer->is_smooth && pose->angle == 0 &&
      (shape->kind == SHAPE_RECTANGLE || shape->kind == SHAPE_CIRCLE)) {
    // Among pixel art, an odd size must not leave the edges between pixels.
    Vec2 corner = matrix_point(&matrix, vec2_scale(half, -1));
    matrix.origin = vec2_add(matrix.origin, vec2_sub(snap_point(corner), corner));
  }
  Blend outer_blend = canvas_set_blend(renderer, look->blend);
  if (shape->kind == SHAPE_RECTANGLE) {
    if (pose->shear != 0 && pose->scale.y != 0) {
      double slant = pose->shear / pose->scale.y;
      matrix.y_axis = vec2_add(matrix.y_axis, vec2_scale(matrix.x_axis, slant));
      half.x = fabs(shape->half_size.x * pose->scale.x);
    }
    draw_box(renderer, look, &matrix, half, look->corner_radius);
  } else if (shape->kind == SHAPE_SEGMENT) {
    draw_box(renderer, look, &matrix, (Vec2){half.x, look->thickness / 2}, look->corner_radius);
  } else if (shape_is_round(shape, pose)) {
    draw_box(renderer, look, &matrix, (Vec2){half.x, half.x}, half.x);
  } else if (shape->kind != SHAPE_NONE) {
    renderer->state.matrix = matrix;
    draw_outlined(renderer, shape, look, pose);
    renderer->state.matrix = outer;
  }
  canvas_set_blend(renderer, outer_blend);
}
