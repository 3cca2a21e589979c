// Small value types and their arithmetic. Lengths are pixels and angles radians; y runs down.
#pragma once

#include <math.h>
#include <stdbool.h>

// A point or direction in the plane. Geometry is computed in doubles.
typedef struct Vec2 {
  double x, y;
} Vec2;

// A position, velocity or scale as the object store keeps it.
typedef struct Float3 {
  float x, y, z;
} Float3;

// Straight (not premultiplied) sRGB channels in 0..1.
typedef struct Color {
  float r, g, b, a;
} Color;

// An axis-aligned box; both edges belong to it.
typedef struct Box {
  Vec2 min, max;
} Box;

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
  return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
  return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, double factor) {
  return (Vec2){v.x * factor, v.y * factor};
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}

// Positive when b lies clockwise of a on screen.
static inline double vec2_cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 v) {
  return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
  return vec2_length(vec2_sub(a, b));
}

// Zero stays zero.
static inline Vec2 vec2_normalized(Vec2 v) {
  double length = vec2_length(v);
  return length > 0 ? (Vec2){v.x / length, v.y / length} : v;
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double t) {
  return vec2_add(a, vec2_scale(vec2_sub(b, a), t));
}

static inline Vec2 vec2_rotated(Vec2 v, double angle) {
  if (angle == 0) {
    return v;
  }
  double c = cos(angle);
  double s = sin(angle);
  return (Vec2){v.x * c - v.y * s, v.x * s + v.y * c};
}

static inline bool box_overlaps(Box a, Box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// The smallest box that holds both the box and the point.
static inline Box box_including(Box box, Vec2 point) {
  return (Box){{fmin(box.min.x, point.x), fmin(box.min.y, point.y)},
               {fmax(box.max.x, point.x), fmax(box.max.y, point.y)}};
}
