#include "nav/regions.h"

static const CellRun EVERY_CELL = {0, UINT32_MAX};
static const CellRun NO_CELL = {0, 0};

// A cell that the depth-first walk is in.
typedef struct Visit {
  int32_t cell;
  int32_t door;      // the side that it was entered by, or MESH_WALL
  int32_t side, end; // those that are still to try
  int32_t earliest;  // the lowest rank reachable from here on without going back through the door
} Visit;

static bool is_ranked(const Mesh *mesh, const Cell *cell) {
  return cell->rank > mesh->stale_rank;
}

// If its door is the only way to the cells found since, a search need not go in for any other cell,
// nor come out for one of them. On real maps that spares it most of the mesh.
static void leave_cell(Mesh *mesh, const Visit *left, Visit *parent, int32_t next_rank) {
  int32_t rank = mesh->cells[left->cell].rank;
  if (left->earliest == rank) {
    Side *door = &mesh->sides[left->door];
    uint32_t count = (uint32_t)(next_rank - rank);
    mesh->sides[door->twin].leads_to = (CellRun){(uint32_t)rank, count};
    door->leads_to = (CellRun){(uint32_t)next_rank, 0 - count};
  } else if (left->earliest < parent->earliest) {
    parent->earliest = left->earliest;
  }
}

static Visit enter_cell(Mesh *mesh, int32_t number, int32_t door, int32_t region, int32_t rank) {
  Cell *cell = &mesh->cells[number];
  cell->region = region;
  cell->rank = rank;
  return (Visit){number, door, cell->first_side, cell->first_side + cell->side_count, rank};
}

// Goes on to the next side that leads to an unvisited cell, and returns its twin; or MESH_WALL.
static int32_t next_door(Mesh *mesh, Visit *visit) {
  int32_t earliest = visit->earliest;
  int32_t door = MESH_WALL;
  int32_t number = visit->side;
  for (; number < visit->end && door == MESH_WALL; number++) {
    int32_t twin = mesh->sides[number].twin;
    mesh->sides[number].leads_to = twin == MESH_WALL ? NO_CELL : EVERY_CELL;
    if (twin != MESH_WALL && number != visit->door) {
      const Cell *beyond = &mesh->cells[mesh->sides[twin].cell];
      if (!is_ranked(mesh, beyond)) {
        door = twin;
      } else if (beyond->rank < earliest) {
        earliest = beyond->rank;
      }
    }
  }
  visit->side = number;
  visit->earliest = earliest;
  return door;
}

// Ranks the cells that can be reached from this one, and returns the next rank.
static int32_t walk_region(Mesh *mesh, int32_t first_cell, int32_t rank) {
  int32_t region = rank;
  Visit *visit = mesh->visits;
  *visit = enter_cell(mesh, first_cell, MESH_WALL, region, rank++);
  for (;;) {
    int32_t door = next_door(mesh, visit);
    if (door != MESH_WALL) {
      *++visit = enter_cell(mesh, mesh->sides[door].cell, door, region, rank++);
    } else if (visit == mesh->visits) {
      return rank;
    } else {
      leave_cell(mesh, visit, visit - 1, rank);
      visit--;
    }
  }
}

int32_t regions_find(Mesh *mesh, int32_t cell) {
  if (!is_ranked(mesh, &mesh->cells[cell])) {
    mesh->visits =
        memory_reserve(mesh->visits, &mesh->visit_room, (size_t)mesh->cell_count, sizeof(Visit));
    mesh->last_rank = walk_region(mesh, cell, mesh->last_rank + 1) - 1;
  }
  return mesh->cells[cell].region;
}
