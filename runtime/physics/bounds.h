// Keeps numbers in the range where the solver, which aborts on NaN, cannot overflow.
#pragma once

#include "physics/physics.h"
#include "world/transform.h"

// NaN becomes the low end.
static inline double clamped(double value, double low, double high) {
  if (value > high) {
    return high;
  }
  return value >= low ? value : low;
}

static inline double bounded(double value, double limit) {
  return isnan(value) ? 0 : clamped(value, -limit, limit);
}

static inline Vec2 vec2_bounded(Vec2 v, double limit) {
  return (Vec2){bounded(v.x, limit), bounded(v.y, limit)};
}

// An object's pose. Nested scales can take the true one past any float.
static inline Pose pose_bounded(Pose pose) {
  pose.position = vec2_bounded(pose.position, PHYSICS_MAX_POSITION);
  pose.angle = bounded(pose.angle, 1e30);
  pose.scale = vec2_bounded(pose.scale, 1e30);
  return pose;
}
