#include "geometry/polygon.h"

#include <string.h>

#include "base/memory.h"

// Positive when a, b, c turn clockwise on screen.
static double turn(Vec2 a, Vec2 b, Vec2 c) {
  return vec2_cross(vec2_sub(b, a), vec2_sub(c, a));
}

static bool same_point(Vec2 a, Vec2 b) {
  return a.x == b.x && a.y == b.y;
}

double polygon_area(const Vec2 *points, uint32_t count) {
  double doubled = 0;
  for (uint32_t i = 1; i + 1 < count; i++) {
    doubled += turn(points[0], points[i], points[i + 1]);
  }
  return doubled / 2;
}

double polygon_perimeter(const Vec2 *points, uint32_t count) {
  double length = 0;
  for (uint32_t i = 0; i < count; i++) {
    length += vec2_distance(points[i], points[(i + 1) % count]);
  }
  return length;
}

bool polygon_contains(const Vec2 *points, uint32_t count, Vec2 point) {
  bool inside = false;
  for (uint32_t i = 0; i < count; i++) {
    Vec2 a = points[i];
    Vec2 b = points[(i + 1) % count];
    if ((a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (b.y > a.y)) {
      inside = !inside;
    }
  }
  return inside;
}

uint32_t polygon_tidy(Vec2 *points, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (kept == 0 || !same_point(points[kept - 1], points[i])) {
      points[kept++] = points[i];
    }
  }
  if (kept > 1 && same_point(points[0], points[kept - 1])) {
    kept--;
  }
  if (polygon_area(points, kept) < 0) {
    for (uint32_t i = 0; i < kept / 2; i++) {
      Vec2 swapped = points[i];
      points[i] = points[kept - 1 - i];
      points[kept - 1 - i] = swapped;
    }
  }
  return kept;
}

static bool edges_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

bool polygon_check(const Vec2 *points, uint32_t count, Error *error) {
  if (count < 3) {
    return error_set(error, "a polygon needs at least 3 different points, not %u", count);
  }
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i + 2; j < count; j++) {
      if (edges_cross(points[i], points[i + 1], points[j], points[(j + 1) % count])) {
        return error_set(error,
                         "the outline crosses itself, between the edges at [%g, %g] and [%g, %g]; "
                         "list the points in order round the edge",
                         points[i].x, points[i].y, points[j].x, points[j].y);
      }
    }
  }
  if (!(polygon_area(points, count) > 0)) {
    return error_set(error, "the points lie on one line; use length for a segment");
  }
  return true;
}

// The corners that ear clipping has not cut off yet.
typedef struct Ring {
  const Vec2 *points;
  uint16_t *indices;
  uint32_t count;
} Ring;

static uint16_t ring_index(const Ring *ring, uint32_t at) {
  return ring->indices[at % ring->count];
}

static Vec2 ring_point(const Ring *ring, uint32_t at) {
  return ring->points[ring_index(ring, at)];
}

static double ring_turn(const Ring *ring, uint32_t at) {
  return turn(ring_point(ring, at), ring_point(ring, at + 1), ring_point(ring, at + 2));
}

// Whether the three corners from here make a triangle that holds no other corner.
static bool is_ear(const Ring *ring, uint32_t at) {
  Vec2 a = ring_point(ring, at);
  Vec2 b = ring_point(ring, at + 1);
  Vec2 c = ring_point(ring, at + 2);
  if (turn(a, b, c) <= 0) {
    return false;
  }
  for (uint32_t i = 0; i < ring->count; i++) {
    Vec2 other = ring->points[ring->indices[i]];
    if (turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
        !same_point(other, a) && !same_point(other, b) && !same_point(other, c)) {
      return false;
    }
  }
  return true;
}

// An outline that touches itself may have no ear. Its flattest corner is then the cheapest to lose.
static uint32_t find_ear(const Ring *ring, uint32_t from) {
  uint32_t flattest = from;
  for (uint32_t at = from; at < from + ring->count; at++) {
    if (is_ear(ring, at)) {
      return at;
    }
    if (fabs(ring_turn(ring, at)) < fabs(ring_turn(ring, flattest))) {
      flattest = at;
    }
  }
  return flattest;
}

uint32_t polygon_triangulate(const Vec2 *points, uint32_t count, uint16_t *triangles) {
  Ring ring = {points, memory_new(count, sizeof *ring.indices), count};
  for (uint32_t i = 0; i < count; i++) {
    ring.indices[i] = (uint16_t)i;
  }
  uint32_t triangle_count = 0;
  uint32_t tip = 0;
  while (ring.count >= 3) {
    uint32_t at = find_ear(&ring, tip);
    if (ring_turn(&ring, at) > 0) {
      for (uint32_t corner = 0; corner < 3; corner++) {
        *triangles++ = ring_index(&ring, at + corner);
      }
      triangle_count++;
    }
    tip = (at + 1) % ring.count;
    ring.count--;
    memmove(ring.indices + tip, ring.indices + tip + 1, (ring.count - tip) * sizeof *ring.indices);
  }
  memory_free(ring.indices);
  return triangle_count;
}

bool polygon_is_convex(const Vec2 *points, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    Vec2 side = vec2_sub(points[(i + 1) % count], points[i]);
    if (vec2_cross(side, vec2_sub(points[(i + 2) % count], points[i])) < 0) {
      return false;
    }
  }
  return true;
}

uint32_t polygon_clip(Vec2 *points, uint32_t count, uint32_t capacity, const Vec2 *window,
                      uint32_t window_count, Vec2 *spare) {
  for (uint32_t edge = 0; edge < window_count && count > 0; edge++) {
    Vec2 along = vec2_sub(window[(edge + 1) % window_count], window[edge]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
      Vec2 from = points[i];
      Vec2 to = points[(i + 1) % count];
      double from_inside = vec2_cross(along, vec2_sub(from, window[edge]));
      double to_inside = vec2_cross(along, vec2_sub(to, window[edge]));
      if (from_inside >= 0 && kept < capacity) {
        spare[kept++] = from;
      }
      if (from_inside * to_inside < 0 && kept < capacity) {
        spare[kept++] = vec2_lerp(from, to, from_inside / (from_inside - to_inside));
      }
    }
    for (count = 0; count < kept; count++) {
      points[count] = spare[count];
    }
  }
  return count;
}
