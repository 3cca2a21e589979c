// Both questions are asked of the Minkowski difference b - a: the offsets of a that overlap b.
// The gap is its distance from the origin, and a cast is a ray from the origin.
#include "geometry/gap.h"

#include "geometry/convex.h"

// Edges shorter than this have no direction to speak of.
static const double TINY = 1e-6;

// A corner this close to the furthest one counts as part of a flat face.
static const double FLAT = 0.25;

typedef struct Difference {
  Vec2 points[2 * CONVEX_MAX_POINTS];
  Vec2 normals[2 * CONVEX_MAX_POINTS]; // outward, of the edge that starts at each point
  uint32_t count;
  double radius;
} Difference;

// Goes round an outline's edges in order of their direction.
typedef struct Walk {
  const Convex *convex;
  double sign;
  uint32_t index, edges_left;
} Walk;

static uint32_t after(uint32_t index, uint32_t count) {
  return index + 1 == count ? 0 : index + 1;
}

static Vec2 walk_point(const Walk *walk, uint32_t index) {
  return vec2_scale(walk->convex->points[index], walk->sign);
}

static Vec2 walk_edge(const Walk *walk) {
  return vec2_sub(walk_point(walk, after(walk->index, walk->convex->count)),
                  walk_point(walk, walk->index));
}

static Walk walk_from_top(const Convex *convex, double sign) {
  Walk walk = {convex, sign, 0, convex->count > 1 ? convex->count : 0};
  for (uint32_t i = 1; i < convex->count; i++) {
    Vec2 step = vec2_sub(walk_point(&walk, i), walk_point(&walk, walk.index));
    if (step.y < 0 || (step.y == 0 && step.x < 0)) {
      walk.index = i;
    }
  }
  return walk;
}

static bool leads_up(Vec2 edge) {
  return edge.y < 0 || (edge.y == 0 && edge.x < 0);
}

static Walk *next_to_turn(Walk *a, Walk *b) {
  if (a->edges_left == 0 || b->edges_left == 0) {
    return a->edges_left > 0 ? a : b;
  }
  Vec2 edge_a = walk_edge(a);
  Vec2 edge_b = walk_edge(b);
  if (leads_up(edge_a) != leads_up(edge_b)) {
    return leads_up(edge_a) ? b : a;
  }
  return vec2_cross(edge_a, edge_b) >= 0 ? a : b;
}

static void subtract(const Convex *a, const Convex *b, Difference *out) {
  Walk walk_a = walk_from_top(a, -1);
  Walk walk_b = walk_from_top(b, 1);
  out->count = 0;
  out->radius = a->radius + b->radius;
  out->points[0] = vec2_sub(b->points[walk_b.index], a->points[walk_a.index]);
  while (walk_a.edges_left + walk_b.edges_left > 0) {
    Walk *walk = next_to_turn(&walk_a, &walk_b);
    Vec2 edge = walk_edge(walk);
    double length = vec2_length(edge);
    if (length > TINY) {
      out->points[out->count] = vec2_sub(b->points[walk_b.index], a->points[walk_a.index]);
      out->normals[out->count++] = (Vec2){edge.y / length, -edge.x / length};
    }
    walk->index = after(walk->index, walk->convex->count);
    walk->edges_left--;
  }
  if (out->count < 2) {
    out->count = 1;
    out->normals[0] = (Vec2){0, -1};
  }
}

static Vec2 nearest_to_origin(Vec2 from, Vec2 to) {
  Vec2 edge = vec2_sub(to, from);
  double along = -vec2_dot(from, edge);
  double squared = vec2_dot(edge, edge);
  if (along <= 0) {
    return from;
  }
  return along >= squared ? to : vec2_add(from, vec2_scale(edge, along / squared));
}

static Gap origin_gap(const Difference *shape) {
  Gap face = {-INFINITY, {0, -1}};
  for (uint32_t i = 0; i < shape->count; i++) {
    double distance = -vec2_dot(shape->points[i], shape->normals[i]);
    if (distance > face.distance) {
      face = (Gap){distance, shape->normals[i]};
    }
  }
  if (face.distance > -TINY || shape->count == 1) {
    Vec2 nearest = shape->points[0];
    for (uint32_t i = 0; i < shape->count; i++) {
      Vec2 point = nearest_to_origin(shape->points[i], shape->points[after(i, shape->count)]);
      if (vec2_dot(point, point) < vec2_dot(nearest, nearest)) {
        nearest = point;
      }
    }
    double distance = vec2_length(nearest);
    if (distance > face.distance + TINY && distance > 2 * TINY) {
      face = (Gap){distance, vec2_scale(nearest, -1 / distance)};
    }
  }
  face.distance -= shape->radius;
  return face;
}

