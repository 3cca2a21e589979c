// A collider's block holds four arrays with an item for each point: the points and their normals in
// world space, and then both as they are before being turned and moved. One with several parts
// goes on with a PartRange for each, and a box round each run of those.
#include "physics/collider.h"

#include "geometry/box.h"
#include "geometry/convex.h"
#include "geometry/polygon.h"

static const double MIN_THICKNESS = 0.0005;
static const double MIN_UNIT_MOMENT = 0.01;

// What a body with no shape turns like: a disc about 30 pixels across.
static const double SHAPELESS_UNIT_MOMENT = 100;

static Box *run_boxes(const Outlines *outlines, const Collider *collider) {
  return (Box *)(collider_ranges(outlines, collider) + collider->part_count);
}

// Its block has two to the power of this many cells.
static uint32_t block_size(const Collider *collider) {
  size_t bytes = 4 * sizeof(Vec2) * collider->point_count;
  if (collider->part_count > 1) {
    bytes += collider->part_count * sizeof(PartRange) +
             (collider->part_count / PARTS_IN_A_RUN + 1) * sizeof(Box);
  }
  uint32_t size = 0;
  while (sizeof(Vec2) << size < bytes) {
    size++;
  }
  return size;
}

static uint32_t take_block(Outlines *outlines, uint32_t size) {
  IndexList *vacant = &outlines->vacant[size];
  if (vacant->count > 0) {
    return vacant->items[--vacant->count];
  }
  size_t block = outlines->cells.count;
  outlines->cells.count += (size_t)1 << size;
  LIST_RESERVE(outlines->cells, outlines->cells.count);
  memset(outlines->cells.items + block, 0, sizeof(Vec2) << size);
  return (uint32_t)block;
}

void collider_release(Outlines *outlines, Collider *collider) {
  if (collider->part_count > 0) {
    uint32_t size = block_size(collider);
    LIST_PUSH(outlines->vacant[size], collider->block);
  }
  collider->part_count = collider->point_count = 0;
}

void collider_draft_part(Outlines *outlines, const Vec2 *points, uint32_t count) {
  LIST_PUSH(outlines->draft_sizes, count);
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(outlines->draft_points, points[i]);
  }
}

static void find_normals(const Vec2 *points, uint32_t count, Vec2 *normals) {
  for (uint32_t i = 0; i < count; i++) {
    Vec2 face = vec2_normalized(vec2_sub(points[i + 1 < count ? i + 1 : 0], points[i]));
    normals[i] = (Vec2){face.y, -face.x};
  }
}

void collider_finish(Outlines *outlines, Collider *collider, double radius) {
  collider_release(outlines, collider);
  size_t total = outlines->draft_points.count;
  collider->radius = radius;
  collider->part_count = (uint32_t)outlines->draft_sizes.count;
  collider->point_count = (uint32_t)total;
  collider->axis = (Vec2){1, 0};
  collider->axis_angle = 0;
  outlines->draft_points.count = outlines->draft_sizes.count = 0;
  if (total == 0) {
    return;
  }
  collider->block = take_block(outlines, block_size(collider));
  Vec2 *local = outlines->cells.items + collider->block + 2 * total;
  memcpy(local, outlines->draft_points.items, total * sizeof *local);
  for (uint32_t i = 0, first = 0; i < collider->part_count; i++) {
    uint32_t count = outlines->draft_sizes.items[i];
    find_normals(local + first, count, local + total + first);
    if (collider->part_count > 1) {
      collider_ranges(outlines, collider)[i] = (PartRange){.first = first, .count = count};
    }
    first += count;
  }
}

// Slivers are left out: the solver cannot tell their corners apart.
static void add_part(Outlines *outlines, Collider *collider, Vec2 *points, uint32_t count) {
  double thickness = collider->radius;
  if (count > 2) {
    count = polygon_tidy(points, count);
    thickness = count > 2 ? polygon_area(points, count) / polygon_perimeter(points, count) : 0;
  }
  double size = count == 2 ? vec2_distance(points[0], points[1]) : thickness;
  if (size >= MIN_THICKNESS) {
    collider->thickness = lesser(collider->thickness, thickness);
    collider_draft_part(outlines, points, count);
  }
}

static void add_polygon(Outlines *outlines, Collider *collider, const Shape *shape,
                        const Pose *scaling) {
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
    add_part(outlines, collider, points, sizes[part]);
  }
  memory_free(sizes);
  memory_free(corners);
}

