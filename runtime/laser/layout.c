// Everything here is a median or a quantile of samples, so that a few giant or distant optics, or
// a wide gap between two crowds, cannot spoil the cells for the rest.
#include "laser/layout.h"

#include <stdlib.h>

#include "base/random.h"

enum {
  SAMPLES = 31,
  NEIGHBOURS = 8,
  MAX_CELLS_AN_EDGE = 2,
};

// A cell's side, in distances to the furthest of an edge's neighbours, and at least in edges.
static const double CELL_IN_SPACINGS = 1.3;
static const double CELL_IN_EDGES = 0.25;
static const double SMALLEST_CELL = 1e-6;

static int compare_numbers(const void *left, const void *right) {
  double a = *(const double *)left;
  double b = *(const double *)right;
  return (a > b) - (a < b);
}

static Vec2 middle(const Edge *edge) {
  return edge->round ? edge->start : vec2_add(edge->start, vec2_scale(edge->span, 0.5));
}

// How far one must go from the point to pass NEIGHBOURS other edges, or all that there are.
static double spacing_at(const Edge *edges, size_t count, Vec2 point) {
  double squares[NEIGHBOURS + 1] = {0};
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    Vec2 offset = vec2_sub(middle(&edges[i]), point);
    double square = vec2_dot(offset, offset);
    if (!edges[i].slot || (kept > NEIGHBOURS && square >= squares[NEIGHBOURS])) {
      continue;
    }
    size_t place = kept > NEIGHBOURS ? NEIGHBOURS : kept++;
    for (; place > 0 && squares[place - 1] > square; place--) {
      squares[place] = squares[place - 1];
    }
    squares[place] = square;
  }
  return kept ? sqrt(squares[kept - 1]) : 0;
}

static const Edge *pick_edge(const Edge *edges, size_t count, Random *random) {
  size_t i = random_below(random, (uint32_t)count);
  while (!edges[i].slot) {
    i = (i + 1) % count;
  }
  return &edges[i];
}

static uint32_t cells_across(double length, double cell_size) {
  uint32_t cells = 1;
  while (cells < (1U << 20) && cells * cell_size < length) {
    cells *= 2;
  }
  return cells;
}

Layout layout_choose(const Edge *edges, size_t count, size_t live) {
  if (live == 0) {
    return (Layout){.cell_size = 1, .columns = 1, .rows = 1};
  }
  double xs[SAMPLES];
  double ys[SAMPLES];
  double cells[SAMPLES];
  Random random = {0};
  for (int i = 0; i < SAMPLES; i++) {
    const Edge *edge = pick_edge(edges, count, &random);
    Vec2 point = middle(edge);
    xs[i] = point.x;
    ys[i] = point.y;
    cells[i] = fmax(CELL_IN_SPACINGS * spacing_at(edges, count, point),
                    CELL_IN_EDGES * vec2_length(edge->span));
  }
  qsort(xs, SAMPLES, sizeof *xs, compare_numbers);
  qsort(ys, SAMPLES, sizeof *ys, compare_numbers);
  qsort(cells, SAMPLES, sizeof *cells, compare_numbers);

  Layout layout = {.cell_size = fmax(cells[SAMPLES / 2], SMALLEST_CELL)};
  Box bulk = {{xs[1], ys[1]}, {xs[SAMPLES - 2], ys[SAMPLES - 2]}};
  Vec2 size = vec2_add(vec2_sub(bulk.max, bulk.min), (Vec2){layout.cell_size, layout.cell_size});
  layout.core = (Box){vec2_sub(bulk.min, size), vec2_add(bulk.max, size)};
  layout.columns = cells_across(size.x, layout.cell_size);
  layout.rows = cells_across(size.y, layout.cell_size);
  while ((uint64_t)layout.columns * layout.rows > MAX_CELLS_AN_EDGE * live) {
    *(layout.columns > layout.rows ? &layout.columns : &layout.rows) /= 2;
  }
  return layout;
}

static bool within_factor(double a, double b, double factor) {
  return a <= b * factor && b <= a * factor;
}

bool layout_serves(const Layout *present, const Layout *wanted) {
  return within_factor(present->cell_size, wanted->cell_size, 1.3) &&
         within_factor(present->columns, wanted->columns, 2) &&
         within_factor(present->rows, wanted->rows, 2) && box_overlaps(present->core, wanted->core);
}
