#include "nav/outline.h"

// Grid steps. A corner whose two sides move to within this of each other counts as straight.
static const double STRAIGHT = 2;

// All that is no further than `limit` along `outward`, which is one of the four axis directions.
typedef struct HalfPlane {
  Vec2 outward;
  double limit;
} HalfPlane;

static double excess(HalfPlane half, Vec2 point) {
  return vec2_dot(half.outward, point) - half.limit;
}

// Where the line from a point inside to one outside leaves the half plane.
static Vec2 exit_point(HalfPlane half, Vec2 inside, Vec2 outside) {
  double depth = -excess(half, inside);
  Vec2 point = vec2_lerp(inside, outside, depth / (depth + excess(half, outside)));
  return half.outward.x != 0 ? (Vec2){half.limit * half.outward.x, point.y}
                             : (Vec2){point.x, half.limit * half.outward.y};
}

// Sutherland and Hodgman's method, which keeps the winding of every point that it keeps.
static void clip(Corners *corners, HalfPlane half) {
  size_t count = corners->count;
  size_t inside = 0;
  while (inside < count && excess(half, corners->items[inside].at) <= 0) {
    inside++;
  }
  if (inside == count) {
    return;
  }
  Corners kept = {0};
  LIST_RESERVE(kept, count + 4);
  for (size_t i = 0; i < count; i++) {
    Corner corner = corners->items[i];
    Vec2 next = corners->items[i + 1 < count ? i + 1 : 0].at;
    bool stays = excess(half, corner.at) <= 0;
    bool next_stays = excess(half, next) <= 0;
    if (stays) {
      LIST_PUSH(kept, corner);
    }
    if (stays && !next_stays) {
      LIST_PUSH(kept,
                (Corner){exit_point(half, corner.at, next), {-half.outward.y, half.outward.x}});
    } else if (!stays && next_stays) {
      LIST_PUSH(kept, (Corner){exit_point(half, next, corner.at), corner.heading});
    }
  }
  LIST_FREE(*corners);
  *corners = kept;
}

static GridPoint rounded(Vec2 point) {
  return (GridPoint){(int32_t)floor(point.x + 0.5), (int32_t)floor(point.y + 0.5)};
}

void outline_add_polygon(Edges *edges, Corners *corners, Box box) {
  clip(corners, (HalfPlane){{1, 0}, box.max.x});
  clip(corners, (HalfPlane){{-1, 0}, -box.min.x});
  clip(corners, (HalfPlane){{0, 1}, box.max.y});
  clip(corners, (HalfPlane){{0, -1}, -box.min.y});
  for (size_t i = 0; i < corners->count; i++) {
    Corner corner = corners->items[i];
    Vec2 next = corners->items[i + 1 < corners->count ? i + 1 : 0].at;
    // An edge that clipping has made may run either way along the box.
    bool is_backward = vec2_dot(vec2_sub(next, corner.at), corner.heading) < 0;
    Vec2 heading = vec2_scale(corner.heading, is_backward ? -1 : 1);
    LIST_PUSH(*edges, (Edge){rounded(corner.at), rounded(next), heading});
  }
  corners->count = 0;
}

static GridPoint along(const Edge *edge) {
  return grid_sub(edge->to, edge->from);
}

// Whether a is a sharper turn toward the area than b, for one who arrives along this direction.
static bool turns_tighter(GridPoint arriving, GridPoint a, GridPoint b) {
  bool a_turns_in = grid_cross(arriving, a) > 0;
  bool b_turns_in = grid_cross(arriving, b) > 0;
  return a_turns_in != b_turns_in ? a_turns_in : grid_cross(a, b) < 0;
}

