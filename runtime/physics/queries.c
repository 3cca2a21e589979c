#include "physics/queries.h"

#include "geometry/polygon.h"
#include "physics/internal.h"

static bool accepts(const BodyFilter *filter, const Body *body) {
  return (filter->groups & body->settings.group) && body->handle.slot != filter->ignore &&
         (filter->sensors || !body->settings.sensor);
}

// Adds a point, a segment or a convex outline.
static void probe_part(Collider *probe, const Vec2 *points, uint32_t count) {
  LIST_PUSH(probe->parts, (Part){.first = (uint32_t)probe->local.count, .count = count});
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(probe->local, vec2_bounded(points[i], PHYSICS_MAX_POSITION));
  }
}

static void probe_triangles(Collider *probe, const Vec2 *points, uint32_t count) {
  uint16_t *corners = memory_new(count, 3 * sizeof *corners);
  uint32_t triangle_count = polygon_triangulate(points, count, corners);
  for (size_t i = 0; i < triangle_count; i++) {
    Vec2 triangle[] = {points[corners[3 * i]], points[corners[3 * i + 1]],
                       points[corners[3 * i + 2]]};
    probe_part(probe, triangle, 3);
  }
  memory_free(corners);
}

static bool is_box(const Vec2 *points, uint32_t count) {
  return count == 4 && points[0].y == points[1].y && points[1].x == points[2].x &&
         points[2].y == points[3].y && points[3].x == points[0].x;
}

static const Collider *make_probe(Physics *physics, const Vec2 *points, uint32_t count,
                                  double radius) {
  Collider *probe = &physics->probe;
  probe->parts.count = probe->local.count = 0;
  probe->radius = clamped(radius, 0, PHYSICS_MAX_POSITION);
  if (count > 3 && !is_box(points, count)) {
    probe_triangles(probe, points, count);
  } else {
    probe_part(probe, points, count);
  }
  LIST_RESERVE(probe->placed, probe->local.count);
  collider_place(probe, &(Pose){.scale = {1, 1}});
  return probe;
}

// The nearest hit so far.
typedef struct Nearest {
  const Body *body;
  Meeting meeting;
  double distance;
} Nearest;

static void consider(Nearest *nearest, const Body *body, const Meeting *meeting, double distance) {
  if (!nearest->body || distance < nearest->distance ||
      (distance == nearest->distance && body->spawn_number < nearest->body->spawn_number)) {
    *nearest = (Nearest){body, *meeting, distance};
  }
}

static bool describe(const Nearest *nearest, Vec2 direction, BodyHit *hit) {
  if (!nearest->body) {
    return false;
  }
  const Meeting *meeting = &nearest->meeting;
  Vec2 normal = meeting->impact.gap.normal;
  Vec2 offset = vec2_scale(direction, nearest->distance);
  Vec2 point = gap_contact_point(&meeting->a, offset, &meeting->b, normal);
  if (meeting->a.count == 1) {
    point = vec2_sub(vec2_add(meeting->a.points[0], offset), vec2_scale(normal, meeting->a.radius));
  }
  *hit = (BodyHit){nearest->body->handle.slot, point, normal, nearest->distance};
  return true;
}

// The same direction, and no longer than the world is wide.
static Vec2 bounded_motion(double x, double y) {
  const double longest = 4.0 * PHYSICS_MAX_POSITION;
  Vec2 motion = vec2_bounded((Vec2){x, y}, 1e150);
  double length = vec2_length(motion);
  return length > longest ? vec2_scale(motion, longest / length) : motion;
}

