// Both searches go down the mesh's tree of plots, then each plot's tree of cells. They work in grid
// steps.
#include "nav/locate.h"

#include <float.h>

#include "nav/patch.h"

// Grid steps by which a point may miss the mesh: more than snapping and closing gaps move a wall.
static const double SLACK = 16;

enum {
  NO_LEAF = -1,
};

// A walk down a tree of bounds. At most one node waits for each level.
typedef struct Descent {
  const Bounds *bounds;
  int32_t waiting[40];
  int count;
} Descent;

typedef struct Closest {
  Vec2 point;
  double squared_distance;
  int32_t cell;
} Closest;

static bool cell_holds(const Mesh *mesh, int32_t cell, GridPoint point) {
  const Side *sides = &mesh->sides[mesh->cells[cell].first_side];
  for (int32_t i = 0; i < mesh->cells[cell].side_count; i++) {
    if (grid_turn(sides[i].start, side_end(mesh, &sides[i]), point) < 0) {
      return false;
    }
  }
  return true;
}

static GridPoint rounded(Vec2 point) {
  return (GridPoint){(int32_t)lround(point.x), (int32_t)lround(point.y)};
}

static Descent descend(const Bounds *bounds) {
  return (Descent){bounds, {1}, 1};
}

// For next_holding, which keeps only boxes that hold the point waiting.
static void descend_to(Descent *descent, const Bounds *bounds, GridPoint point) {
  Vec2 spot = grid_to_vec2(point);
  descent->bounds = bounds;
  descent->waiting[0] = 1;
  descent->count = box_overlaps(bounds_whole(bounds), (Box){spot, spot});
}

// The next box in their order that holds the point, or NO_LEAF.
static inline int32_t next_holding(Descent *descent, GridPoint point) {
  const Box *nodes = descent->bounds->nodes.items;
  Vec2 spot = grid_to_vec2(point);
  int count = descent->count;
  while (count > 0) {
    int32_t node = descent->waiting[--count];
    if (node >= descent->bounds->first_leaf) {
      descent->count = count;
      return node - descent->bounds->first_leaf;
    }
    // Without branches, which no processor could predict here.
    for (int32_t child = 2 * node + 1; child >= 2 * node; child--) {
      const Box *box = &nodes[child];
      descent->waiting[count] = child;
      count += (box->min.x <= spot.x) & (spot.x <= box->max.x) & (box->min.y <= spot.y) &
               (spot.y <= box->max.y);
    }
  }
  return NO_LEAF;
}

static void find_in_plot(const Mesh *mesh, const Plot *plot, Place *place) {
  Descent cells;
  descend_to(&cells, &plot->patch->bounds, place->point);
  for (int32_t cell; (cell = next_holding(&cells, place->point)) != NO_LEAF;) {
    if (cell_holds(mesh, plot->first_cell + cell, place->point)) {
      LIST_PUSH(place->cells, plot->first_cell + cell);
    }
  }
}

static bool find_cells(const Mesh *mesh, GridPoint point, Place *place) {
  place->point = point;
  place->cells.count = 0;
  Descent plots;
  descend_to(&plots, &mesh->bounds, point);
  for (int32_t plot; (plot = next_holding(&plots, point)) != NO_LEAF;) {
    find_in_plot(mesh, &mesh->plots.items[plot], place);
  }
  return place->cells.count > 0;
}

static void consider_cell(const Mesh *mesh, int32_t cell, Vec2 point, Closest *closest) {
  const Side *sides = &mesh->sides[mesh->cells[cell].first_side];
  bool within = true;
  for (int32_t i = 0; i < mesh->cells[cell].side_count; i++) {
    Vec2 start = grid_to_vec2(sides[i].start);
    Vec2 along = vec2_sub(grid_to_vec2(side_end(mesh, &sides[i])), start);
    Vec2 offset = vec2_sub(point, start);
    if (vec2_cross(along, offset) >= 0) {
      continue;
    }
    within = false;
    double share = fmin(fmax(vec2_dot(offset, along) / vec2_dot(along, along), 0), 1);
    Vec2 foot = vec2_add(start, vec2_scale(along, share));
    Vec2 gap = vec2_sub(point, foot);
    if (vec2_dot(gap, gap) < closest->squared_distance) {
      *closest = (Closest){foot, vec2_dot(gap, gap), cell};
    }
  }
  if (within) {
    *closest = (Closest){point, 0, cell};
  }
}

