#include "physics/queries.h"

#include "geometry/polygon.h"
#include "physics/internal.h"

static bool accepts(const BodyFilter *filter, const Body *body) {
  const double level = 0.001; // a float's rounding does not put what stands on a top inside it
  bool is_at_height =
      body->settings.height == 0 ||
      (body->collider.pose.z <= filter->high + level && height_top(body) > filter->low + level);
  return is_at_height && body->handle.slot != filter->ignore &&
         (filter->sensors || !body->settings.sensor);
}

static const Body *nearby_at(const Physics *physics, size_t place) {
  return body_numbered(physics, physics->nearby.items[place]);
}

// Adds a point, a segment, a triangle or a box.
static void probe_part(Outlines *outlines, const Vec2 *points, uint32_t count) {
  Vec2 corners[4];
  for (uint32_t i = 0; i < count; i++) {
    corners[i] = vec2_bounded(points[i], PHYSICS_MAX_POSITION);
  }
  collider_draft_part(outlines, corners, count);
}

static void probe_triangles(Outlines *outlines, const Vec2 *points, uint32_t count) {
  uint16_t *corners = memory_new(count, 3 * sizeof *corners);
  uint32_t triangle_count = polygon_triangulate(points, count, corners);
  for (size_t i = 0; i < triangle_count; i++) {
    Vec2 triangle[] = {points[corners[3 * i]], points[corners[3 * i + 1]],
                       points[corners[3 * i + 2]]};
    probe_part(outlines, triangle, 3);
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
  if (count > 3 && !is_box(points, count)) {
    probe_triangles(&physics->outlines, points, count);
  } else {
    probe_part(&physics->outlines, points, count);
  }
  collider_finish(&physics->outlines, probe, clamped(radius, 0, PHYSICS_MAX_POSITION));
  collider_place(&physics->outlines, probe, &(Pose){.scale = {1, 1}});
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
  *hit = (BodyHit){nearest->body->handle.slot, point, normal, .distance = nearest->distance};
  return true;
}

// The same direction, and no longer than the world is wide.
static Vec2 bounded_motion(double x, double y) {
  const double longest = 4.0 * PHYSICS_MAX_POSITION;
  Vec2 motion = vec2_bounded((Vec2){x, y}, 1e150);
  double length = vec2_length(motion);
  return length > longest ? vec2_scale(motion, longest / length) : motion;
}

typedef struct RayQuery {
  const Physics *physics;
  const Collider *probe;
  const BodyFilter *filter;
  Cast cast;
  Nearest nearest;
} RayQuery;

static bool starts_inside(const RayQuery *query, const Body *body) {
  Meeting meeting;
  return collider_near(&query->physics->outlines, query->probe, &body->collider, 0, &meeting) &&
         meeting.impact.gap.distance < 0;
}

// Returns the fraction of the ray that could still have a nearer hit.
static double cast_at_body(void *context, uint32_t number) {
  RayQuery *query = context;
  const Body *body = body_numbered(query->physics, number);
  Meeting meeting;
  if (accepts(query->filter, body) && !starts_inside(query, body) &&
      collider_cast(&query->physics->outlines, query->probe, &query->cast, &body->collider,
                    &meeting)) {
    double distance = meeting.impact.fraction * vec2_length(query->cast.motion);
    consider(&query->nearest, body, &meeting, distance);
  }
  return query->nearest.body ? query->nearest.meeting.impact.fraction : 1;
}

bool physics_cast_ray(Physics *physics, const Vec2 *origin, const Vec2 *motion, double radius,
                      const BodyFilter *filter, BodyHit *hit) {
  const double slack = 1; // a cast may stop a little short of a surface, and so of its box
  index_update(physics);
  const Collider *probe = make_probe(physics, origin, 1, radius);
  RayQuery query = {physics, probe, filter, .cast.motion = bounded_motion(motion->x, motion->y)};
  TreeRay ray = {.from = vec2_bounded(*origin, PHYSICS_MAX_POSITION),
                 .motion = query.cast.motion,
                 .radius = probe->radius + slack,
                 .limit = 1,
                 .visit = cast_at_body,
                 .context = &query};
  index_cast(physics, &ray, filter->groups);
  return describe(&query.nearest, vec2_normalized(query.cast.motion), hit);
}

bool physics_cast_body(Physics *physics, uint32_t slot, double x, double y, BodyHit *hit) {
  index_update(physics);
  const Body *mover = body_at(physics, slot);
  Vec2 motion = bounded_motion(x, y);
  if (!mover || !mover->leaf) {
    return false;
  }
  // The cast only notices a surface once it is past it by the inset, so it goes that much further.
  Vec2 direction = vec2_normalized(motion);
  Cast cast = {.motion = vec2_add(motion, vec2_scale(direction, 4 * INSET))};
  index_search(physics, box_swept(mover->collider.box, cast.offset, cast.motion),
               mover->settings.hits, true);
  Nearest nearest = {0};
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = nearby_at(physics, i);
    Meeting meeting;
    if (bodies_meet(physics, body, mover) && body_blocks(physics, body, mover) &&
        body_cast(physics, mover, cast, body, &meeting)) {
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

// Whether the ground is a lift that the body stood on after the last step. If a script has moved
// the lift since, the next step will take the body along.
static bool is_aboard(const Physics *physics, const Body *body, const Body *lift) {
  return body->role == ROLE_DYNAMIC && lift->role == ROLE_KINEMATIC &&
         physics->world->teleports[lift->handle.slot] == lift->seen.teleports &&
         body->collider.pose.z == body->pose.z &&
         body->pose.z - lift->pose.z - lift->settings.height <= TOUCHING;
}

bool physics_find_ground(Physics *physics, uint32_t slot, BodyHit *hit) {
  index_update(physics);
  const Body *body = body_at(physics, slot);
  const Body *ground = body && body->leaf ? height_beneath(physics, body) : NULL;
  if (ground) {
    const Pose *pose = &body->collider.pose;
    *hit = (BodyHit){ground->handle.slot, pose->position, .z = height_top(ground)};
    hit->distance = is_aboard(physics, body, ground) ? 0 : pose->z - hit->z;
  }
  return ground != NULL;
}

static uint32_t sort_found(Physics *physics) {
  uint32_t count = (uint32_t)physics->found.count;
  if (count > 1) {
    world_sort_by_spawn(physics->world, physics->found.items, count);
  }
  return count;
}

static uint32_t find(Physics *physics, const Collider *area, const BodyFilter *filter) {
  physics->found.count = 0;
  if (area->part_count == 0) {
    return 0;
  }
  index_search(physics, area->box, filter->groups, true);
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = nearby_at(physics, i);
    Meeting meeting;
    if (&body->collider != area && accepts(filter, body) &&
        collider_near(&physics->outlines, area, &body->collider, 0, &meeting)) {
      LIST_PUSH(physics->found, body->handle.slot);
    }
  }
  return sort_found(physics);
}

static bool reaches(const Outlines *outlines, const Collider *collider, Vec2 centre,
                    double radius) {
  Box box = box_grown((Box){centre, centre}, radius);
  FOR_PARTS_IN_BOX(i, outlines, collider, box) {
    Part part = collider_part(outlines, collider, i);
    int face;
    if (part_gap(&part, centre, &face).distance <= radius) {
      return true;
    }
  }
  return false;
}

uint32_t physics_find_in_circle(Physics *physics, double x, double y, double radius,
                                const BodyFilter *filter) {
  index_update(physics);
  Vec2 centre = vec2_bounded((Vec2){x, y}, PHYSICS_MAX_POSITION);
  radius = clamped(radius, 0, PHYSICS_MAX_POSITION);
  index_search(physics, box_grown((Box){centre, centre}, radius), filter->groups, true);
  physics->found.count = 0;
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *body = nearby_at(physics, i);
    if (accepts(filter, body) && reaches(&physics->outlines, &body->collider, centre, radius)) {
      LIST_PUSH(physics->found, body->handle.slot);
    }
  }
  return sort_found(physics);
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
  collider_build(&physics->outlines, &physics->probe, &physics->world->shapes[slot], &pose, 0);
  collider_place(&physics->outlines, &physics->probe, &pose);
  return find(physics, &physics->probe, filter);
}

uint32_t physics_found(const Physics *physics, uint32_t index) {
  return physics->found.items[index];
}

void physics_velocity_at(const Physics *physics, uint32_t slot, double x, double y,
                         Vec2 *velocity) {
  const Body *body = body_at(physics, slot);
  *velocity = (Vec2){0, 0};
  if (body && body->awake) {
    *velocity = body_velocity_at(body, vec2_bounded((Vec2){x, y}, PHYSICS_MAX_POSITION));
  }
}
