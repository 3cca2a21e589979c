// Makes parts that lie flush act as one surface, whether they belong to one body or to the scenery.
//
// An overlap is false if it is with a face that a neighbouring part covers, or with a corner that a
// neighbour carries on from. It is then taken again from a face that is in the open.
#include "physics/internal.h"

// Surfaces this close count as joined.
static const double FLUSH = 0.05;

// A deeper overlap is no seam: the body is really inside.
static const double SEAM_DEPTH = 2;

// One side of an overlap, and the body that presses on it.
typedef struct Surface {
  const Body *body, *other;
  const Part *part, *other_part;
} Surface;

static void add_neighbours(Physics *physics, const Surface *surface, const Body *body, Box box) {
  FOR_PARTS_IN_BOX(i, &physics->outlines, &body->collider, box) {
    Part part = collider_part(&physics->outlines, &body->collider, i);
    if (part.points != surface->part->points) {
      LIST_PUSH(physics->neighbours, part);
    }
  }
}

// A one-way body hides nothing solid, except from what stands on it.
static bool is_in_the_way(const Physics *physics, const Surface *surface, const Body *body,
                          const Pair *pair) {
  return !body->settings.sensor &&
         (!body->settings.one_way || surface->body->settings.one_way || pair->touching) &&
         height_side_by_side(physics, body, surface->other, MOMENT_NOW);
}

static void find_neighbours(Physics *physics, const Surface *surface, const Overlap *overlap) {
  Vec2 first = overlap->points[0];
  Vec2 last = overlap->points[overlap->count - 1];
  Box box = box_grown(box_union((Box){first, first}, (Box){last, last}), 2 * SEAM_DEPTH);
  physics->neighbours.count = 0;
  add_neighbours(physics, surface, surface->body, box);
  if (surface->body->role == ROLE_DYNAMIC) {
    return;
  }
  FOR_PAIRS_OF(link, physics, surface->other) {
    const Body *body = linked_partner(physics, link);
    if (body->role != ROLE_DYNAMIC && body != surface->body &&
        box_overlaps(body->collider.box, box) &&
        is_in_the_way(physics, surface, body, linked_pair(physics, link))) {
      add_neighbours(physics, surface, body, box);
    }
  }
}

static double distance_to(const Part *part, Vec2 point) {
  int face;
  return part_gap(part, point, &face).distance;
}

static bool is_solid(const Physics *physics, Vec2 point) {
  for (size_t i = 0; i < physics->neighbours.count; i++) {
    if (distance_to(&physics->neighbours.items[i], point) < 0) {
      return true;
    }
  }
  return false;
}

// The point of a face that is nearest to another, slid along it and kept clear of its ends.
static Vec2 point_on_face(const Part *part, int face, Vec2 near, double slide) {
  Vec2 start = part->points[face];
  Vec2 along = vec2_across(part->normals[face]);
  double length = vec2_dot(along, vec2_sub(part_face_end(part, face), start));
  double clearance = lesser(GRAZE, length / 2);
  double distance = vec2_dot(along, vec2_sub(near, start)) + slide;
  return vec2_moved(start, along, clamped(distance, clearance, length - clearance));
}

static bool is_in_the_open(const Physics *physics, const Part *part, int face, Vec2 near) {
  for (int way = -1; way <= 1; way += 2) {
    Vec2 point = point_on_face(part, face, near, way * GRAZE);
    if (!is_solid(physics, vec2_moved(point, part->normals[face], part->radius + FLUSH))) {
      return true;
    }
  }
  return false;
}

// Whether a neighbour that starts at the corner stands in front of it.
static bool is_buried(const Physics *physics, Vec2 corner, Vec2 normal) {
  for (size_t i = 0; i < physics->neighbours.count; i++) {
    const Part *part = &physics->neighbours.items[i];
    double ahead = -INFINITY;
    for (uint32_t j = 0; j < part->count; j++) {
      ahead = greater(ahead, vec2_dot(vec2_sub(part->points[j], corner), normal) + part->radius);
    }
    if (ahead > 1e-6 && distance_to(part, corner) <= FLUSH) {
      return true;
    }
  }
  return false;
}

static Vec2 surface_point(const Overlap *overlap, int index) {
  return vec2_moved(overlap->points[index], overlap->normal, -overlap->gaps[index] / 2);
}

static bool is_real(const Physics *physics, const Surface *surface, const Overlap *overlap) {
  int deepest = overlap_deepest(overlap);
  if (overlap->faces[0] == NO_FACE) {
    return !is_buried(physics, surface_point(overlap, deepest), overlap->normal);
  }
  for (int i = 0; i < overlap->count; i++) {
    if (overlap->gaps[i] <= PARTED &&
        is_in_the_open(physics, surface->part, overlap->faces[0], overlap->points[i])) {
      return true;
    }
  }
  return false;
}

// Of the open faces nearby, the one that the other part is least deep in.
static bool take_from_open_face(const Physics *physics, const Surface *surface, Overlap *overlap) {
  const Part *part = surface->part;
  const Overlap given = *overlap;
  double widest = -INFINITY;
  for (int face = 0; face < (int)part->count; face++) {
    for (int i = 0; i < given.count; i++) {
      Vec2 near = surface_point(&given, i);
      Overlap found;
      if (given.gaps[i] > PARTED || vec2_dot(part->normals[face], given.normal) < -0.1 ||
          vec2_distance(point_on_face(part, face, near, 0), near) > SEAM_DEPTH ||
          !is_in_the_open(physics, part, face, near) ||
          !overlap_with_face(part, face, surface->other_part, &found)) {
        continue;
      }
      if (found.gaps[overlap_deepest(&found)] > widest) {
        widest = found.gaps[overlap_deepest(&found)];
        *overlap = found;
      }
    }
  }
  return widest > -SEAM_DEPTH;
}

// The surface is the overlap's first part.
static bool mend(Physics *physics, const Surface *surface, Overlap *overlap) {
  find_neighbours(physics, surface, overlap);
  return physics->neighbours.count == 0 || is_real(physics, surface, overlap) ||
         take_from_open_face(physics, surface, overlap);
}

static bool may_have_seams(const Body *body, const Part *part) {
  return (body->role != ROLE_DYNAMIC || body->collider.part_count > 1) && part->count > 1;
}

bool seams_mend(Physics *physics, const Body *const bodies[2], const Part parts[2],
                Overlap *overlap) {
  if (overlap->gaps[overlap_deepest(overlap)] < -SEAM_DEPTH) {
    return true;
  }
  if (may_have_seams(bodies[0], &parts[0]) &&
      !mend(physics, &(Surface){bodies[0], bodies[1], &parts[0], &parts[1]}, overlap)) {
    return false;
  }
  if (!may_have_seams(bodies[1], &parts[1])) {
    return true;
  }
  overlap_flip(overlap);
  bool is_left = mend(physics, &(Surface){bodies[1], bodies[0], &parts[1], &parts[0]}, overlap);
  overlap_flip(overlap);
  return is_left;
}
