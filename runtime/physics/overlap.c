// Two outlines are tested on each face's axis. The face that parts them most gives the normal, and
// the other outline's opposite face, cut to its length, gives the points.
#include "physics/overlap.h"

// The first part's face is kept unless the second's is better by this, so that level ones do not
// take turns.
static const double FACE_PREFERENCE = 0.01;

// A circle that is this far past the end of a chosen face still rests on it.
static const double FACE_OVERHANG = 0.05;

typedef struct FaceGap {
  int face;
  double distance;
} FaceGap;

static double lowest_along(const Part *part, Vec2 direction) {
  double lowest = INFINITY;
  for (uint32_t i = 0; i < part->count; i++) {
    lowest = lesser(lowest, vec2_dot(part->points[i], direction));
  }
  return lowest;
}

static inline FaceGap widest_face_gap(const Part *a, const Part *b) {
  FaceGap widest = {0, -INFINITY};
  for (uint32_t i = 0; i < a->count; i++) {
    double distance = lowest_along(b, a->normals[i]) - vec2_dot(a->points[i], a->normals[i]);
    widest.face = distance > widest.distance ? (int)i : widest.face;
    widest.distance = greater(distance, widest.distance);
  }
  return widest;
}

static Gap corner_gap(Vec2 corner, Vec2 point, double radius) {
  Vec2 apart = vec2_sub(point, corner);
  double distance = vec2_length(apart);
  Vec2 normal = distance > 1e-9 ? (Vec2){apart.x / distance, apart.y / distance} : (Vec2){0, 1};
  return (Gap){distance - radius, normal};
}

Gap part_gap(const Part *part, Vec2 point, int *face) {
  *face = NO_FACE;
  if (part->count == 1) {
    return corner_gap(part->points[0], point, part->radius);
  }
  FaceGap widest = widest_face_gap(part, &(Part){.points = &point, .count = 1});
  Vec2 normal = part->normals[widest.face];
  if (widest.distance > 0 || part->count == 2) {
    Vec2 start = part->points[widest.face];
    Vec2 end = part_face_end(part, widest.face);
    if (vec2_cross(normal, vec2_sub(point, start)) < 0) {
      return corner_gap(start, point, part->radius);
    }
    if (vec2_cross(normal, vec2_sub(point, end)) > 0) {
      return corner_gap(end, point, part->radius);
    }
  }
  *face = widest.face;
  return (Gap){widest.distance - part->radius, normal};
}

void overlap_flip(Overlap *overlap) {
  Overlap old = *overlap;
  overlap->normal = vec2_negated(old.normal);
  overlap->faces[0] = old.faces[1];
  overlap->faces[1] = old.faces[0];
  for (int i = 0; i < old.count; i++) {
    overlap->points[i] = old.points[old.count - 1 - i];
    overlap->gaps[i] = old.gaps[old.count - 1 - i];
  }
}

// The gap is that of the circle's centre.
static bool touch_circle(Gap gap, int face, const Part *circle, Overlap *overlap) {
  double distance = gap.distance - circle->radius;
  Vec2 point = vec2_moved(circle->points[0], gap.normal, -circle->radius - distance / 2);
  *overlap = (Overlap){gap.normal, {point}, {distance}, 1, {face, NO_FACE}};
  return distance <= PARTED;
}

static int opposite_face(const Part *part, Vec2 normal) {
  int face = 0;
  double lowest = INFINITY;
  for (uint32_t i = 0; i < part->count; i++) {
    double facing = vec2_dot(part->normals[i], normal);
    face = facing < lowest ? (int)i : face;
    lowest = lesser(facing, lowest);
  }
  return face;
}

