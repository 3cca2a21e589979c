// Walking a ray through the grid, cell by cell, until no later cell can hold a nearer crossing.
#include "laser/grid.h"
#include "laser/kernels.h"

// Each kind of processor gets its own copy of the walk, with its kernel compiled into it.
#define INLINED static inline __attribute__((always_inline))

// Keeps the pace finite along an axis that the ray does not move on.
static const double NEVER_ZERO = 1e-200;

// The ray's progress along one axis.
typedef struct Stepper {
  int64_t cell, step;
  double first_wall; // from the ray's origin to the far wall of cell 0, in cells
  double pace;       // the length of ray that crosses one cell
} Stepper;

static inline Stepper stepper_at(const Level *level, double origin, double direction,
                                 double start) {
  int64_t forwards = direction >= 0;
  return (Stepper){
      .cell = level_cell(level, start),
      .step = 2 * forwards - 1,
      .first_wall = (double)forwards - origin * level->cells_a_pixel,
      .pace = level->cells.size / (fabs(direction) + NEVER_ZERO),
  };
}

// The distance along the ray at which it leaves its present column or row.
static inline double next_wall(const Stepper *stepper) {
  return fabs(((double)stepper->cell + stepper->first_wall) * stepper->pace);
}

// A ray's way through the cells of one level.
typedef struct Walk {
  const Level *level;
  Stepper x, y;
} Walk;

INLINED Walk walk_from(const Level *level, const Ray *ray, double distance) {
  Vec2 start = ray_point(ray, distance);
  return (Walk){level, stepper_at(level, ray->origin.x, ray->direction.x, start.x),
                stepper_at(level, ray->origin.y, ray->direction.y, start.y)};
}

INLINED uint32_t walk_chain(const Walk *walk) {
  return level_chain(walk->level, walk->x.cell, walk->y.cell);
}

// Goes on to the next cell, and returns the distance along the ray at which that begins.
INLINED double walk_on(Walk *walk) {
  double leaves_column = next_wall(&walk->x);
  double leaves_row = next_wall(&walk->y);
  // Which way it steps is a toss-up, so arithmetic is much faster here than a branch.
  int64_t sideways = leaves_column < leaves_row;
  walk->x.cell += walk->x.step * sideways;
  walk->y.cell += walk->y.step * (1 - sideways);
  return leaves_column < leaves_row ? leaves_column : leaves_row;
}

// Narrows a stretch of the ray to the part between two walls of one axis.
static inline void clip(double origin, double direction, double low, double high, double *from,
                        double *to) {
  if (direction == 0) {
    *to = origin < low || origin > high ? -INFINITY : *to;
    return;
  }
  double first = (low - origin) / direction;
  double second = (high - origin) / direction;
  double enters = first < second ? first : second;
  double leaves = first > second ? first : second;
  *from = enters > *from ? enters : *from;
  *to = leaves < *to ? leaves : *to;
}

static inline void prefetch(const Block *block) {
  for (size_t offset = 0; offset < sizeof *block; offset += 64) {
    __builtin_prefetch((const char *)block + offset);
  }
}

INLINED void search_chain(Kernel *kernel, const Grid *grid, uint32_t chain, const Edge *edges,
                          double limit, Search *search) {
  do {
    const Block *block = &grid->blocks.items[chain];
    chain = block->next;
    prefetch(&grid->blocks.items[chain]);
    // The edge that is hit is needed at once, and which one that is comes too late to fetch it.
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
      __builtin_prefetch(&edges[block->edge[lane]]);
    }
    kernel(block, edges, limit, search);
  } while (chain);
}

static void search_everything(Kernel *kernel, const Grid *grid, const Edge *edges, Search *search) {
  for (size_t i = 0; i < grid->blocks.count; i++) {
    if (grid->blocks.items[i].count) {
      kernel(&grid->blocks.items[i], edges, search->nearest.distance, search);
    }
  }
}

