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

Vec2 circle_normal(const Edge *circle, Vec2 point, Vec2 direction) {
  Vec2 outward = vec2_sub(point, circle->start);
  return magnitude(outward) > 0 ? ray_direction(outward) : direction;
}

Box edge_bounds(const Edge *edge) {
  Vec2 start = edge->start;
  if (edge->round) {
    Vec2 reach = {edge->span.x, edge->span.x};
    return (Box){vec2_sub(start, reach), vec2_add(start, reach)};
  }
  return box_including((Box){start, start}, vec2_add(start, edge->span));
}
