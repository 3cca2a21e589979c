// An object's shape as convex parts. It depends on nothing but the shape and the pose.
#pragma once

#include "base/pool.h"
#include "geometry/gap.h"
#include "physics/bounds.h"
#include "world/shape.h"

enum {
  OUTLINE_SIZES = 20, // of blocks, each twice the last
  PARTS_IN_A_RUN = 16,
};

// The points of every collider, in one array. Each collider has a block of it.
typedef struct Outlines {
  LIST(Vec2) cells;
  IndexList vacant[OUTLINE_SIZES];

  // The parts of the collider that is being made.
  LIST(Vec2) draft_points;
  IndexList draft_sizes;
} Outlines;

typedef struct Collider {
  Box box;             // in world space
  uint32_t block;      // see collider.c
  uint32_t part_count; // 0 for a shape that is missing, too small or too large
  uint32_t point_count;
  double radius;      // that every part is grown by
  double thickness;   // about half the width of its narrowest part
  double reach;       // from the centre to the furthest point
  double unit_moment; // of inertia, for a mass of 1
  Vec2 centre;        // of mass: scaled, but not turned or moved
  Vec2 axis;          // the cosine and sine of axis_angle
  double axis_angle;
  Pose pose;
} Collider;

// A point, a segment or a clockwise convex outline in world space, grown by a radius. It lasts
// until the next collider is made.
typedef struct Part {
  const Vec2 *points;
  const Vec2 *normals; // outward, of the face that starts at each point
  uint32_t count;
  double radius;
} Part;

// Takes the pose's scale and shear. A segment is grown by segment_radius. Call collider_place next.
void collider_build(Outlines *outlines, Collider *collider, const Shape *shape, const Pose *pose,
                    double segment_radius);

// Or give it parts one by one, and then finish it.
void collider_draft_part(Outlines *outlines, const Vec2 *points, uint32_t count);
void collider_finish(Outlines *outlines, Collider *collider, double radius);

void collider_place(Outlines *outlines, Collider *collider, const Pose *pose);
void collider_release(Outlines *outlines, Collider *collider);

// From the object's origin to its centre of mass, when it stands at this angle.
Vec2 collider_arm(Collider *collider, double angle);

// A part's place among the points of a collider that has several.
typedef struct PartRange {
  Box box;
  uint32_t first, count;
  uint64_t padding; // to a whole number of cells
} PartRange;

static inline PartRange *collider_ranges(const Outlines *outlines, const Collider *collider) {
  return (PartRange *)(outlines->cells.items + collider->block + 4 * (size_t)collider->point_count);
}

static inline Box collider_part_box(const Outlines *outlines, const Collider *collider,
                                    uint32_t index) {
  return collider->part_count > 1 ? collider_ranges(outlines, collider)[index].box : collider->box;
}

static inline Part collider_part(const Outlines *outlines, const Collider *collider,
                                 uint32_t index) {
  const Vec2 *points = outlines->cells.items + collider->block;
  uint32_t count = collider->point_count;
  if (collider->part_count > 1) {
    points += collider_ranges(outlines, collider)[index].first;
    count = collider_ranges(outlines, collider)[index].count;
  }
  return (Part){points, points + collider->point_count, count, collider->radius};
}

// The first part from this one on whose box meets the box, or else part_count.
uint32_t collider_next_part(const Outlines *outlines, const Collider *collider, Box box,
                            uint32_t from);

#define FOR_PARTS_IN_BOX(index, outlines, collider, box)                                           \
  for (uint32_t index = collider_next_part(outlines, collider, box, 0);                            \
       (index) < (collider)->part_count;                                                           \
       (index) = collider_next_part(outlines, collider, box, (index) + 1))

static inline Convex part_convex(Part part) {
  return (Convex){part.points, part.count, part.radius};
}

// Where two colliders come closest, or where one that moves meets the other.
typedef struct Meeting {
  Impact impact;
  Convex a, b; // the parts concerned
} Meeting;

// Whether the two are no further apart than the margin.
bool collider_near(const Outlines *outlines, const Collider *a, const Collider *b, double margin,
                   Meeting *meeting);

typedef struct Cast {
  Vec2 offset; // from where the collider is placed to where it starts
  Vec2 motion;
  double inset;
  const Vec2 *only_from; // if set, the side from which the target is solid
} Cast;

bool collider_cast(const Outlines *outlines, const Collider *a, const Cast *cast, const Collider *b,
                   Meeting *meeting);

// Whether a surface with this normal faces the solid side of a one-way body.
static inline bool faces_up(Vec2 normal, Vec2 up) {
  return vec2_dot(normal, up) > 0.5;
}
