// A hit at a corner is at a seam if two short rays, one on each side of it, meet the same flat
// face.
#include "laser/seam.h"

// How far before and after the hit those rays look, which is enough for a glancing angle.
static const double PROBE_REACH = 1;

typedef struct Probe {
  LaserHit hit;
  bool leaving;
} Probe;

static bool at_corner(const Edge *edge, Vec2 point) {
  return edge->closed && !edge->round &&
         (magnitude(vec2_sub(point, edge->start)) < SEAM ||
          magnitude(vec2_sub(point, vec2_add(edge->start, edge->span))) < SEAM);
}

// Whether a ray `aside` of the search's own meets the same kind of optic near the same place.
static bool probe_beside(Optics *optics, const Search *search, double aside, Probe *probe) {
  Vec2 direction = search->ray.direction;
  Vec2 start = ray_point(&search->ray, fmax(0, search->nearest.distance - PROBE_REACH));
  Vec2 origin = vec2_add(start, (Vec2){-direction.y * aside, direction.x * aside});
  Search beside = {.ray = {.origin = origin, .direction = direction, .range = 2 * PROBE_REACH}};
  if (!laser_search(optics, &beside) || beside.edge->kind != search->edge->kind) {
    return false;
  }
  probe->leaving = search_describe(&beside, &probe->hit);
  return true;
}

static double height_above(const LaserHit *face, Vec2 point) {
  return vec2_dot(vec2_sub(point, face->point), face->normal);
}

bool seam_find(Optics *optics, const Search *search, Seam *seam) {
  Vec2 point = ray_point(&search->ray, search->nearest.distance);
  Probe left;
  Probe right;
  if (!at_corner(search->edge, point) || !probe_beside(optics, search, -2 * SEAM, &left) ||
      !probe_beside(optics, search, 2 * SEAM, &right)) {
    return false;
  }
  Vec2 normal = left.hit.normal;
  if (vec2_dot(normal, right.hit.normal) < 1 - 1e-9 ||
      fabs(height_above(&left.hit, right.hit.point)) > SEAM ||
      fabs(height_above(&left.hit, point)) > SEAM) {
    return false;
  }
  double steepness = -vec2_dot(normal, search->ray.direction);
  *seam = (Seam){normal, left.leaving, fmin(SEAM / steepness, PROBE_REACH)};
  return true;
}