bool physics_cast_ray(Physics *physics, const Vec2 *origin, const Vec2 *motion, double radius,
                      const BodyFilter *filter, BodyHit *hit) {
  index_update(physics);
  const Collider *probe = make_probe(physics, origin, 1, radius);
  Cast cast = {.motion = bounded_motion(motion->x, motion->y)};
  if (probe->radius > 0) {
    index_search(physics, box_swept(probe->box, cast.offset, cast.motion), true);
  } else {
    index_search_line(physics, probe->box.min, vec2_add(probe->box.min, cast.motion));
  }
  Nearest nearest = {0};
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = physics->nearby.items[i];
    Meeting meeting;
    if (!accepts(filter, body) ||
        (collider_near(probe, &body->collider, 0, &meeting) && meeting.impact.gap.distance < 0)) {
      continue;
    }
    if (collider_cast(probe, &cast, &body->collider, &meeting)) {
      consider(&nearest, body, &meeting, meeting.impact.fraction * vec2_length(cast.motion));
    }
  }
  return describe(&nearest, vec2_normalized(cast.motion), hit);
}

bool physics_cast_body(Physics *physics, uint32_t slot, double x, double y, BodyHit *hit) {
  index_update(physics);
  const Body *mover = body_at(physics, slot);
  Vec2 motion = bounded_motion(x, y);
  if (!mover || !mover->index) {
    return false;
  }
  // The cast only notices a surface once it is past it by the inset, so it goes that much further.
  Vec2 direction = vec2_normalized(motion);
  Cast cast = {.motion = vec2_add(motion, vec2_scale(direction, 4 * INSET))};
  index_search(physics, box_swept(mover->collider.box, cast.offset, cast.motion), true);
  Nearest nearest = {0};
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = physics->nearby.items[i];
    Meeting meeting;
    if (body_blocks(physics, body, mover) && body_cast(mover, cast, body, &meeting)) {
      const Gap *gap = &meeting.impact.gap;
      double distance = gap->distance / fmax(-vec2_dot(direction, gap->normal), 1e-9);
      distance = fmax(distance, fmin(gap->distance, 0) * 2);
      if (distance <= vec2_length(motion)) {
        consider(&nearest, body, &meeting, distance);
      }
    }
  }
  return describe(&nearest, direction, hit);
}

static uint32_t find(Physics *physics, const Collider *area, const BodyFilter *filter) {
  physics->found.count = 0;
  if (area->parts.count == 0) {
    return 0;
  }
  index_search(physics, area->box, true);
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = physics->nearby.items[i];
    Meeting meeting;
    if (&body->collider != area && accepts(filter, body) &&
        collider_near(area, &body->collider, 0, &meeting)) {
      LIST_PUSH(physics->found, body->handle.slot);
    }
  }
  uint32_t count = (uint32_t)physics->found.count;
  if (count > 1) {
    world_sort_by_spawn(physics->world, physics->found.items, count);
  }
  return count;
}

uint32_t physics_find_in_area(Physics *physics, const Vec2 *points, uint32_t count, double radius,
                              const BodyFilter *filter) {
  index_update(physics);
  return find(physics, make_probe(physics, points, count, radius), filter);
}

uint32_t physics_find_overlapping(Physics *physics, uint32_t slot, const BodyFilter *filter) {
  index_update(physics);
  const Body *body = body_at(physics, slot);
  if (body) {
    return find(physics, &body->collider, filter);
  }
  Pose pose = pose_bounded(world_pose(physics->world, slot));
  collider_build(&physics->probe, &physics->world->shapes[slot], pose.scale, 0);
  collider_place(&physics->probe, &pose);
  return find(physics, &physics->probe, filter);
}

uint32_t physics_found(const Physics *physics, uint32_t index) {
  return physics->found.items[index];
}

void physics_velocity_at(const Physics *physics, uint32_t slot, double x, double y,
                         Vec2 *velocity) {
  const Body *body = body_at(physics, slot);
  *velocity = (Vec2){0, 0};
  if (body && body->proxy && !cpBodyIsSleeping(body->proxy)) {
    *velocity = proxy_velocity_at(body->proxy, vec2_bounded((Vec2){x, y}, PHYSICS_MAX_POSITION));
  }
}
