#include "visual/prisms.h"

#include "world/shape.h"

void prisms_clear(Prisms *prisms) {
  prisms->list.count = prisms->points.count = 0;
}

void prisms_free(Prisms *prisms) {
  LIST_FREE(prisms->list);
  LIST_FREE(prisms->points);
}

Prism *prisms_add(Prisms *prisms, const World *world, uint32_t slot, double alpha) {
  const Shape *shape = &world->shapes[slot];
  Pose pose = world_pose_between(world, slot, alpha);
  LIST_RESERVE(prisms->points, prisms->points.count + SHAPE_MAX_POINTS);
  Vec2 *points = prisms->points.items + prisms->points.count;
  Prism prism = {.slot = slot,
                 .bottom = pose.z,
                 .top = pose.z + world->heights[slot].height,
                 .first = (uint32_t)prisms->points.count,
                 .count = shape_outline(shape, &pose, points),
                 .piece_size = shape_piece_size(shape)};
  prisms->points.count += prism.count;
  Vec2 start = prism.count > 0 ? points[0] : pose.position;
  prism.plan = (Box){start, start};
  for (uint32_t i = 1; i < prism.count; i++) {
    prism.plan = box_including(prism.plan, points[i]);
  }
  LIST_PUSH(prisms->list, prism);
  return &prisms->list.items[prisms->list.count - 1];
}

// The middle of the prism's depth at this x. One that the line crosses several times, such as a
// bent wall, gives that of the stretch that is nearest to `near`.
static double depth_at(const Prisms *prisms, const Prism *prism, double x, double near) {
  const Vec2 *points = prisms->points.items + prism->first;
  double far_edge = INFINITY;
  double near_edge = INFINITY;
  for (uint32_t i = 0; i < prism->count; i++) {
    Vec2 from = points[i];
    Vec2 to = points[i / prism->piece_size * prism->piece_size + (i + 1) % prism->piece_size];
    if ((from.x <= x) != (to.x <= x)) {
      double y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
      double *edge = to.x > from.x ? &far_edge : &near_edge;
      *edge = fabs(y - near) < fabs(*edge - near) ? y : *edge;
    }
  }
  if (isinf(far_edge) || isinf(near_edge)) {
    return (prism->plan.min.y + prism->plan.max.y) / 2;
  }
  if (far_edge > near_edge) { // of two stretches, with `near` between them
    return far_edge - near < near - near_edge ? far_edge : near_edge;
  }
  return (far_edge + near_edge) / 2;
}

static double depth_of(const Prism *prism) {
  return prism->plan.max.y - prism->plan.min.y;
}

bool prism_is_behind(const Prisms *prisms, const Prism *first, const Prism *second) {
  double x =
      (fmax(first->plan.min.x, second->plan.min.x) + fmin(first->plan.max.x, second->plan.max.x)) /
      2;
  const Prism *small = depth_of(first) < depth_of(second) ? first : second;
  const Prism *large = small == first ? second : first;
  double small_depth = depth_at(prisms, small, x, (small->plan.min.y + small->plan.max.y) / 2);
  return (small_depth < depth_at(prisms, large, x, small_depth)) == (small == first);
}
