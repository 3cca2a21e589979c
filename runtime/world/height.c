#include "world/height.h"

#include "world/marks.h"
#include "world/shape.h"

void height_set(World *world, uint32_t slot, double height, bool is_solid) {
  if (height > 0 || world->heights[slot].height > 0) {
    world->heights[slot] = (Height){(float)height, is_solid};
    world->has_heights = true;
    world_mark_for(world, slot, MARK_VISUAL | MARK_PICKING);
  }
}

// The greatest y up to `limit` at which the shape's outline crosses this x.
static double nearest_edge(const Shape *shape, const Pose *pose, double x, double limit) {
  Vec2 corners[SHAPE_MAX_POINTS];
  uint32_t count = shape_outline(shape, pose, corners);
  uint32_t size = shape_piece_size(shape);
  double nearest = -INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    Vec2 from = corners[i];
    Vec2 to = corners[i / size * size + (i + 1) % size];
    if ((from.x <= x) != (to.x <= x)) {
      double y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
      nearest = y <= limit ? fmax(nearest, y) : nearest;
    }
  }
  return nearest;
}

double height_seen_at(const World *world, uint32_t slot, double x, double y) {
  Pose pose = world_pose(world, slot);
  double height = world->heights[slot].height;
  double top = pose.z + height;
  if (shape_contains(world, slot, (Vec2){x, y + top})) {
    return top;
  }
  double side = height > 0 ? nearest_edge(&world->shapes[slot], &pose, x, y + top) - y : -INFINITY;
  return side >= pose.z ? side : -INFINITY;
}
