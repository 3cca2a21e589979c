#include "world/pose.h"

// Under a mirrored parent, a child's angle turns the other way.
static double turning_sense(const Pose *pose) {
  return pose_is_mirrored(pose) ? -1 : 1;
}

// Whether the pose leaves this angle as wide as it was. Most do, and need no trigonometry.
static bool keeps_angle(const Pose *pose, double angle) {
  return angle == 0 || (pose->shear == 0 && fabs(pose->scale.x) == fabs(pose->scale.y));
}

static Vec2 along(double angle) {
  return vec2_rotated((Vec2){1, 0}, angle);
}

// The angle of a direction that is within half a turn of `near`.
static double angle_near(Vec2 direction, double near) {
  Vec2 off = vec2_rotated(direction, -near);
  return off.x == 0 && off.y == 0 ? near : near + atan2(off.y, off.x);
}

// How far from the parent's own angle a child's angle ends up.
static double stretch_angle(const Pose *parent, double angle) {
  double even = turning_sense(parent) * angle;
  if (keeps_angle(parent, angle)) {
    return even;
  }
  Vec2 direction = pose_stretch(parent, along(angle));
  return angle_near(vec2_scale(direction, parent->scale.x < 0 ? -1 : 1), even);
}

static double unstretch_angle(const Pose *parent, double angle) {
  double even = turning_sense(parent) * angle;
  if (keeps_angle(parent, angle) || parent->scale.x == 0 || parent->scale.y == 0) {
    return even;
  }
  Vec2 direction = pose_unstretch(parent, along(angle));
  return angle_near(vec2_scale(direction, parent->scale.x < 0 ? -1 : 1), even);
}

// The parent's scale and shear, as they act along the axes of a child at this angle. Its angle is
// the child's in the world.
static Pose along_child(const Pose *parent, double angle) {
  double turn = stretch_angle(parent, angle);
  Pose seen = {.angle = parent->angle + turn, .scale = parent->scale, .shear = parent->shear};
  if (!keeps_angle(parent, angle)) {
    Vec2 x_axis = along(angle);
    Vec2 y_axis = vec2_rotated(pose_stretch(parent, (Vec2){-x_axis.y, x_axis.x}), -turn);
    seen.scale = (Vec2){vec2_rotated(pose_stretch(parent, x_axis), -turn).x, y_axis.y};
    seen.shear = y_axis.x;
  }
  return seen;
}

void pose_compose(const Pose *parent, const Pose *local, Pose *composed) {
  Pose seen = along_child(parent, local->angle);
  *composed = (Pose){
      .position = pose_to_world(parent, local->position),
      .z = parent->z + local->z,
      .angle = seen.angle,
      .scale = {seen.scale.x * local->scale.x, seen.scale.y * local->scale.y},
      .shear = seen.scale.x * local->shear + seen.shear * local->scale.y,
  };
}

void pose_within(const Pose *parent, const Pose *pose, Pose *local) {
  double angle = unstretch_angle(parent, pose->angle - parent->angle);
  Pose seen = along_child(parent, angle);
  Vec2 y_axis = pose_unstretch(&seen, (Vec2){pose->shear, pose->scale.y});
  *local = (Pose){
      .position = pose_to_local(parent, pose->position),
      .z = pose->z - parent->z,
      .angle = angle,
      .scale = {pose_unstretch(&seen, (Vec2){pose->scale.x, 0}).x, y_axis.y},
      .shear = y_axis.x,
  };
}

// The direction of the pose's x axis, which a negative scale reverses.
static double forward(const Pose *pose) {
  return pose->scale.x < 0 ? pose->angle + M_PI : pose->angle;
}

double pose_angle_to_world(const Pose *pose, double angle) {
  return forward(pose) + stretch_angle(pose, angle);
}

double pose_angle_to_local(const Pose *pose, double angle) {
  return unstretch_angle(pose, angle - forward(pose));
}