// For a radius of zero or less, the shape is what lies behind all of its edges.
static void cast_at_planes(const Difference *shape, Vec2 motion, Impact *impact) {
  Impact entry = {.fraction = -INFINITY};
  double exit = 1;
  for (uint32_t i = 0; i < shape->count; i++) {
    double distance = -vec2_dot(shape->points[i], shape->normals[i]) - shape->radius;
    double approach = -vec2_dot(motion, shape->normals[i]);
    if (approach > 0 && distance / approach > entry.fraction) {
      entry = (Impact){distance / approach, {0, shape->normals[i]}};
    } else if (approach < 0) {
      exit = fmin(exit, distance / approach);
    } else if (approach == 0 && distance > 0) {
      return;
    }
  }
  if (entry.fraction >= 0 && entry.fraction <= exit) {
    *impact = entry;
  }
}

static void cast_at_edge(const Difference *shape, uint32_t i, Vec2 motion, Impact *impact) {
  Vec2 normal = shape->normals[i];
  double approach = -vec2_dot(motion, normal);
  double distance = -vec2_dot(shape->points[i], normal) - shape->radius;
  if (approach <= 0 || distance < 0 || distance / approach >= impact->fraction) {
    return;
  }
  Vec2 edge = vec2_sub(shape->points[after(i, shape->count)], shape->points[i]);
  double along =
      vec2_dot(vec2_sub(vec2_scale(motion, distance / approach), shape->points[i]), edge);
  if (along >= 0 && along <= vec2_dot(edge, edge)) {
    *impact = (Impact){distance / approach, {0, normal}};
  }
}

static void cast_at_corner(Vec2 centre, double radius, Vec2 motion, Impact *impact) {
  double length = vec2_length(motion);
  double aside = vec2_cross(motion, centre) / length;
  if (fabs(aside) >= radius) {
    return;
  }
  double travel = vec2_dot(motion, centre) / length - sqrt(radius * radius - aside * aside);
  double fraction = travel / length;
  if (fraction >= 0 && fraction < impact->fraction) {
    *impact =
        (Impact){fraction, {0, vec2_normalized(vec2_sub(vec2_scale(motion, fraction), centre))}};
  }
}

Gap gap_between(const Convex *a, const Convex *b) {
  Difference shape;
  subtract(a, b, &shape);
  return origin_gap(&shape);
}

bool gap_cast(const Convex *a, Vec2 motion, const Convex *b, double inset, Impact *impact) {
  if (vec2_length(motion) < TINY) {
    return false;
  }
  Difference shape;
  subtract(a, b, &shape);
  *impact = (Impact){0, origin_gap(&shape)};
  if (impact->gap.distance < -inset) {
    return vec2_dot(motion, impact->gap.normal) < -TINY;
  }

  shape.radius -= inset;
  impact->fraction = INFINITY;
  if (shape.radius <= 0 && shape.count > 2) {
    cast_at_planes(&shape, motion, impact);
  } else if (shape.radius >= 0) {
    for (uint32_t i = 0; i < shape.count; i++) {
      if (shape.count > 1) {
        cast_at_edge(&shape, i, motion, impact);
      }
      cast_at_corner(shape.points[i], shape.radius, motion, impact);
    }
  }
  if (impact->fraction > 1) {
    return false;
  }
  impact->gap.distance = -inset - impact->fraction * vec2_dot(motion, impact->gap.normal);
  return true;
}

// The face or corner that reaches furthest along a direction, and its extent along a tangent.
typedef struct Front {
  double reach, low, high;
} Front;

static Front front_of(const Convex *convex, Vec2 direction, Vec2 tangent) {
  Front front = {-INFINITY, INFINITY, -INFINITY};
  for (uint32_t i = 0; i < convex->count; i++) {
    front.reach = fmax(front.reach, vec2_dot(convex->points[i], direction));
  }
  for (uint32_t i = 0; i < convex->count; i++) {
    if (vec2_dot(convex->points[i], direction) >= front.reach - FLAT) {
      front.low = fmin(front.low, vec2_dot(convex->points[i], tangent));
      front.high = fmax(front.high, vec2_dot(convex->points[i], tangent));
    }
  }
  front.reach += convex->radius;
  return front;
}

Vec2 gap_contact_point(const Convex *a, Vec2 offset, const Convex *b, Vec2 normal) {
  Vec2 tangent = {-normal.y, normal.x};
  Front front_a = front_of(a, vec2_scale(normal, -1), tangent);
  Front front_b = front_of(b, normal, tangent);
  double shift = vec2_dot(offset, tangent);
  double low = fmax(front_a.low + shift, front_b.low);
  double high = fmin(front_a.high + shift, front_b.high);
  return vec2_add(vec2_scale(normal, front_b.reach), vec2_scale(tangent, (low + high) / 2));
}
