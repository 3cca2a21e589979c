#include "nav/mesh.h"

#include "nav/patch.h"

static const CellRun EVERY_CELL = {0, UINT32_MAX};
static const Box NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

// A hash table of the seams that wait for their twins. An entry is a side's number plus one.
typedef struct Seams {
  int32_t *entries;
  uint32_t mask;
} Seams;

// A cell that the depth-first walk is in.
typedef struct Visit {
  int32_t cell;
  int32_t door;      // the side that it was entered by, or MESH_WALL
  int32_t side, end; // those that are still to try
  int32_t earliest;  // the lowest rank reachable from here on without going back through the door
} Visit;

static void join_seam(Mesh *mesh, Seams *seams, int32_t number) {
  Side *side = &mesh->sides[number];
  GridPoint end = side_end(mesh, side);
  // By its middle, which its twin shares.
  uint32_t hash = (uint32_t)(side->start.x + end.x) * 0x9E3779B1U +
                  (uint32_t)(side->start.y + end.y) * 0x85EBCA77U;
  uint32_t at = (hash ^ hash >> 15) & seams->mask;
  for (; seams->entries[at] != 0; at = (at + 1) & seams->mask) {
    Side *other = &mesh->sides[seams->entries[at] - 1];
    if (grid_equal(other->start, end) && grid_equal(side_end(mesh, other), side->start)) {
      side->twin = seams->entries[at] - 1;
      other->twin = number;
      side->leads_to = other->leads_to = EVERY_CELL;
      return;
    }
  }
  seams->entries[at] = number + 1;
}

static void add_patch(Mesh *mesh, Seams *seams, const Patch *patch) {
  int32_t first_side = mesh->side_count;
  int32_t first_cell = mesh->cell_count;
  int32_t first_corner = mesh->corner_count;
  Side *sides = mesh->sides + first_side;
  for (size_t i = 0; i < patch->sides.count; i++) {
    Side side = patch->sides.items[i];
    bool is_wall = side.twin == MESH_WALL;
    side.corner += side.corner == MESH_OPEN ? 0 : first_corner;
    side.cell += first_cell;
    side.next += first_side;
    side.twin += is_wall ? 0 : first_side;
    side.leads_to.count = is_wall ? 0 : EVERY_CELL.count;
    sides[i] = side;
  }
  for (size_t i = 0; i < patch->cells.count; i++) {
    Cell cell = patch->cells.items[i];
    cell.first_side += first_side;
    mesh->cells[first_cell + i] = cell;
    mesh->bounds[mesh->first_leaf + first_cell + i] = patch->bounds.items[i];
  }
  mesh->side_count += (int32_t)patch->sides.count;
  mesh->cell_count += (int32_t)patch->cells.count;
  mesh->corner_count += patch->corner_count;
  for (size_t i = 0; i < patch->seams.count; i++) {
    join_seam(mesh, seams, first_side + patch->seams.items[i]);
  }
}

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

// The patches have numbered all their other corners.
static void number_rim_corners(Mesh *mesh, const Patch *const *patches, size_t count) {
  const Side *sides = mesh->sides;
  for (size_t i = 0; i < count; sides += patches[i++]->sides.count) {
    for (size_t j = 0; j < patches[i]->rim_walls.count; j++) {
      const Side *side = &sides[patches[i]->rim_walls.items[j]];
      if (side->twin == MESH_WALL) {
        mesh_number_corner(mesh->sides, side, &mesh->corner_count);
      }
    }
  }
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
static int32_t next_door(const Mesh *mesh, Visit *visit) {
  int32_t earliest = visit->earliest;
  int32_t door = MESH_WALL;
  int32_t number = visit->side;
  for (; number < visit->end && door == MESH_WALL; number++) {
    int32_t twin = mesh->sides[number].twin;
    if (twin != MESH_WALL && number != visit->door) {
      const Cell *beyond = &mesh->cells[mesh->sides[twin].cell];
      if (beyond->region == 0) {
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
  int32_t region = first_cell + 1;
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

static void rank_cells(Mesh *mesh) {
  mesh->visits =
      memory_reserve(mesh->visits, &mesh->visit_room, (size_t)mesh->cell_count + 1, sizeof(Visit));
  int32_t rank = 0;
  for (int32_t cell = 0; cell < mesh->cell_count; cell++) {
    if (mesh->cells[cell].region == 0) {
      rank = walk_region(mesh, cell, rank);
    }
  }
}

// Cells with close numbers are close in space, so the tree needs no sorting.
static void complete_bounds(Mesh *mesh) {
  for (int32_t node = mesh->first_leaf + mesh->cell_count; node < 2 * mesh->first_leaf; node++) {
    mesh->bounds[node] = NOWHERE;
  }
  for (size_t node = (size_t)mesh->first_leaf - 1; node > 0; node--) {
    mesh->bounds[node] = box_union(mesh->bounds[2 * node], mesh->bounds[2 * node + 1]);
  }
}

static int32_t power_of_two_from(size_t least) {
  int32_t power = 1;
  while ((size_t)power < least) {
    power *= 2;
  }
  return power;
}

void mesh_sew(Mesh *mesh, const Patch *const *patches, size_t count, double scale) {
  size_t sides = 1;
  size_t cells = 1;
  size_t seam_count = 1;
  for (size_t i = 0; i < count; i++) {
    sides += patches[i]->sides.count;
    cells += patches[i]->cells.count;
    seam_count += patches[i]->seams.count;
  }
  mesh->scale = scale;
  mesh->side_count = mesh->cell_count = mesh->corner_count = 0;
  mesh->first_leaf = power_of_two_from(cells);
  mesh->sides = memory_reserve(mesh->sides, &mesh->side_room, sides, sizeof(Side));
  mesh->cells = memory_reserve(mesh->cells, &mesh->cell_room, cells, sizeof(Cell));
  mesh->bounds =
      memory_reserve(mesh->bounds, &mesh->bounds_room, 2 * (size_t)mesh->first_leaf, sizeof(Box));

  uint32_t room = (uint32_t)power_of_two_from(2 * seam_count);
  Seams seams = {memory_new(room, sizeof(int32_t)), room - 1};
  for (size_t i = 0; i < count; i++) {
    add_patch(mesh, &seams, patches[i]);
  }
  memory_free(seams.entries);
  number_rim_corners(mesh, patches, count);
  rank_cells(mesh);
  complete_bounds(mesh);
}

void mesh_free(Mesh *mesh) {
  memory_free(mesh->sides);
  memory_free(mesh->cells);
  memory_free(mesh->bounds);
  memory_free(mesh->visits);
  *mesh = (Mesh){0};
}
