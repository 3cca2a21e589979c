#include "nav/mesh.h"

// The next side that starts at the same corner, in the cell beyond this one.
static Side *side_beyond(Side *sides, const Side *side) {
  return &sides[sides[side->twin].next];
}

void mesh_number_corner(Side *sides, const Side *wall, int32_t *count) {
  Side *side = &sides[wall->next];
  const Side *next_wall = side;
  while (next_wall->twin != MESH_WALL) {
    next_wall = side_beyond(sides, next_wall);
  }
  if (next_wall == side || grid_turn(wall->start, side->start, sides[next_wall->next].start) >= 0) {
    return;
  }
  for (; side != next_wall; side = side_beyond(sides, side)) {
    side->corner = *count;
  }
  side->corner = (*count)++;
}

const Cell *mesh_cell(const Mesh *mesh, int32_t index) {
  const Plot *plots = mesh->plots.items;
  size_t low = 0;
  size_t high = mesh->plots.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (plots[middle].cells_before <= index) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return &mesh->cells[plots[low].first_cell + index - plots[low].cells_before];
}

void mesh_free(Mesh *mesh) {
  memory_free(mesh->sides);
  memory_free(mesh->cells);
  LIST_FREE(mesh->plots);
  bounds_free(&mesh->bounds);
  memory_free(mesh->visits);
  *mesh = (Mesh){0};
}
