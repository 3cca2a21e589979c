#include "laser/edge.h"

void search_offer_circle(Search *search, const Edge *circle) {
  Vec2 to_centre = vec2_sub(circle->start, search->ray.origin);
  double radius = circle->span.x;
  double aside = vec2_cross(to_centre, search->ray.direction);
  if (fabs(aside) > radius) {
    return;
  }
  double ahead = vec2_dot(to_centre, search->ray.direction);
  double half_chord = sqrt((radius - aside) * (radius + aside));
  search_offer(search, circle, ahead - half_chord, CIRCLE_ENTRY);
  search_offer(search, circle, ahead + half_chord, CIRCLE_EXIT);
}

// A circle too small to tell from its centre faces the ray.
static Vec2 circle_normal(const Edge *circle, Vec2 point, Vec2 direction) {
  Vec2 outward = vec2_sub(point, circle->start);
  return magnitude(outward) > 0 ? ray_direction(outward) : direction;
}

bool search_describe(const Search *search, LaserHit *hit) {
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

Box edge_bounds(const Edge *edge) {
  Vec2 start = edge->start;
  if (edge->round) {
    Vec2 reach = {edge->span.x, edge->span.x};
    return (Box){vec2_sub(start, reach), vec2_add(start, reach)};
  }
  return box_including((Box){start, start}, vec2_add(start, edge->span));
}
