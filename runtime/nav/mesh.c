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
  int32_t door;     // the side that it was entered by, or MESH_WALL
  int32_t side;     // the next to try
  int32_t earliest; // the lowest rank reachable from here on without going back through the door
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
  Side *sides = mesh->sides + first_side;
  for (size_t i = 0; i < patch->sides.count; i++) {
    Side side = patch->sides.items[i];
    bool is_wall = side.twin == MESH_WALL;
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
  for (size_t i = 0; i < patch->seams.count; i++) {
    join_seam(mesh, seams, first_side + patch->seams.items[i]);
  }
}

// The next side that starts at the same corner, in the cell beyond this one.
static Side *side_beyond(const Mesh *mesh, const Side *side) {
  return &mesh->sides[mesh->sides[side->twin].next];
}

// If the corner at the end of this wall juts out, gives one number to all the sides that start
// there.
static void number_corner(Mesh *mesh, const Side *wall) {
  Side *side = &mesh->sides[wall->next];
  const Side *next_wall = side;
  while (next_wall->twin != MESH_WALL) {
    next_wall = side_beyond(mesh, next_wall);
  }
  if (next_wall == side || grid_turn(wall->start, side->start, side_end(mesh, next_wall)) >= 0) {
    return;
  }
  for (; side != next_wall; side = side_beyond(mesh, side)) {
    side->corner = mesh->corner_count;
  }
  side->corner = mesh->corner_count++;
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

static Visit enter_cell(Mesh *mesh, int32_t cell, int32_t door, int32_t region, int32_t rank) {
  mesh->cells[cell].region = region;
  mesh->cells[cell].rank = rank;
  return (Visit){cell, door, mesh->cells[cell].first_side, rank};
}

// Ranks the cells that can be reached from this one, and returns the next rank.
static int32_t walk_region(Mesh *mesh, Visit *visits, int32_t first_cell, int32_t rank) {
  int32_t region = first_cell + 1;
  Visit *visit = visits;
  *visit = enter_cell(mesh, first_cell, MESH_WALL, region, rank++);
  for (;;) {
    const Cell *cell = &mesh->cells[visit->cell];
    if (visit->side == cell->first_side + cell->side_count) {
      if (visit == visits) {
        return rank;
      }
      leave_cell(mesh, visit, visit - 1, rank);
      visit--;
      continue;
    }
    int32_t number = visit->side++;
    const Side *side = &mesh->sides[number];
    if (side->twin == MESH_WALL) {
      number_corner(mesh, side);
    } else if (number != visit->door) {
      int32_t beyond = mesh->sides[side->twin].cell;
      if (mesh->cells[beyond].region == 0) {
        *++visit = enter_cell(mesh, beyond, side->twin, region, rank++);
      } else if (mesh->cells[beyond].rank < visit->earliest) {
        visit->earliest = mesh->cells[beyond].rank;
      }
    }
  }
}

static void rank_cells(Mesh *mesh) {
  Visit *visits = memory_resize(NULL, (size_t)mesh->cell_count + 1, sizeof *visits);
  int32_t rank = 0;
  for (int32_t cell = 0; cell < mesh->cell_count; cell++) {
    if (mesh->cells[cell].region == 0) {
      rank = walk_region(mesh, visits, cell, rank);
    }
  }
  memory_free(visits);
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
  rank_cells(mesh);
  complete_bounds(mesh);
}

void mesh_free(Mesh *mesh) {
  memory_free(mesh->sides);
  memory_free(mesh->cells);
  memory_free(mesh->bounds);
  *mesh = (Mesh){0};
}
