// Transforms of the plane, with a height, in a form that keeps a running angle.
#pragma once

#include "base/vec.h"

// A point is scaled, sheared, turned and then moved. The scale's x has the sign of the product of
// those that it was composed from, so a mirror image is a negative scale and not a half turn.
typedef struct Pose {
  Vec2 position;
  double z;
  double angle;
  Vec2 scale;
  double shear; // added to x for each unit of y. Only a turned child of a stretched parent has any
} Pose;

// Writes the pose that applies `local` and then `parent`: the product of their matrices.
void pose_compose(const Pose *parent, const Pose *local, Pose *composed);

// The inverse: writes what composes with `parent` to give `pose`.
void pose_within(const Pose *parent, const Pose *pose, Pose *local);

// The direction in the world of a direction in the pose's space, and back. Whole turns are kept.
double pose_angle_to_world(const Pose *pose, double angle);
double pose_angle_to_local(const Pose *pose, double angle);

static inline bool pose_is_mirrored(const Pose *pose) {
  return (pose->scale.x < 0) != (pose->scale.y < 0);
}

// Scales and shears, but does not turn or move.
static inline Vec2 pose_stretch(const Pose *pose, Vec2 local) {
  return (Vec2){local.x * pose->scale.x + local.y * pose->shear, local.y * pose->scale.y};
}

// Along an axis with zero scale, every point maps to 0.
static inline Vec2 pose_unstretch(const Pose *pose, Vec2 point) {
  double y = pose->scale.y != 0 ? point.y / pose->scale.y : 0;
  return (Vec2){pose->scale.x != 0 ? (point.x - y * pose->shear) / pose->scale.x : 0, y};
}

// Half the size of the box round a stretched box.
static inline Vec2 pose_stretch_box(const Pose *pose, Vec2 half) {
  return (Vec2){fabs(half.x * pose->scale.x) + fabs(half.y * pose->shear),
                fabs(half.y * pose->scale.y)};
}

static inline Vec2 pose_to_world(const Pose *pose, Vec2 local) {
  return vec2_add(pose->position, vec2_rotated(pose_stretch(pose, local), pose->angle));
}

static inline Vec2 pose_to_local(const Pose *pose, Vec2 point) {
  return pose_unstretch(pose, vec2_rotated(vec2_sub(point, pose->position), -pose->angle));
}