// The edge that follows. Where rings touch, it is the one that borders the same open corner.
static size_t edge_after(const Edges *sorted, const Edge *edge) {
  size_t low = 0;
  for (size_t high = sorted->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (grid_compare(sorted->items[middle].from, edge->to) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  size_t best = low;
  for (size_t i = low + 1; i < sorted->count && grid_equal(sorted->items[i].from, edge->to); i++) {
    if (turns_tighter(along(edge), along(&sorted->items[i]), along(&sorted->items[best]))) {
      best = i;
    }
  }
  return best;
}

// The first edge of a ring starts at its leftmost point, which is never in a straight run.
static void add_ring(Outline *outline, const Edges *sorted, size_t first, bool *used) {
  Edges *edges = &outline->edges;
  for (size_t at = first; at < sorted->count && !used[at];) {
    const Edge *edge = &sorted->items[at];
    Edge *last = at != first ? &edges->items[edges->count - 1] : NULL;
    if (!last || grid_cross(along(last), along(edge)) != 0) {
      LIST_PUSH(*edges, *edge);
    } else {
      bool is_longer = grid_dot(along(edge), along(edge)) > grid_dot(along(last), along(last));
      *last = (Edge){last->from, edge->to, is_longer ? edge->heading : last->heading};
    }
    used[at] = true;
    at = edge_after(sorted, edge);
  }
  LIST_PUSH(outline->ends, (uint32_t)edges->count);
}

Outline outline_create(const Edges *floors, const Edges *holes) {
  Edges sorted = {0};
  overlay_subtract(floors, holes, &sorted);
  Outline outline = {0};
  LIST_RESERVE(outline.edges, sorted.count);
  bool *used = memory_new(sorted.count + 1, sizeof *used);
  for (size_t i = 0; i < sorted.count; i++) {
    if (!used[i]) {
      add_ring(&outline, &sorted, i, used);
    }
  }
  memory_free(used);
  LIST_FREE(sorted);
  return outline;
}

static Vec2 inward(const Edge *edge, double distance) {
  return (Vec2){-edge->heading.y * distance, edge->heading.x * distance};
}

// Whether the two edges part as they move, which leaves a wedge to fill.
static bool opens_wedge(const Edge *in, const Edge *out, double distance) {
  // Round a hairpin the headings may be wrong by more than the angle between them.
  bool is_hairpin = vec2_dot(in->heading, out->heading) < -0.9;
  double turn = is_hairpin ? (double)grid_cross(along(in), along(out))
                           : vec2_cross(in->heading, out->heading);
  return turn * distance < 0;
}

// Edges that overlap as they move are joined through the old corner. That makes a loop which winds
// the other way, and the overlay drops it (Chen and McMains, 2005).
static void add_moved_corner(Corners *corners, const Edge *in, const Edge *out, double distance) {
  Vec2 corner = {out->from.x, out->from.y};
  Vec2 before = inward(in, distance);
  Vec2 after = inward(out, distance);
  double bluntness = 1 + vec2_dot(in->heading, out->heading);
  bool is_straight = bluntness > 1 && vec2_distance(before, after) < STRAIGHT;
  if (!is_straight && !opens_wedge(in, out, distance)) {
    LIST_PUSH(*corners, (Corner){vec2_add(corner, before), inward(in, -1)});
    LIST_PUSH(*corners, (Corner){corner, inward(out, 1)});
    LIST_PUSH(*corners, (Corner){vec2_add(corner, after), out->heading});
  } else if (bluntness >= 2.0 / (OUTLINE_MITRE_LIMIT * OUTLINE_MITRE_LIMIT)) {
    Vec2 mitre = vec2_scale(vec2_add(before, after), 1 / bluntness);
    LIST_PUSH(*corners, (Corner){vec2_add(corner, mitre), out->heading});
  } else {
    Vec2 ahead = vec2_normalized(vec2_sub(in->heading, out->heading));
    double run = (OUTLINE_MITRE_LIMIT * fabs(distance) - vec2_dot(before, ahead)) /
                 vec2_dot(in->heading, ahead);
    before = vec2_add(before, vec2_scale(in->heading, run));
    after = vec2_sub(after, vec2_scale(out->heading, run));
    LIST_PUSH(*corners, (Corner){vec2_add(corner, before), {-ahead.y, ahead.x}});
    LIST_PUSH(*corners, (Corner){vec2_add(corner, after), out->heading});
  }
}

void outline_shrink(Outline *outline, double distance, Box box) {
  const Edge *edges = outline->edges.items;
  Corners corners = {0};
  Edges moved = {0};
  uint32_t first = 0;
  for (size_t ring = 0; ring < outline->ends.count; ring++) {
    uint32_t end = outline->ends.items[ring];
    for (uint32_t i = first; i < end; i++) {
      add_moved_corner(&corners, &edges[i > first ? i - 1 : end - 1], &edges[i], distance);
    }
    outline_add_polygon(&moved, &corners, box);
    first = end;
  }
  outline_free(outline);
  *outline = outline_create(&moved, &(Edges){0});
  LIST_FREE(corners);
  LIST_FREE(moved);
}

void outline_free(Outline *outline) {
  LIST_FREE(outline->edges);
  LIST_FREE(outline->ends);
}
