// The surfaces that rays meet, and the state of a search for the nearest. Private to this module.
//
// The crossings of one ray have a strict order: by distance, then spawn number, then place in the
// outline. A search finds the first after a given one. Since each crossing is computed from the ray
// and the edge alone, it makes no difference in what order edges are offered, or how often.
#pragma once

#include "laser/laser.h"

// A straight side of an optic, or the whole of a round one.
typedef struct Edge {
  Vec2 start;  // a circle's centre
  Vec2 span;   // from the start to the end; a circle's radius is x
  Vec2 normal; // of length 1; it points out of a closed shape
  uint64_t spawn_number;
  uint32_t slot;
  uint16_t index; // within its outline
  uint8_t kind;   // an OpticKind
  bool round : 1;
  bool closed : 1; // its shape has an inside
} Edge;

// A circle's two crossings take the place of an index.
enum {
  CIRCLE_ENTRY,
  CIRCLE_EXIT,
};

typedef struct Crossing {
  double distance;
  uint64_t spawn_number;
  uint32_t index;
} Crossing;

// The sides of one object, from first to last, that a ray passes over. Spawn number 0 is none.
typedef struct Blind {
  uint64_t spawn_number;
  uint32_t first, last;
} Blind;

typedef struct Ray {
  Vec2 origin;
  Vec2 direction; // of length 1
  Crossing after; // only later crossings count
  Blind blind;
  double range;
} Ray;

typedef struct Search {
  Ray ray;
  Crossing nearest;
  const Edge *edge; // the nearest crossing's, or NULL; valid until the optics next change
} Search;

static inline Vec2 ray_point(const Ray *ray, double distance) {
  return vec2_add(ray->origin, vec2_scale(ray->direction, distance));
}

// The larger coordinate, to which rounding errors are proportional.
static inline double magnitude(Vec2 v) {
  return fabs(v.x) > fabs(v.y) ? fabs(v.x) : fabs(v.y);
}

// Scales a direction to length 1, even one whose square would overflow or vanish.
static inline Vec2 ray_direction(Vec2 direction) {
  if (fabs(vec2_dot(direction, direction) - 1) < 1e-14) {
    return direction;
  }
  double largest = magnitude(direction);
  return vec2_normalized((Vec2){direction.x / largest, direction.y / largest});
}

// Aims a ray from a point that the user chose. It passes over a surface that, but for rounding, it
// starts on. The direction has any length.
static inline void ray_aim(Ray *ray, Vec2 origin, Vec2 direction, double range) {
  ray->origin = origin;
  ray->direction = ray_direction(direction);
  ray->after = (Crossing){.distance = 1e-9 * (1 + magnitude(origin))};
  ray->blind = (Blind){0};
  ray->range = range;
}

static inline bool crossing_before(Crossing a, Crossing b) {
  if (a.distance != b.distance) {
    return a.distance < b.distance;
  }
  return a.spawn_number != b.spawn_number ? a.spawn_number < b.spawn_number : a.index < b.index;
}

static inline void search_begin(Search *search) {
  search->nearest = (Crossing){search->ray.range, UINT64_MAX, 0};
  search->edge = NULL;
}

// Keeps the crossing if it counts and is the nearest so far.
static inline void search_offer(Search *search, const Edge *edge, double distance, uint32_t index) {
  Crossing crossing = {distance, edge->spawn_number, index};
  Blind blind = search->ray.blind;
  if (blind.spawn_number == edge->spawn_number && blind.first <= index && index <= blind.last) {
    return;
  }
  if (crossing_before(search->ray.after, crossing) && crossing_before(crossing, search->nearest)) {
    search->nearest = crossing;
    search->edge = edge;
  }
}

void search_offer_circle(Search *search, const Edge *circle);

// Points outwards. A circle too small to tell from its centre gives the ray's direction.
Vec2 circle_normal(const Edge *circle, Vec2 point, Vec2 direction);

// Describes the crossing that a search found. Returns whether it is on the way out of a shape.
static inline bool search_describe(const Search *search, LaserHit *hit) {
  const Edge *edge = search->edge;
  Vec2 direction = search->ray.direction;
  hit->slot = edge->slot;
  hit->distance = search->nearest.distance;
  hit->point = ray_point(&search->ray, hit->distance);

  Vec2 outward = edge->round ? circle_normal(edge, hit->point, direction) : edge->normal;
  double along = vec2_dot(outward, direction);
  // Adding zero turns -0 into 0, which is what a script that prints the normal expects.
  hit->normal = vec2_add(vec2_scale(outward, copysign(1, -along)), (Vec2){0, 0});
  return edge->round ? search->nearest.index == CIRCLE_EXIT : edge->closed && along > 0;
}

// Runs a search, whose ray is filled in, over all the optics. Returns whether it found anything.
bool laser_search(Optics *optics, Search *search);

// Every side of the object in this slot. Slot 0 gives none.
Blind laser_whole_optic(const Optics *optics, uint32_t slot);

Box edge_bounds(const Edge *edge);
