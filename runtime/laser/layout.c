// Everything here is a median or a quantile of samples, so that a few giant or distant optics, or
// a wide gap between two crowds, cannot spoil the cells for the rest.
#include "laser/layout.h"

#include <stdlib.h>

#include "base/random.h"

enum {
  SAMPLES = 31,
  SPACE_SAMPLES = 7,
  NEIGHBOURS = 8,
  MAX_CELLS_AN_EDGE = 2,
};

// A cell's side, in distances to the furthest of an edge's neighbours, and at least in edges.
static const double CELL_IN_SPACINGS = 1.3;
static const double CELL_IN_EDGES = 0.25;
static const double SMALLEST_CELL = 1e-6;

// Coarse cells pay for their upkeep only when they are this many fine ones across.
static const double LEAST_COARSENESS = 3;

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

static Cells cells_over(Vec2 area, double size, size_t live) {
  Cells cells = {size, cells_across(area.x, size), cells_across(area.y, size)};
  while ((uint64_t)cells.columns * cells.rows > MAX_CELLS_AN_EDGE * live) {
    *(cells.columns > cells.rows ? &cells.columns : &cells.rows) /= 2;
  }
  return cells;
}

// The size of cell that suits a typical point of the box, whether or not an edge is there.
static double size_for_space(const Edge *edges, size_t count, Box box, Random *random) {
  double sizes[SPACE_SAMPLES];
  Vec2 step = vec2_scale(vec2_sub(box.max, box.min), 1.0 / SAMPLES);
  for (int i = 0; i < SPACE_SAMPLES; i++) {
    Vec2 point = box.min;
    point.x += step.x * random_below(random, SAMPLES);
    point.y += step.y * random_below(random, SAMPLES);
    sizes[i] = CELL_IN_SPACINGS * spacing_at(edges, count, point);
  }
  qsort(sizes, SPACE_SAMPLES, sizeof *sizes, compare_numbers);
  return sizes[SPACE_SAMPLES / 2];
}

Layout layout_choose(const Edge *edges, size_t count, size_t live) {
  if (live == 0) {
    return (Layout){.fine = {.size = 1, .columns = 1, .rows = 1}};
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

  double fine = fmax(cells[SAMPLES / 2], SMALLEST_CELL);
  Box bulk = {{xs[1], ys[1]}, {xs[SAMPLES - 2], ys[SAMPLES - 2]}};
  Vec2 area = vec2_add(vec2_sub(bulk.max, bulk.min), (Vec2){fine, fine});
  Layout layout = {.fine = cells_over(area, fine, live),
                   .core = {vec2_sub(bulk.min, area), vec2_add(bulk.max, area)}};
  double coarse = size_for_space(edges, count, bulk, &random);
  if (coarse >= LEAST_COARSENESS * fine) {
    layout.coarse = cells_over(vec2_scale(area, 2), coarse, live);
  }
  return layout;
}

static bool within_factor(double a, double b, double factor) {
  return a <= b * factor && b <= a * factor;
}

static bool cells_serve(Cells present, Cells wanted, double size_factor) {
  return within_factor(present.size, wanted.size, size_factor) &&
         within_factor(present.columns, wanted.columns, 2) &&
         within_factor(present.rows, wanted.rows, 2);
}

bool layout_serves(const Layout *present, const Layout *wanted) {
  return cells_serve(present->fine, wanted->fine, 1.3) &&
         cells_serve(present->coarse, wanted->coarse, 2) &&
         box_overlaps(present->core, wanted->core);
}