static void add_quads(Outlines *outlines, Collider *collider, const Shape *shape,
                      const Pose *scaling) {
  Vec2 corners[SHAPE_MAX_POINTS];
  uint32_t count = shape_outline(shape, scaling, corners);
  for (uint32_t first = 0; first < count; first += 4) {
    add_part(outlines, collider, corners + first, 4);
  }
}

static void add_parts(Outlines *outlines, Collider *collider, const Shape *shape, const Pose *pose,
                      double segment_radius) {
  _Static_assert((int)SHAPE_CIRCLE_POINTS <= (int)CONVEX_MAX_POINTS, "an ellipse is one part");
  Pose scaling = {.scale = pose->scale, .shear = pose->shear};
  Vec2 points[CONVEX_MAX_POINTS];
  if (shape->kind == SHAPE_POLYGON) {
    add_polygon(outlines, collider, shape, &scaling);
  } else if (shape->kind == SHAPE_QUADS) {
    add_quads(outlines, collider, shape, &scaling);
  } else if (shape_is_round(shape, &scaling)) {
    collider->radius = shape->half_size.x * fabs(pose->scale.x);
    points[0] = (Vec2){0, 0};
    add_part(outlines, collider, points, 1);
  } else {
    collider->radius = shape->kind == SHAPE_SEGMENT ? segment_radius : 0;
    add_part(outlines, collider, points, shape_outline(shape, &scaling, points));
  }
}

// A fan of triangles from the part's first corner, which keeps the sums accurate far from the
// origin.
static void weigh_part(const Vec2 *points, uint32_t count, Vec2 *centre, double *unit_moment) {
  double total = 0;
  double moment = 0;
  Vec2 sum = {0, 0};
  for (uint32_t i = 1; i + 1 < count; i++) {
    Vec2 a = vec2_sub(points[i], points[0]);
    Vec2 b = vec2_sub(points[i + 1], points[0]);
    double weight = vec2_cross(a, b);
    total += weight;
    sum = vec2_moved(sum, vec2_add(a, b), weight);
    moment += weight * (vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b));
  }
  Vec2 middle = {sum.x / (3 * total), sum.y / (3 * total)};
  *centre = vec2_add(points[0], middle);
  *unit_moment = moment / (6 * total) - vec2_dot(middle, middle);
}

static void weigh_polygons(const Outlines *outlines, Collider *collider) {
  double total = 0;
  const Vec2 *points = outlines->draft_points.items;
  for (size_t i = 0; i < outlines->draft_sizes.count; i++) {
    uint32_t count = outlines->draft_sizes.items[i];
    Vec2 centre;
    double moment;
    weigh_part(points, count, &centre, &moment);
    double area = polygon_area(points, count);
    total += area;
    double share = area / total;
    Vec2 apart = vec2_sub(centre, collider->centre);
    collider->unit_moment = collider->unit_moment * (1 - share) + moment * share +
                            share * (1 - share) * vec2_dot(apart, apart);
    collider->centre = vec2_lerp(collider->centre, centre, share);
    points += count;
  }
}

static void weigh(const Outlines *outlines, Collider *collider) {
  const Vec2 *points = outlines->draft_points.items;
  size_t count = outlines->draft_points.count;
  if (count > 2) {
    weigh_polygons(outlines, collider);
  } else if (count == 2) {
    Vec2 span = vec2_sub(points[1], points[0]);
    collider->unit_moment = vec2_dot(span, span) / 12;
  } else if (count == 1) {
    collider->unit_moment = collider->radius * collider->radius / 2;
  }
  collider->unit_moment = clamped(collider->unit_moment, MIN_UNIT_MOMENT, 1e15);
  for (size_t i = 0; i < count; i++) {
    double reach = vec2_distance(points[i], collider->centre) + collider->radius;
    collider->reach = greater(collider->reach, reach);
  }
}

void collider_build(Outlines *outlines, Collider *collider, const Shape *shape, const Pose *pose,
                    double segment_radius) {
  collider->radius = collider->reach = 0;
  collider->centre = (Vec2){0, 0};
  collider->unit_moment = SHAPELESS_UNIT_MOMENT;
  collider->thickness = PHYSICS_MAX_SIZE;
  Vec2 half = pose_stretch_box(pose, shape->half_size);
  if (shape->kind != SHAPE_NONE && half.x <= PHYSICS_MAX_SIZE && half.y <= PHYSICS_MAX_SIZE) {
    add_parts(outlines, collider, shape, pose, segment_radius);
  }
  weigh(outlines, collider);
  collider_finish(outlines, collider, collider->radius);
}

