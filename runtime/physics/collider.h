// An object's shape as convex parts. It depends on nothing but the shape and the pose.
#pragma once

#include "base/memory.h"
#include "geometry/gap.h"
#include "world/shape.h"

typedef struct Part {
  uint32_t first, count; // among the collider's points
  Box box;               // in world space
} Part;

typedef struct Collider {
  LIST(Part) parts;   // none for a shape that is missing, too small or too large
  LIST(Vec2) local;   // scaled, but not turned or moved
  LIST(Vec2) placed;  // in world space
  double radius;      // that every part is grown by
  Box box;            // in world space
  Vec2 centre;        // of mass, like local
  double unit_moment; // of inertia, for a mass of 1
  double reach;       // from the centre to the furthest point
  double thickness;   // about half the width of its narrowest part
  Pose pose;
} Collider;

// A segment is grown by segment_radius. Call collider_place next.
void collider_build(Collider *collider, const Shape *shape, Vec2 scale, double segment_radius);
void collider_place(Collider *collider, const Pose *pose);
void collider_free(Collider *collider);

static inline Convex collider_part(const Collider *collider, size_t index) {
  const Part *part = &collider->parts.items[index];
  return (Convex){collider->placed.items + part->first, part->count, collider->radius};
}

// Where two colliders come closest, or where one that moves meets the other.
typedef struct Meeting {
  Impact impact;
  Convex a, b; // the parts concerned
} Meeting;

// Whether the two are no further apart than the margin.
bool collider_near(const Collider *a, const Collider *b, double margin, Meeting *meeting);

typedef struct Cast {
  Vec2 offset; // from where the collider is placed to where it starts
  Vec2 motion;
  double inset;
  const Vec2 *only_from; // if set, the side from which the target is solid
} Cast;

bool collider_cast(const Collider *a, const Cast *cast, const Collider *b, Meeting *meeting);

// Whether a surface with this normal faces the solid side of a one-way body.
static inline bool faces_up(Vec2 normal, Vec2 up) {
  return vec2_dot(normal, up) > 0.5;
}

static inline Box box_grown(Box box, double margin) {
  return (Box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

// All that the box covers on its way from one offset to another.
static inline Box box_swept(Box box, Vec2 from, Vec2 to) {
  Vec2 low = {from.x < to.x ? from.x : to.x, from.y < to.y ? from.y : to.y};
  Vec2 high = {from.x < to.x ? to.x : from.x, from.y < to.y ? to.y : from.y};
  return (Box){vec2_add(box.min, low), vec2_add(box.max, high)};
}
