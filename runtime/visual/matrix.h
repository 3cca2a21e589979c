// Affine transforms of the plane.
#pragma once

#include "base/vec.h"
#include "world/pose.h"

// A point (x, y) goes to origin + x * x_axis + y * y_axis.
typedef struct Matrix {
  Vec2 x_axis, y_axis, origin;
} Matrix;

// The unit vector along an angle, good to 1e-7: enough for drawing, at a quarter of libm's cost.
// The series give the sine and cosine of a quarter of the angle, which is then doubled twice.
static inline Vec2 matrix_turn(double angle) {
  if (angle == 0 || !(fabs(angle) < 1e6)) {
    return vec2_rotated((Vec2){1, 0}, angle);
  }
  double turns = angle * (0.5 / M_PI);
  double x = (turns - (int)(turns + copysign(0.5, turns))) * (M_PI / 2);
  double q = x * x;
  double sine = x * (1 + q * (-1.0 / 6 + q * (1.0 / 120 + q * (-1.0 / 5040 + q * (1.0 / 362880)))));
  double cosine =
      1 + q * (-0.5 + q * (1.0 / 24 + q * (-1.0 / 720 + q * (1.0 / 40320 - q * (1.0 / 3628800)))));
  Vec2 half = {1 - 2 * sine * sine, 2 * sine * cosine};
  return (Vec2){1 - 2 * half.y * half.y, 2 * half.x * half.y};
}

// Scales, turns and then moves.
static inline Matrix matrix_make(Vec2 position, double angle, Vec2 scale) {
  Vec2 turn = matrix_turn(angle);
  return (Matrix){vec2_scale(turn, scale.x), {-turn.y * scale.y, turn.x * scale.y}, position};
}

// Leaves out its z. `turn` is the matrix_turn of its angle.
static inline Matrix matrix_of_turned_pose(const Pose *pose, Vec2 turn) {
  Vec2 y_axis = {turn.x * pose->shear - turn.y * pose->scale.y,
                 turn.y * pose->shear + turn.x * pose->scale.y};
  return (Matrix){vec2_scale(turn, pose->scale.x), y_axis, pose->position};
}

static inline Matrix matrix_of_pose(const Pose *pose) {
  return matrix_of_turned_pose(pose, matrix_turn(pose->angle));
}

static inline Vec2 matrix_direction(const Matrix *matrix, Vec2 v) {
  return vec2_add(vec2_scale(matrix->x_axis, v.x), vec2_scale(matrix->y_axis, v.y));
}

static inline Vec2 matrix_point(const Matrix *matrix, Vec2 point) {
  return vec2_add(matrix->origin, matrix_direction(matrix, point));
}

// The transform that applies inner and then outer.
static inline Matrix matrix_product(const Matrix *outer, const Matrix *inner) {
  return (Matrix){matrix_direction(outer, inner->x_axis), matrix_direction(outer, inner->y_axis),
                  matrix_point(outer, inner->origin)};
}

// How many times longer things become, on average.
static inline double matrix_scale(const Matrix *matrix) {
  return sqrt(fabs(vec2_cross(matrix->x_axis, matrix->y_axis)));
}

// A matrix that flattens the plane has no inverse, and gives one that maps everything to zero.
static inline Matrix matrix_inverse(const Matrix *matrix) {
  double area = vec2_cross(matrix->x_axis, matrix->y_axis);
  double factor = area != 0 ? 1 / area : 0;
  Matrix inverse = {{matrix->y_axis.y * factor, -matrix->x_axis.y * factor},
                    {-matrix->y_axis.x * factor, matrix->x_axis.x * factor},
                    {0, 0}};
  inverse.origin = vec2_scale(matrix_direction(&inverse, matrix->origin), -1);
  return inverse;
}

// The smallest upright box round the transformed box.
static inline Box matrix_box(const Matrix *matrix, Box box) {
  Vec2 centre = matrix_point(matrix, vec2_lerp(box.min, box.max, 0.5));
  Vec2 half = vec2_scale(vec2_sub(box.max, box.min), 0.5);
  Vec2 reach = {fabs(matrix->x_axis.x * half.x) + fabs(matrix->y_axis.x * half.y),
                fabs(matrix->x_axis.y * half.x) + fabs(matrix->y_axis.y * half.y)};
  return (Box){vec2_sub(centre, reach), vec2_add(centre, reach)};
}