// Walks from one distance along the ray to another. Returns false if it runs out of steps.
INLINED bool walk_fine(Kernel *kernel, const Grid *grid, const Edge *edges, Search *search,
                       double from, double to, size_t *steps) {
  Walk walk = walk_from(&grid->fine, &search->ray, from);
  for (; *steps > 0; --*steps) {
    uint32_t chain = walk_chain(&walk);
    double leaves = walk_on(&walk);
    prefetch(&grid->blocks.items[walk_chain(&walk)]);
    search_chain(kernel, grid, chain, edges, leaves, search);
    if (search->nearest.distance < leaves || to < leaves) {
      return true;
    }
  }
  return false;
}

// The same, going down to the fine level only in crowded cells.
INLINED bool walk_coarse(Kernel *kernel, const Grid *grid, const Edge *edges, Search *search,
                         double from, double to, size_t *steps) {
  Walk walk = walk_from(&grid->coarse, &search->ray, from);
  for (; *steps > 0; --*steps) {
    uint32_t chain = walk_chain(&walk);
    double leaves = walk_on(&walk);
    if (!grid->blocks.items[chain].is_crowded) {
      search_chain(kernel, grid, chain, edges, leaves, search);
    } else if (!walk_fine(kernel, grid, edges, search, from, to < leaves ? to : leaves, steps)) {
      return false;
    }
    if (search->nearest.distance < leaves || to < leaves) {
      return true;
    }
    from = leaves;
  }
  return false;
}

// Tests everything once that is cheaper than walking on.
INLINED void walk_grid(Kernel *kernel, const Grid *grid, const Edge *edges, Search *search,
                       double from, double to) {
  size_t steps = grid->blocks.count;
  bool is_done = grid->coarse.first_chain
                     ? walk_coarse(kernel, grid, edges, search, from, to, &steps)
                     : walk_fine(kernel, grid, edges, search, from, to, &steps);
  if (!is_done) {
    search_everything(kernel, grid, edges, search);
  }
}

INLINED void search_grid(Kernel *kernel, const Grid *grid, const Edge *edges, Search *search) {
  const Ray *ray = &search->ray;
  if (!grid_reaches(grid, ray->origin)) {
    search_everything(kernel, grid, edges, search);
    return;
  }
  if (grid->loose_count) {
    search_chain(kernel, grid, GRID_LOOSE, edges, ray->range, search);
  }
  const Box *bounds = &grid->bounds;
  double from = ray->after.distance;
  double to = ray->range;
  clip(ray->origin.x, ray->direction.x, bounds->min.x, bounds->max.x, &from, &to);
  clip(ray->origin.y, ray->direction.y, bounds->min.y, bounds->max.y, &from, &to);
  if (from > to || bounds->min.x > bounds->max.x) {
    return;
  }
  // The usual ray starts inside the bounds, and so need not wait for the divisions above.
  if (box_overlaps(*bounds, (Box){ray->origin, ray->origin})) {
    walk_grid(kernel, grid, edges, search, ray->after.distance, to);
  } else {
    walk_grid(kernel, grid, edges, search, from, to);
  }
}

static void search_scalar(const Grid *grid, const Edge *edges, Search *search) {
  search_grid(test_scalar, grid, edges, search);
}

#if defined(__x86_64__)

__attribute__((target("avx2"), flatten)) static void
search_avx2(const Grid *grid, const Edge *edges, Search *search) {
  search_grid(test_avx2, grid, edges, search);
}

__attribute__((target("avx512f"), flatten)) static void
search_avx512(const Grid *grid, const Edge *edges, Search *search) {
  search_grid(test_avx512, grid, edges, search);
}

#endif

GridSearch *grid_search_with(KernelKind kind) {
#if defined(__x86_64__)
  if (kind >= KERNEL_AVX512 && __builtin_cpu_supports("avx512f")) {
    return search_avx512;
  }
  if (kind >= KERNEL_AVX2 && __builtin_cpu_supports("avx2")) {
    return search_avx2;
  }
#else
  (void)kind;
#endif
  return search_scalar;
}
