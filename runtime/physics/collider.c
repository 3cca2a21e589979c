#include "physics/collider.h"

#include <chipmunk/chipmunk.h>

#include "geometry/convex.h"
#include "geometry/polygon.h"
#include "physics/bounds.h"

static const double MIN_THICKNESS = 0.0005;
static const double MIN_UNIT_MOMENT = 0.01;

// What a body with no shape turns like: a disc about 30 pixels across.
static const double SHAPELESS_UNIT_MOMENT = 100;

// Slivers are left out: the solver cannot tell their corners apart.
static void add_part(Collider *collider, Vec2 *points, uint32_t count) {
  double thickness = collider->radius;
  if (count > 2) {
    count = polygon_tidy(points, count);
    thickness = count > 2 ? polygon_area(points, count) / polygon_perimeter(points, count) : 0;
  }
  double size = count == 2 ? vec2_distance(points[0], points[1]) : thickness;
  if (!(size >= MIN_THICKNESS)) {
    return;
  }
  collider->thickness = fmin(collider->thickness, thickness);
  LIST_PUSH(collider->parts, (Part){.first = (uint32_t)collider->local.count, .count = count});
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(collider->local, points[i]);
  }
}

static void add_polygon(Collider *collider, const Shape *shape, const Pose *scaling) {
  uint16_t *corners = memory_new(shape->triangle_count, 3 * sizeof *corners);
  uint8_t *sizes = memory_new(shape->triangle_count, sizeof *sizes);
  uint32_t count =
      convex_split(shape->points, shape->triangles, shape->triangle_count, corners, sizes);
  const uint16_t *corner = corners;
  for (uint32_t part = 0; part < count; part++) {
    Vec2 points[CONVEX_MAX_POINTS];
    for (uint32_t i = 0; i < sizes[part]; i++) {
      points[i] = pose_to_world(scaling, shape->points[*corner++]);
    }
    add_part(collider, points, sizes[part]);
  }
  memory_free(sizes);
  memory_free(corners);
}

static void add_quads(Collider *collider, const Shape *shape, const Pose *scaling) {
  Vec2 corners[SHAPE_MAX_POINTS];
  uint32_t count = shape_outline(shape, scaling, corners);
  LIST_RESERVE(collider->local, count);
  for (uint32_t first = 0; first < count; first += 4) {
    add_part(collider, corners + first, 4);
  }
}

static void add_parts(Collider *collider, const Shape *shape, Vec2 scale, double segment_radius) {
  _Static_assert((int)SHAPE_CIRCLE_POINTS <= (int)CONVEX_MAX_POINTS, "an ellipse is one part");
  Pose scaling = {.scale = scale};
  Vec2 points[CONVEX_MAX_POINTS] = {{0, 0}};
  if (shape->kind == SHAPE_POLYGON) {
    add_polygon(collider, shape, &scaling);
  } else if (shape->kind == SHAPE_QUADS) {
    add_quads(collider, shape, &scaling);
  } else if (shape_is_round(shape, &scaling)) {
    collider->radius = shape->half_size.x * fabs(scale.x);
    add_part(collider, points, 1);
  } else {
    collider->radius = shape->kind == SHAPE_SEGMENT ? segment_radius : 0;
    add_part(collider, points, shape_outline(shape, &scaling, points));
  }
}

// Measured from the part's first corner, which keeps the sums accurate far from the origin.
static void weigh_part(const Vec2 *points, uint32_t count, Vec2 *centre, double *unit_moment) {
  cpVect corners[CONVEX_MAX_POINTS];
  for (uint32_t i = 0; i < count; i++) {
    corners[i] = cpv(points[i].x - points[0].x, points[i].y - points[0].y);
  }
  cpVect middle = cpCentroidForPoly((int)count, corners);
  *centre = (Vec2){points[0].x + middle.x, points[0].y + middle.y};
  *unit_moment = cpMomentForPoly(1, (int)count, corners, cpvneg(middle), 0);
}

static void weigh_polygons(Collider *collider) {
  double total = 0;
  for (size_t i = 0; i < collider->parts.count; i++) {
    const Part *part = &collider->parts.items[i];
    const Vec2 *points = collider->local.items + part->first;
    Vec2 centre;
    double moment;
    weigh_part(points, part->count, &centre, &moment);
    double area = polygon_area(points, part->count);
    total += area;
    double share = area / total;
    Vec2 apart = vec2_sub(centre, collider->centre);
    collider->unit_moment = collider->unit_moment * (1 - share) + moment * share +
                            share * (1 - share) * vec2_dot(apart, apart);
    collider->centre = vec2_lerp(collider->centre, centre, share);
  }
}

