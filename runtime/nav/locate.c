// Both searches go down the mesh's tree of bounds, and work in grid steps.
#include "nav/locate.h"

#include <float.h>

// Grid steps by which a point may miss the mesh: more than snapping and closing gaps move a wall.
static const double SLACK = 16;

// Nodes waiting in a walk of the tree: at most one for each level.
typedef struct NodeStack {
  int32_t nodes[40];
  int count;
} NodeStack;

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

static bool find_cells(const Mesh *mesh, GridPoint point, Place *place) {
  place->point = point;
  place->cells.count = 0;
  Box spot = {grid_to_vec2(point), grid_to_vec2(point)};
  for (NodeStack stack = {{1}, 1}; stack.count > 0;) {
    int32_t node = stack.nodes[--stack.count];
    if (!box_overlaps(mesh->bounds[node], spot)) {
      continue;
    }
    if (node < mesh->first_leaf) {
      stack.nodes[stack.count++] = 2 * node + 1;
      stack.nodes[stack.count++] = 2 * node;
    } else if (cell_holds(mesh, node - mesh->first_leaf, point)) {
      LIST_PUSH(place->cells, node - mesh->first_leaf);
    }
  }
  return place->cells.count > 0;
}

// Infinite for an empty box.
static double squared_distance_to(Box box, Vec2 point) {
  Vec2 gap = {fmax(fmax(box.min.x - point.x, point.x - box.max.x), 0),
              fmax(fmax(box.min.y - point.y, point.y - box.max.y), 0)};
  return vec2_dot(gap, gap);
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

// Its cell is MESH_WALL if the mesh comes no nearer than the limit.
static Closest closest_within(const Mesh *mesh, Vec2 point, double limit) {
  Closest closest = {point, limit * limit, MESH_WALL};
  for (NodeStack stack = {{1}, 1}; stack.count > 0;) {
    int32_t node = stack.nodes[--stack.count];
    if (!(squared_distance_to(mesh->bounds[node], point) < closest.squared_distance)) {
      continue;
    }
    if (node >= mesh->first_leaf) {
      consider_cell(mesh, node - mesh->first_leaf, point, &closest);
      continue;
    }
    int32_t child = 2 * node;
    bool second_is_nearer = squared_distance_to(mesh->bounds[child + 1], point) <
                            squared_distance_to(mesh->bounds[child], point);
    stack.nodes[stack.count++] = child + !second_is_nearer;
    stack.nodes[stack.count++] = child + second_is_nearer;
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
