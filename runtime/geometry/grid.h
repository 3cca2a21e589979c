// Points with whole coordinates, on which geometric questions have exact answers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// No coordinate is further from zero than this, which keeps every product here in range.
enum {
  GRID_LIMIT = 1 << 28,
};

// A point or a direction.
typedef struct GridPoint {
  int32_t x, y;
} GridPoint;

static inline bool grid_equal(GridPoint a, GridPoint b) {
  return a.x == b.x && a.y == b.y;
}

// Orders points by x, and then by y: negative when a comes first.
static inline int grid_compare(GridPoint a, GridPoint b) {
  return a.x != b.x ? a.x - b.x : a.y - b.y;
}

static inline GridPoint grid_sub(GridPoint a, GridPoint b) {
  return (GridPoint){a.x - b.x, a.y - b.y};
}

static inline int64_t grid_dot(GridPoint a, GridPoint b) {
  return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

// Positive when b lies clockwise of a on screen.
static inline int64_t grid_cross(GridPoint a, GridPoint b) {
  return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

// Twice the triangle's area: positive when a, b, c run clockwise on screen, 0 when in line.
static inline int64_t grid_turn(GridPoint a, GridPoint b, GridPoint c) {
  return grid_cross(grid_sub(b, a), grid_sub(c, a));
}

// Whether d is strictly inside the circle through the clockwise triangle a, b, c.
static inline bool grid_in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  a = grid_sub(a, d);
  b = grid_sub(b, d);
  c = grid_sub(c, d);
  __int128 sum = (__int128)grid_dot(a, a) * grid_cross(b, c);
  sum += (__int128)grid_dot(b, b) * grid_cross(c, a);
  sum += (__int128)grid_dot(c, c) * grid_cross(a, b);
  return sum > 0;
}
