#include "world/shape.h"

#include "base/memory.h"
#include "geometry/polygon.h"
#include "world/marks.h"

static void replace(World *world, uint32_t slot, Shape shape) {
  Shape *old = &world->shapes[slot];
  if (old->kind != SHAPE_NONE || shape.kind != SHAPE_NONE) {
    memory_free(old->points);
    memory_free(old->triangles);
    shape.revision = ++world->shape_revision;
    *old = shape;
  }
  world_mark(world, slot);
}

void shape_clear(World *world, uint32_t slot) {
  replace(world, slot, (Shape){.kind = SHAPE_NONE});
}

void shape_set_rectangle(World *world, uint32_t slot, double width, double height) {
  replace(world, slot, (Shape){.kind = SHAPE_RECTANGLE, .half_size = {width / 2, height / 2}});
}

void shape_set_circle(World *world, uint32_t slot, double radius) {
  replace(world, slot, (Shape){.kind = SHAPE_CIRCLE, .half_size = {radius, radius}});
}

void shape_set_segment(World *world, uint32_t slot, double length) {
  replace(world, slot, (Shape){.kind = SHAPE_SEGMENT, .half_size = {length / 2, 0}});
}

static Vec2 half_size_of(const Vec2 *points, uint32_t count) {
  Vec2 half = {0, 0};
  for (uint32_t i = 0; i < count; i++) {
    half = (Vec2){fmax(half.x, fabs(points[i].x)), fmax(half.y, fabs(points[i].y))};
  }
  return half;
}

bool shape_set_polygon(World *world, uint32_t slot, const Vec2 *points, uint32_t count,
                       Error *error) {
  if (count > SHAPE_MAX_POINTS) {
    return error_set(error, "a polygon has at most %d points, not %u", SHAPE_MAX_POINTS, count);
  }
  Shape shape = {.kind = SHAPE_POLYGON, .points = memory_copy(points, count * sizeof *points)};
  shape.point_count = polygon_tidy(shape.points, count);
  if (!polygon_check(shape.points, shape.point_count, error)) {
    memory_free(shape.points);
    return false;
  }
  shape.triangles = memory_new(shape.point_count, 3 * sizeof *shape.triangles);
  shape.triangle_count = polygon_triangulate(shape.points, shape.point_count, shape.triangles);
  shape.half_size = half_size_of(shape.points, shape.point_count);
  replace(world, slot, shape);
  return true;
}

bool shape_is_quad(const Vec2 *corners) {
  double area = polygon_area(corners, 4);
  for (int i = 0; i < 4; i++) {
    Vec2 side = vec2_sub(corners[(i + 1) % 4], corners[i]);
    if (vec2_cross(side, vec2_sub(corners[(i + 2) % 4], corners[i])) * area < 0) {
      return false;
    }
  }
  return area != 0;
}

void shape_set_quads(World *world, uint32_t slot, const Vec2 *points, uint32_t count) {
  Shape shape = {.kind = SHAPE_QUADS,
                 .half_size = half_size_of(points, count),
                 .points = memory_copy(points, count * sizeof *points),
                 .point_count = count};
  for (uint32_t i = 0; i < count; i += 4) {
    if (polygon_area(points + i, 4) < 0) {
      shape.points[i + 1] = points[i + 3];
      shape.points[i + 3] = points[i + 1];
    }
  }
  replace(world, slot, shape);
}

bool shape_is_round(const Shape *shape, const Pose *pose) {
  return shape->kind == SHAPE_CIRCLE && fabs(pose->scale.x) == fabs(pose->scale.y) &&
         pose->shear == 0;
}

static uint32_t corner_count(const Shape *shape) {
  switch (shape->kind) {
  case SHAPE_RECTANGLE:
    return 4;
  case SHAPE_CIRCLE:
    return SHAPE_CIRCLE_POINTS;
  case SHAPE_SEGMENT:
    return 2;
  default:
    return shape->point_count;
  }
}

static Vec2 local_corner(const Shape *shape, uint32_t index) {
  static const Vec2 unit_square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  Vec2 half = shape->half_size;
  switch (shape->kind) {
  case SHAPE_POLYGON:
  case SHAPE_QUADS:
    return shape->points[index];
  case SHAPE_CIRCLE:
    return vec2_rotated((Vec2){half.x, 0}, 2 * M_PI * index / SHAPE_CIRCLE_POINTS);
  default: // a segment is the top edge of a rectangle with no height
    return (Vec2){unit_square[index % 4].x * half.x, unit_square[index % 4].y * half.y};
  }
}

uint32_t shape_outline(const Shape *shape, const Pose *pose, Vec2 *corners) {
  uint32_t count = corner_count(shape);
  bool mirrored = count > 2 && pose_is_mirrored(pose);
  for (uint32_t i = 0; i < count; i++) {
    corners[i] = pose_to_world(pose, local_corner(shape, mirrored ? count - 1 - i : i));
  }
  return count;
}

uint32_t shape_piece_size(const Shape *shape) {
  return shape->kind == SHAPE_QUADS ? 4 : corner_count(shape);
}

static bool any_piece_contains(const Shape *shape, Vec2 point) {
  uint32_t size = shape_piece_size(shape);
  for (uint32_t first = 0; first < shape->point_count; first += size) {
    if (polygon_contains(shape->points + first, size, point)) {
      return true;
    }
  }
  return false;
}

bool shape_contains(const World *world, uint32_t slot, Vec2 point) {
  const Shape *shape = &world->shapes[slot];
  if (shape->kind == SHAPE_NONE) {
    return false;
  }
  Pose pose = world_pose(world, slot);
  if (pose.scale.x == 0 || pose.scale.y == 0) {
    return false;
  }
  Vec2 local = pose_to_local(&pose, point);
  switch (shape->kind) {
  case SHAPE_CIRCLE:
    return vec2_length(local) <= shape->half_size.x;
  case SHAPE_SEGMENT:
    return fabs(local.x + local.y * pose.shear / pose.scale.x) <= shape->half_size.x &&
           fabs(local.y * pose.scale.y) <= SHAPE_SEGMENT_REACH;
  case SHAPE_POLYGON:
  case SHAPE_QUADS:
    return any_piece_contains(shape, local);
  default:
    return fabs(local.x) <= shape->half_size.x && fabs(local.y) <= shape->half_size.y;
  }
}