// The next box that is nearer to the point than the closest so far, or NO_LEAF.
static int32_t next_nearer(Descent *descent, Vec2 point, const Closest *closest) {
  const Box *nodes = descent->bounds->nodes.items;
  while (descent->count > 0) {
    int32_t node = descent->waiting[--descent->count];
    if (!(box_squared_distance(nodes[node], point) < closest->squared_distance)) {
      continue;
    }
    if (node >= descent->bounds->first_leaf) {
      return node - descent->bounds->first_leaf;
    }
    int32_t child = 2 * node;
    bool second_is_nearer =
        box_squared_distance(nodes[child + 1], point) < box_squared_distance(nodes[child], point);
    descent->waiting[descent->count++] = child + !second_is_nearer;
    descent->waiting[descent->count++] = child + second_is_nearer;
  }
  return NO_LEAF;
}

static void consider_plot(const Mesh *mesh, const Plot *plot, Vec2 point, Closest *closest) {
  Descent cells = descend(&plot->patch->bounds);
  for (int32_t cell; (cell = next_nearer(&cells, point, closest)) != NO_LEAF;) {
    consider_cell(mesh, plot->first_cell + cell, point, closest);
  }
}

// Its cell is MESH_WALL if the mesh comes no nearer than the limit.
static Closest closest_within(const Mesh *mesh, Vec2 point, double limit) {
  Closest closest = {point, limit * limit, MESH_WALL};
  Descent plots = descend(&mesh->bounds);
  for (int32_t plot; (plot = next_nearer(&plots, point, &closest)) != NO_LEAF;) {
    consider_plot(mesh, &mesh->plots.items[plot], point, &closest);
  }
  return closest;
}

// A grid point in the cell, close to a point on its edge.
static GridPoint step_inside(const Mesh *mesh, int32_t cell, Vec2 point) {
  const Side *sides = &mesh->sides[mesh->cells[cell].first_side];
  int32_t count = mesh->cells[cell].side_count;
  GridPoint centre = rounded(point);
  static const GridPoint STEPS[] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
    if (cell_holds(mesh, cell, grid_sub(centre, STEPS[i]))) {
      return grid_sub(centre, STEPS[i]);
    }
  }
  // The cell is a needle here, so its nearest corner has the same view.
  GridPoint corner = sides[0].start;
  for (int32_t i = 1; i < count; i++) {
    if (vec2_distance(point, grid_to_vec2(sides[i].start)) <
        vec2_distance(point, grid_to_vec2(corner))) {
      corner = sides[i].start;
    }
  }
  return corner;
}

bool mesh_locate(const Mesh *mesh, Vec2 point, Place *place) {
  point = vec2_scale(point, mesh->scale);
  double size = fabs(point.x) + fabs(point.y);
  if (!(size <= 3.0 * GRID_LIMIT)) {
    return false;
  }
  if (find_cells(mesh, rounded(point), place)) {
    return true;
  }
  Closest closest = closest_within(mesh, point, SLACK + size * FLT_EPSILON);
  return closest.cell != MESH_WALL &&
         find_cells(mesh, step_inside(mesh, closest.cell, closest.point), place);
}

bool mesh_nearest(const Mesh *mesh, Vec2 point, Vec2 *nearest) {
  Closest closest = closest_within(mesh, vec2_scale(point, mesh->scale), INFINITY);
  *nearest = vec2_scale(closest.point, 1 / mesh->scale);
  return closest.cell != MESH_WALL;
}