// Returns whether any of b's opposite face lies over a's.
static bool clip(const Part *a, int face, const Part *b, Overlap *overlap) {
  Vec2 normal = a->normals[face];
  Vec2 origin = a->points[face];
  double length = vec2_cross(normal, vec2_sub(part_face_end(a, face), origin));
  int opposite = opposite_face(b, normal);
  Vec2 ends[2] = {part_face_end(b, opposite), b->points[opposite]};
  double low = vec2_cross(normal, vec2_sub(ends[0], origin));
  double high = vec2_cross(normal, vec2_sub(ends[1], origin));
  if (high < 0 || low > length) {
    return false;
  }
  Vec2 cut[2] = {ends[0], ends[1]};
  if (low < 0) {
    cut[0] = vec2_lerp(ends[0], ends[1], -low / (high - low));
  }
  if (high > length && high > low) {
    cut[1] = vec2_lerp(ends[0], ends[1], (length - low) / (high - low));
  }
  overlap->normal = normal;
  overlap->count = 2;
  overlap->faces[0] = face;
  overlap->faces[1] = NO_FACE;
  for (int i = 0; i < 2; i++) {
    overlap->gaps[i] = vec2_dot(vec2_sub(cut[i], origin), normal) - a->radius - b->radius;
    overlap->points[i] = vec2_moved(cut[i], normal, -b->radius - overlap->gaps[i] / 2);
  }
  return true;
}

bool overlap_with_face(const Part *a, int face, const Part *b, Overlap *overlap) {
  if (b->count > 1) {
    return clip(a, face, b, overlap) && overlap->gaps[overlap_deepest(overlap)] <= PARTED;
  }
  Vec2 normal = a->normals[face];
  Vec2 from_start = vec2_sub(b->points[0], a->points[face]);
  Vec2 from_end = vec2_sub(b->points[0], part_face_end(a, face));
  return vec2_cross(normal, from_start) >= -FACE_OVERHANG &&
         vec2_cross(normal, from_end) <= FACE_OVERHANG &&
         touch_circle((Gap){vec2_dot(from_start, normal) - a->radius, normal}, face, b, overlap);
}

// How far the two would have to slide along the direction, either way, to be clear of each other.
static double shared_length(const Part *a, const Part *b, Vec2 direction) {
  Vec2 back = vec2_negated(direction);
  return a->radius + b->radius -
         greater(lowest_along(a, back) + lowest_along(b, direction),
                 lowest_along(b, back) + lowest_along(a, direction));
}

// For what no face describes, such as two segments end to end.
static bool touch_at_a_point(const Part *a, const Part *b, Overlap *overlap) {
  Convex first = part_convex(*a);
  Convex second = part_convex(*b);
  Gap gap = gap_between(&second, &first);
  Vec2 point = gap_contact_point(&second, (Vec2){0, 0}, &first, gap.normal);
  point = vec2_moved(point, gap.normal, gap.distance / 2);
  *overlap = (Overlap){gap.normal, {point}, {gap.distance}, 1, {NO_FACE, NO_FACE}};
  return gap.distance <= PARTED;
}

static bool touch_face(const Part *a, FaceGap widest, const Part *b, double graze,
                       Overlap *overlap) {
  Vec2 normal = a->normals[widest.face];
  bool lies_over = clip(a, widest.face, b, overlap);
  bool is_broad =
      lies_over && vec2_cross(normal, vec2_sub(overlap->points[1], overlap->points[0])) >= graze;
  if (!is_broad && shared_length(a, b, vec2_across(normal)) < graze) {
    return false;
  }
  if (lies_over) {
    return overlap->gaps[overlap_deepest(overlap)] <= PARTED;
  }
  return widest.distance < a->radius + b->radius && touch_at_a_point(a, b, overlap);
}

bool overlap_find(const Part *a, const Part *b, double graze, Overlap *overlap) {
  bool flipped = a->count == 1 && b->count > 1;
  bool found;
  if (a->count == 1 || b->count == 1) {
    const Part *circle = flipped ? a : b;
    int face;
    Gap gap = part_gap(flipped ? b : a, circle->points[0], &face);
    found = touch_circle(gap, face, circle, overlap);
  } else {
    double furthest = PARTED + a->radius + b->radius;
    FaceGap from_a = widest_face_gap(a, b);
    if (from_a.distance > furthest) {
      return false;
    }
    FaceGap from_b = widest_face_gap(b, a);
    flipped = from_b.distance > from_a.distance + FACE_PREFERENCE;
    found = from_b.distance <= furthest && (flipped ? touch_face(b, from_b, a, graze, overlap)
                                                    : touch_face(a, from_a, b, graze, overlap));
  }
  if (found && flipped) {
    overlap_flip(overlap);
  }
  return found;
}