static void weigh(Collider *collider) {
  if (collider->local.count > 2) {
    weigh_polygons(collider);
  } else if (collider->local.count == 2) {
    Vec2 span = vec2_sub(collider->local.items[1], collider->local.items[0]);
    collider->unit_moment = vec2_dot(span, span) / 12;
  } else if (collider->local.count == 1) {
    collider->unit_moment = collider->radius * collider->radius / 2;
  }
  collider->unit_moment = clamped(collider->unit_moment, MIN_UNIT_MOMENT, 1e15);
  for (size_t i = 0; i < collider->local.count; i++) {
    double reach = vec2_distance(collider->local.items[i], collider->centre) + collider->radius;
    collider->reach = fmax(collider->reach, reach);
  }
}

void collider_build(Collider *collider, const Shape *shape, Vec2 scale, double segment_radius) {
  collider->parts.count = collider->local.count = 0;
  collider->radius = collider->reach = 0;
  collider->centre = (Vec2){0, 0};
  collider->unit_moment = SHAPELESS_UNIT_MOMENT;
  collider->thickness = PHYSICS_MAX_SIZE;
  if (shape->kind != SHAPE_NONE && fabs(shape->half_size.x * scale.x) <= PHYSICS_MAX_SIZE &&
      fabs(shape->half_size.y * scale.y) <= PHYSICS_MAX_SIZE) {
    add_parts(collider, shape, scale, segment_radius);
  }
  weigh(collider);
  LIST_RESERVE(collider->placed, collider->local.count);
}

static void include(Box *box, Vec2 point) {
  box->min.x = point.x < box->min.x ? point.x : box->min.x;
  box->min.y = point.y < box->min.y ? point.y : box->min.y;
  box->max.x = point.x > box->max.x ? point.x : box->max.x;
  box->max.y = point.y > box->max.y ? point.y : box->max.y;
}

void collider_place(Collider *collider, const Pose *pose) {
  const Box nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  Vec2 axis = vec2_rotated((Vec2){1, 0}, collider->local.count > 1 ? pose->angle : 0);
  collider->pose = *pose;
  collider->box = nothing;
  for (size_t i = 0; i < collider->parts.count; i++) {
    Part *part = &collider->parts.items[i];
    Box box = nothing;
    for (uint32_t j = part->first; j < part->first + part->count; j++) {
      Vec2 local = collider->local.items[j];
      Vec2 turned = {local.x * axis.x - local.y * axis.y, local.x * axis.y + local.y * axis.x};
      collider->placed.items[j] = vec2_add(pose->position, turned);
      include(&box, collider->placed.items[j]);
    }
    part->box = box_grown(box, collider->radius);
    include(&collider->box, part->box.min);
    include(&collider->box, part->box.max);
  }
}

void collider_free(Collider *collider) {
  LIST_FREE(collider->parts);
  LIST_FREE(collider->local);
  LIST_FREE(collider->placed);
}

bool collider_near(const Collider *a, const Collider *b, double margin, Meeting *meeting) {
  meeting->impact = (Impact){.gap.distance = INFINITY};
  for (size_t i = 0; i < a->parts.count; i++) {
    Box box = box_grown(a->parts.items[i].box, margin);
    for (size_t j = 0; j < b->parts.count && box_overlaps(box, b->box); j++) {
      if (!box_overlaps(box, b->parts.items[j].box)) {
        continue;
      }
      Meeting found = {.a = collider_part(a, i), .b = collider_part(b, j)};
      found.impact.gap = gap_between(&found.a, &found.b);
      if (found.impact.gap.distance < meeting->impact.gap.distance) {
        *meeting = found;
      }
    }
  }
  return meeting->impact.gap.distance <= margin;
}

static bool cast_part(Meeting *found, const Cast *cast) {
  Vec2 points[CONVEX_MAX_POINTS];
  for (uint32_t i = 0; i < found->a.count; i++) {
    points[i] = vec2_add(found->a.points[i], cast->offset);
  }
  Convex start = {points, found->a.count, found->a.radius};
  if (!gap_cast(&start, cast->motion, &found->b, cast->inset, &found->impact)) {
    return false;
  }
  const Gap *gap = &found->impact.gap;
  return !cast->only_from || (faces_up(gap->normal, *cast->only_from) && gap->distance > -1);
}

bool collider_cast(const Collider *a, const Cast *cast, const Collider *b, Meeting *meeting) {
  meeting->impact.fraction = INFINITY;
  for (size_t i = 0; i < a->parts.count; i++) {
    Box box = box_swept(a->parts.items[i].box, cast->offset, vec2_add(cast->offset, cast->motion));
    for (size_t j = 0; j < b->parts.count && box_overlaps(box, b->box); j++) {
      if (!box_overlaps(box, b->parts.items[j].box)) {
        continue;
      }
      Meeting found = {.a = collider_part(a, i), .b = collider_part(b, j)};
      if (cast_part(&found, cast) && found.impact.fraction < meeting->impact.fraction) {
        *meeting = found;
      }
    }
  }
  return meeting->impact.fraction <= 1;
}