// A circle looks the same at every angle.
static Vec2 axis_at(Collider *collider, double angle) {
  if (angle != collider->axis_angle && collider->point_count > 1) {
    collider->axis = (Vec2){cos(angle), sin(angle)};
    collider->axis_angle = angle;
  }
  return collider->axis;
}

Vec2 collider_arm(Collider *collider, double angle) {
  return vec2_turned(collider->centre, axis_at(collider, angle));
}

static Box box_round(const Vec2 *points, uint32_t count, double radius) {
  Box box = EMPTY_BOX;
  for (uint32_t i = 0; i < count; i++) {
    box = box_union(box, (Box){points[i], points[i]});
  }
  return box_grown(box, radius);
}

static void enclose_parts(const Outlines *outlines, const Collider *collider, const Vec2 *points) {
  PartRange *ranges = collider_ranges(outlines, collider);
  Box *runs = run_boxes(outlines, collider);
  for (uint32_t i = 0; i < collider->part_count; i++) {
    ranges[i].box = box_round(points + ranges[i].first, ranges[i].count, collider->radius);
    Box *run = &runs[i / PARTS_IN_A_RUN];
    *run = i % PARTS_IN_A_RUN == 0 ? ranges[i].box : box_union(*run, ranges[i].box);
  }
}

void collider_place(Outlines *outlines, Collider *collider, const Pose *pose) {
  collider->pose = *pose;
  size_t count = collider->point_count;
  if (count == 0) {
    collider->box = EMPTY_BOX;
    return;
  }
  Vec2 axis = axis_at(collider, pose->angle);
  Vec2 position = pose->position;
  Vec2 *cells = outlines->cells.items + collider->block;
  for (size_t i = 0; i < count; i++) {
    cells[i] = vec2_add(position, vec2_turned(cells[2 * count + i], axis));
    cells[count + i] = vec2_turned(cells[3 * count + i], axis);
  }
  collider->box = box_round(cells, collider->point_count, collider->radius);
  if (collider->part_count > 1) {
    enclose_parts(outlines, collider, cells);
  }
}

uint32_t collider_next_part(const Outlines *outlines, const Collider *collider, Box box,
                            uint32_t from) {
  if (from >= collider->part_count || !box_overlaps(box, collider->box)) {
    return collider->part_count;
  }
  if (collider->part_count == 1) {
    return 0;
  }
  const PartRange *ranges = collider_ranges(outlines, collider);
  const Box *runs = run_boxes(outlines, collider);
  for (uint32_t i = from; i < collider->part_count; i++) {
    if (i % PARTS_IN_A_RUN == 0 && !box_overlaps(box, runs[i / PARTS_IN_A_RUN])) {
      i += PARTS_IN_A_RUN - 1;
    } else if (box_overlaps(box, ranges[i].box)) {
      return i;
    }
  }
  return collider->part_count;
}

static Meeting meeting_of(const Outlines *outlines, const Collider *a, uint32_t part_a,
                          const Collider *b, uint32_t part_b) {
  return (Meeting){.a = part_convex(collider_part(outlines, a, part_a)),
                   .b = part_convex(collider_part(outlines, b, part_b))};
}

bool collider_near(const Outlines *outlines, const Collider *a, const Collider *b, double margin,
                   Meeting *meeting) {
  meeting->impact = (Impact){.gap.distance = INFINITY};
  Box around_b = box_grown(b->box, margin);
  FOR_PARTS_IN_BOX(i, outlines, a, around_b) {
    Box box = box_grown(collider_part_box(outlines, a, i), margin);
    FOR_PARTS_IN_BOX(j, outlines, b, box) {
      Meeting found = meeting_of(outlines, a, i, b, j);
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

bool collider_cast(const Outlines *outlines, const Collider *a, const Cast *cast, const Collider *b,
                   Meeting *meeting) {
  meeting->impact.fraction = INFINITY;
  Vec2 end = vec2_add(cast->offset, cast->motion);
  for (uint32_t i = 0; i < a->part_count; i++) {
    Box box = box_swept(collider_part_box(outlines, a, i), cast->offset, end);
    FOR_PARTS_IN_BOX(j, outlines, b, box) {
      Meeting found = meeting_of(outlines, a, i, b, j);
      if (cast_part(&found, cast) && found.impact.fraction < meeting->impact.fraction) {
        *meeting = found;
      }
    }
  }
  return meeting->impact.fraction <= 1;
}
