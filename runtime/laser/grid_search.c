// Walking a ray through the grid, cell by cell, until no later cell can hold a nearer crossing.
#include "laser/grid.h"

// The ray's progress along one axis.
typedef struct Stepper {
  int64_t cell, step;
  double wall;      // the offset from a cell's number to that of the wall ahead
  double origin;    // in cells
  double pace;      // pixels of ray for one cell of this axis; infinite when it runs across it
  double next_wall; // the distance along the ray at which it leaves the cell
} Stepper;

static inline void aim_at_wall(Stepper *stepper) {
  stepper->next_wall = fabs(((double)stepper->cell + stepper->wall) - stepper->origin) * stepper->pace;
}

static inline Stepper stepper_at(const Grid *grid, double origin, double direction,
                                 double distance) {
  bool forwards = direction >= 0;
  Stepper stepper = {
      .cell = grid_cell(grid, origin + direction * distance),
      .step = forwards ? 1 : -1,
      .wall = forwards,
      .origin = origin * grid->cells_a_pixel,
      .pace = grid->layout.cell_size / fabs(direction),
  };
  aim_at_wall(&stepper);
  return stepper;
}

static inline void step(Stepper *stepper) {
  stepper->cell += stepper->step;
  aim_at_wall(stepper);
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

static inline void search_chain(const Grid *grid, uint32_t chain, const Edge *edges,
                                Search *search) {
  do {
    const Block *block = &grid->blocks.items[chain];
    grid->kernel(block, edges, search);
    chain = block->next;
  } while (chain);
}

static void search_everything(const Grid *grid, const Edge *edges, Search *search) {
  for (size_t i = 0; i < grid->blocks.count; i++) {
    if (grid->blocks.items[i].count) {
      grid->kernel(&grid->blocks.items[i], edges, search);
    }
  }
}

// Returns false, unfinished, once the walk has cost as much as testing everything would.
static bool walk(const Grid *grid, const Edge *edges, Search *search) {
  const Ray *ray = &search->ray;
  const Box *bounds = &grid->bounds;
  double from = ray->after.distance;
  double to = ray->range;
  clip(ray->origin.x, ray->direction.x, bounds->min.x, bounds->max.x, &from, &to);
  clip(ray->origin.y, ray->direction.y, bounds->min.y, bounds->max.y, &from, &to);
  if (from > to || bounds->min.x > bounds->max.x) {
    return true;
  }
  Stepper x = stepper_at(grid, ray->origin.x, ray->direction.x, from);
  Stepper y = stepper_at(grid, ray->origin.y, ray->direction.y, from);
  for (size_t steps = grid->blocks.count; steps > 0; steps--) {
    search_chain(grid, grid_chain(grid, x.cell, y.cell), edges, search);
    bool sideways = x.next_wall < y.next_wall;
    double leaves = sideways ? x.next_wall : y.next_wall;
    if (search->nearest.distance < leaves || to < leaves) {
      return true;
    }
    if (sideways) {
      step(&x);
    } else {
      step(&y);
    }
  }
  return false;
}

void grid_search(const Grid *grid, const Edge *edges, Search *search) {
  if (grid->loose_count) {
    search_chain(grid, GRID_LOOSE, edges, search);
  }
  if (!grid_reaches(grid, search->ray.origin) || !walk(grid, edges, search)) {
    search_everything(grid, edges, search);
  }
}
