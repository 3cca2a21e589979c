// Keeps numbers in the range where the simulation cannot overflow, and small sums on vectors.
#pragma once

#include "geometry/box.h"
#include "geometry/extremes.h"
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
  pose.z = bounded(pose.z, PHYSICS_MAX_POSITION);
  pose.angle = bounded(pose.angle, 1e30);
  pose.scale = vec2_bounded(pose.scale, 1e30);
  pose.shear = bounded(pose.shear, 1e30);
  return pose;
}

static inline bool vec2_same(Vec2 a, Vec2 b) {
  return a.x == b.x && a.y == b.y;
}

static inline bool vec2_is_zero(Vec2 v) {
  return v.x == 0 && v.y == 0;
}

static inline Vec2 vec2_negated(Vec2 v) {
  return (Vec2){-v.x, -v.y};
}

// A quarter turn clockwise on screen. It takes a face's normal to the way that the face runs.
static inline Vec2 vec2_across(Vec2 v) {
  return (Vec2){-v.y, v.x};
}

// Turned by the angle of a unit vector.
static inline Vec2 vec2_turned(Vec2 v, Vec2 axis) {
  return (Vec2){v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

static inline Vec2 vec2_moved(Vec2 from, Vec2 direction, double distance) {
  return (Vec2){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline bool same_place(const Pose *a, const Pose *b) {
  return vec2_same(a->position, b->position) && a->angle == b->angle && a->z == b->z;
}
