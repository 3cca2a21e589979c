// Each end of an edge, and each crossing, makes the grid point nearest to it hot. Edges are bent
// through every hot point whose square they touch, after which they meet only at their ends.
#include "nav/overlay.h"

#include <stdlib.h>

// How many times the floors and the holes wind round a place.
typedef struct Winding {
  int32_t floors, holes;
} Winding;

// An edge that runs in the order of grid_compare, and what crossing to its clockwise side adds.
typedef struct Span {
  Edge edge;
  Winding step;
} Span;

typedef LIST(Span) Spans;
typedef LIST(GridPoint) Points;

static Edge reversed(Edge edge) {
  return (Edge){edge.to, edge.from, vec2_scale(edge.heading, -1)};
}

static void add_span(Spans *spans, Edge edge, Winding step) {
  int order = grid_compare(edge.from, edge.to);
  if (order < 0) {
    LIST_PUSH(*spans, (Span){edge, step});
  } else if (order > 0) {
    LIST_PUSH(*spans, (Span){reversed(edge), {-step.floors, -step.holes}});
  }
}

// A Shell sort, with Ciura's gaps. The lists are short and nearly in order, so this beats
// qsort and its calls.
static void sort_points(GridPoint *points, size_t count) {
  static const size_t GAPS[] = {44842, 19930, 8858, 3937, 1750, 701, 301, 132, 57, 23, 10, 4, 1};
  for (size_t pass = 0; pass < sizeof GAPS / sizeof *GAPS; pass++) {
    size_t gap = GAPS[pass];
    for (size_t i = gap; i < count; i++) {
      GridPoint point = points[i];
      size_t at = i;
      for (; at >= gap && grid_compare(points[at - gap], point) > 0; at -= gap) {
        points[at] = points[at - gap];
      }
      points[at] = point;
    }
  }
}

// Also orders spans, which begin with their edge.
static int compare_edges(const void *first, const void *second) {
  const Edge *a = first;
  const Edge *b = second;
  int order = grid_compare(a->from, b->from);
  order = order != 0 ? order : grid_compare(a->to, b->to);
  if (order != 0) {
    return order;
  }
  double lean =
      a->heading.x != b->heading.x ? a->heading.x - b->heading.x : a->heading.y - b->heading.y;
  return (lean > 0) - (lean < 0);
}

static void sort_edges(void *items, size_t count, size_t size) {
  if (count > 1) {
    qsort(items, count, size, compare_edges);
  }
}

// Sorts the spans, and makes one of those that lie on each other. Those that cancel out go.
static void merge_spans(Spans *spans) {
  sort_edges(spans->items, spans->count, sizeof(Span));
  size_t kept = 0;
  for (size_t i = 0; i < spans->count;) {
    Span sum = spans->items[i++];
    for (; i < spans->count && grid_equal(spans->items[i].edge.from, sum.edge.from) &&
           grid_equal(spans->items[i].edge.to, sum.edge.to);
         i++) {
      sum.step.floors += spans->items[i].step.floors;
      sum.step.holes += spans->items[i].step.holes;
    }
    if (sum.step.floors != 0 || sum.step.holes != 0) {
      spans->items[kept++] = sum;
    }
  }
  spans->count = kept;
}

static int32_t top_of(const Edge *edge) {
  return edge->from.y < edge->to.y ? edge->from.y : edge->to.y;
}

static int32_t bottom_of(const Edge *edge) {
  return edge->from.y < edge->to.y ? edge->to.y : edge->from.y;
}

static bool differ_in_sign(int64_t a, int64_t b) {
  return (a < 0 && b > 0) || (a > 0 && b < 0);
}

// length * part / whole, to the nearest whole number, with halves going up. whole is positive.
static int32_t rounded_share(int32_t length, int64_t part, int64_t whole) {
  __int128 twice = 2 * (__int128)length * part + whole;
  __int128 divisor = 2 * (__int128)whole;
  return (int32_t)(twice / divisor - (twice % divisor < 0));
}

static void add_crossing(Points *hot, const Edge *a, const Edge *b) {
  int64_t before = grid_turn(b->from, b->to, a->from);
  int64_t after = grid_turn(b->from, b->to, a->to);
  if (differ_in_sign(before, after) &&
      differ_in_sign(grid_turn(a->from, a->to, b->from), grid_turn(a->from, a->to, b->to))) {
    GridPoint along = grid_sub(a->to, a->from);
    int64_t part = llabs(before);
    int64_t whole = part + llabs(after);
    LIST_PUSH(*hot, (GridPoint){a->from.x + rounded_share(along.x, part, whole),
                                a->from.y + rounded_share(along.y, part, whole)});
  }
}

