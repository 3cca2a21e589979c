// A world with navigation, and short ways to furnish and cross it.
#pragma once

#include "nav/nav.h"
#include "unit.h"
#include "world/marks.h"
#include "world/shape.h"

typedef struct Yard {
  World *world;
  Nav *nav;
  uint32_t point_count; // of the last path
} Yard;

static inline Yard yard_create(void) {
  World *world = world_create(1024);
  return (Yard){world, nav_create(world), 0};
}

static inline void yard_destroy(Yard *yard) {
  nav_destroy(yard->nav);
  world_destroy(yard->world);
}

static inline void yard_move(Yard *yard, uint32_t slot, Vec2 position, double angle) {
  world_place(yard->world, slot, position, angle);
  world_mark(yard->world, slot);
}

// An object with no shape yet.
static inline uint32_t yard_add(Yard *yard, NavRole role, Vec2 position) {
  uint32_t slot = world_spawn(yard->world);
  yard_move(yard, slot, position, 0);
  nav_set_role(yard->nav, slot, role, true);
  return slot;
}

static inline uint32_t yard_add_box(Yard *yard, NavRole role, double left, double top, double width,
                                    double height) {
  uint32_t slot = yard_add(yard, role, (Vec2){left + width / 2, top + height / 2});
  shape_set_rectangle(yard->world, slot, width, height);
  return slot;
}

static inline uint32_t yard_add_polygon(Yard *yard, NavRole role, const Vec2 *points,
                                        uint32_t count) {
  uint32_t slot = yard_add(yard, role, (Vec2){0, 0});
  Error error;
  assert_true(shape_set_polygon(yard->world, slot, points, count, &error));
  return slot;
}

static inline void yard_prepare(Yard *yard, double radius) {
  Error error;
  if (!nav_prepare(yard->nav, radius, 0, INFINITY, &error)) {
    fail_msg("%s", error.message);
  }
}

// The shortest path's length, or -1 if there is none.
static inline double yard_walk(Yard *yard, Vec2 from, Vec2 to, double radius) {
  yard_prepare(yard, radius);
  yard->point_count = nav_path(yard->nav, from.x, from.y, to.x, to.y);
  double length = 0;
  for (uint32_t i = 1; i < yard->point_count; i++) {
    length += vec2_distance(nav_points(yard->nav)[i - 1], nav_points(yard->nav)[i]);
  }
  return yard->point_count > 0 ? length : -1;
}
