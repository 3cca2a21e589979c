// Arithmetic on boxes.
#pragma once

#include "base/vec.h"

// Holds nothing, and adds nothing to a union.
static const Box EMPTY_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

// The smallest box that holds both. Neither may have a NaN.
static inline Box box_union(Box a, Box b) {
  return (Box){{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
               {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

static inline Box box_grown(Box box, double margin) {
  return (Box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

// Scaled about the origin, by a positive factor.
static inline Box box_scaled(Box box, double factor) {
  return (Box){vec2_scale(box.min, factor), vec2_scale(box.max, factor)};
}

static inline bool box_equal(Box a, Box b) {
  return a.min.x == b.min.x && a.min.y == b.min.y && a.max.x == b.max.x && a.max.y == b.max.y;
}

static inline bool box_contains(Box outer, Box inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
         outer.max.y >= inner.max.y;
}

// Its width plus its height.
static inline double box_girth(Box box) {
  return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

// All that the box covers on its way from one offset to another.
static inline Box box_swept(Box box, Vec2 from, Vec2 to) {
  Box offsets = box_union((Box){from, from}, (Box){to, to});
  return (Box){vec2_add(box.min, offsets.min), vec2_add(box.max, offsets.max)};
}

// How far a point is outside the range from `low` to `high`.
static inline double distance_outside(double value, double low, double high) {
  double beyond = low - value > value - high ? low - value : value - high;
  return beyond > 0 ? beyond : 0;
}

// Infinite for an empty box.
static inline double box_squared_distance(Box box, Vec2 point) {
  Vec2 gap = {distance_outside(point.x, box.min.x, box.max.x),
              distance_outside(point.y, box.min.y, box.max.y)};
  return vec2_dot(gap, gap);
}