// Sorted, and each once.
static Points find_hot_points(const Spans *spans) {
  Points hot = {0};
  LIST_RESERVE(hot, 3 * spans->count);
  for (size_t i = 0; i < spans->count; i++) {
    const Edge *edge = &spans->items[i].edge;
    if (i == 0 || !grid_equal(edge->from, spans->items[i - 1].edge.from)) {
      LIST_PUSH(hot, edge->from);
    }
    LIST_PUSH(hot, edge->to);
    for (size_t j = i + 1; j < spans->count && spans->items[j].edge.from.x < edge->to.x; j++) {
      const Edge *other = &spans->items[j].edge;
      if (top_of(other) < bottom_of(edge) && top_of(edge) < bottom_of(other)) {
        add_crossing(&hot, edge, other);
      }
    }
  }
  sort_points(hot.items, hot.count);
  size_t kept = 0;
  for (size_t i = 0; i < hot.count; i++) {
    if (kept == 0 || !grid_equal(hot.items[i], hot.items[kept - 1])) {
      hot.items[kept++] = hot.items[i];
    }
  }
  hot.count = kept;
  return hot;
}

// For a point between the edge's ends in x. Of a square's corners, only the top left belongs to it.
static bool touches_square(const Edge *edge, GridPoint point) {
  if (point.y < top_of(edge) || point.y > bottom_of(edge)) {
    return false;
  }
  GridPoint along = grid_sub(edge->to, edge->from);
  int64_t offset = 2 * grid_turn(edge->from, edge->to, point);
  return llabs(offset) < llabs(along.x) + llabs(along.y) || offset == along.x - along.y;
}

// Keeps the stops in the order in which the edge meets them. They arrive very nearly so.
static void add_stop(Points *stops, const Edge *edge, GridPoint point) {
  GridPoint along = grid_sub(edge->to, edge->from);
  LIST_PUSH(*stops, point);
  size_t at = stops->count - 1;
  for (; at > 0 && grid_dot(grid_sub(point, stops->items[at - 1]), along) < 0; at--) {
    stops->items[at] = stops->items[at - 1];
  }
  stops->items[at] = point;
}

static Spans snap_spans(const Spans *spans) {
  Points hot = find_hot_points(spans);
  Points stops = {0};
  Spans snapped = {0};
  LIST_RESERVE(snapped, 2 * spans->count);
  size_t first = 0;
  for (size_t i = 0; i < spans->count; i++) {
    const Edge *edge = &spans->items[i].edge;
    while (hot.items[first].x < edge->from.x) {
      first++;
    }
    stops.count = 0;
    for (size_t j = first; j < hot.count && hot.items[j].x <= edge->to.x; j++) {
      if (touches_square(edge, hot.items[j])) {
        add_stop(&stops, edge, hot.items[j]);
      }
    }
    for (size_t j = 1; j < stops.count; j++) {
      Edge part = {stops.items[j - 1], stops.items[j], edge->heading};
      add_span(&snapped, part, spans->items[i].step);
    }
  }
  LIST_FREE(hot);
  LIST_FREE(stops);
  return snapped;
}

// Whether the edge sets out on the clockwise side of another, which a sweep is in the midst of.
static bool starts_beneath(const Edge *edge, const Edge *other) {
  int64_t side = grid_turn(other->from, other->to, edge->from);
  return (side != 0 ? side : grid_turn(other->from, other->to, edge->to)) > 0;
}

static bool is_open(Winding winding) {
  return winding.floors > 0 && winding.holes <= 0;
}

// Sweeps from left to right, and keeps the spans that have open ground on just one side.
static void keep_borders(const Spans *spans, Edges *result) {
  const Span **swept = memory_new(spans->count + 1, sizeof(const Span *));
  size_t swept_count = 0;
  size_t next = 0;
  for (size_t i = 0; i < spans->count; i++) {
    const Span *span = &spans->items[i];
    while (next < spans->count && grid_equal(spans->items[next].edge.from, span->edge.from)) {
      swept[swept_count++] = &spans->items[next++];
    }
    Winding above = {0, 0};
    for (size_t j = swept_count; j-- > 0;) {
      if (grid_compare(swept[j]->edge.to, span->edge.from) <= 0) {
        swept[j] = swept[--swept_count];
      } else if (starts_beneath(&span->edge, &swept[j]->edge)) {
        above.floors += swept[j]->step.floors;
        above.holes += swept[j]->step.holes;
      }
    }
    Winding beneath = {above.floors + span->step.floors, above.holes + span->step.holes};
    if (is_open(above) != is_open(beneath)) {
      LIST_PUSH(*result, is_open(beneath) ? span->edge : reversed(span->edge));
    }
  }
  memory_free((void *)swept);
}

void overlay_subtract(const Edges *floors, const Edges *holes, Edges *result) {
  Spans spans = {0};
  LIST_RESERVE(spans, floors->count + holes->count);
  for (size_t i = 0; i < floors->count; i++) {
    add_span(&spans, floors->items[i], (Winding){1, 0});
  }
  for (size_t i = 0; i < holes->count; i++) {
    add_span(&spans, holes->items[i], (Winding){0, 1});
  }
  merge_spans(&spans);
  Spans snapped = snap_spans(&spans);
  merge_spans(&snapped);
  keep_borders(&snapped, result);
  sort_edges(result->items, result->count, sizeof(Edge));
  LIST_FREE(spans);
  LIST_FREE(snapped);
}
