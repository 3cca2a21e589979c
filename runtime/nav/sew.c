// A new patch is copied to the end of the mesh's arrays, and one that has gone leaves a hole. Once
// the holes outgrow the rest, the mesh starts again from nothing.
#include "nav/sew.h"

enum {
  MOST_CHANGES = 64,   // patches that come or go. With more, it is quicker to start again
  MOST_RANK = 1 << 30, // leaves room to rank every cell once more
};

// A hash table of the seams that wait for their twins. An entry is a side's number plus one.
typedef struct Seams {
  int32_t *entries;
  uint32_t mask;
} Seams;

// The boxes of the patches that have come or gone.
typedef LIST(Box) Changes;

typedef LIST(const Plot *) PlotsToJoin;

// The plot that the patch had when the mesh was last sewn, or NULL.
static Plot *plot_of(const Mesh *mesh, const Patch *patch) {
  if (patch->plot == 0 || patch->plot > mesh->plots.count) {
    return NULL;
  }
  Plot *plot = &mesh->plots.items[patch->plot - 1];
  return plot->patch == patch ? plot : NULL;
}

// Makes walls of the seams that lead into it. Its patch may no longer exist.
static void unpick_plot(Mesh *mesh, const Plot *plot) {
  int32_t end = plot->first_side + plot->side_count;
  for (int32_t side = plot->first_side; side < end; side++) {
    int32_t twin = mesh->sides[side].twin;
    if (twin != MESH_WALL && (twin < plot->first_side || twin >= end)) {
      mesh->sides[twin].twin = MESH_WALL;
    }
  }
}

// Takes out the plots whose patches are not among these.
static Changes find_changes(Mesh *mesh, Patch *const *patches, size_t count) {
  Changes changes = {0};
  bool *stays = memory_new(mesh->plots.count + 1, sizeof *stays);
  for (size_t i = 0; i < count; i++) {
    if (plot_of(mesh, patches[i])) {
      stays[patches[i]->plot - 1] = true;
    } else {
      LIST_PUSH(changes, patches[i]->box);
    }
  }
  for (size_t i = 0; i < mesh->plots.count; i++) {
    if (!stays[i]) {
      unpick_plot(mesh, &mesh->plots.items[i]);
      LIST_PUSH(changes, mesh->plots.items[i].box);
    }
  }
  memory_free(stays);
  return changes;
}

static bool touches_a_change(const Changes *changes, Box box) {
  for (size_t i = 0; i < changes->count; i++) {
    if (box_overlaps(box, changes->items[i])) {
      return true;
    }
  }
  return false;
}

static bool is_on_a_change(const Changes *changes, GridPoint point) {
  return mesh_may_be_on_seam(point) &&
         touches_a_change(changes, (Box){grid_to_vec2(point), grid_to_vec2(point)});
}

static bool is_worn_out(const Mesh *mesh) {
  size_t most = 0;
  for (size_t i = 0; i < mesh->plots.count; i++) {
    most += 2 * (size_t)mesh->plots.items[i].side_count;
  }
  return (size_t)mesh->sides_used > most || (size_t)mesh->corner_count > most ||
         mesh->last_rank > MOST_RANK;
}

static void start_again(Mesh *mesh) {
  mesh->plots.count = 0;
  mesh->sides_used = mesh->cells_used = mesh->corner_count = mesh->last_rank = 0;
}

static Plot add_plot(Mesh *mesh, const Patch *patch) {
  Plot plot = {.patch = patch,
               .box = patch->box,
               .cell_bounds = bounds_whole(&patch->bounds),
               .first_side = mesh->sides_used,
               .side_count = (int32_t)patch->sides.count,
               .first_cell = mesh->cells_used};
  mesh->sides_used += plot.side_count;
  mesh->cells_used += (int32_t)patch->cells.count;
  mesh->sides =
      memory_reserve(mesh->sides, &mesh->side_room, (size_t)mesh->sides_used, sizeof(Side));
  mesh->cells =
      memory_reserve(mesh->cells, &mesh->cell_room, (size_t)mesh->cells_used, sizeof(Cell));
  for (size_t i = 0; i < patch->sides.count; i++) {
    Side side = patch->sides.items[i];
    side.corner += side.corner == MESH_OPEN ? 0 : mesh->corner_count;
    side.cell += plot.first_cell;
    side.next += plot.first_side;
    side.twin += side.twin == MESH_WALL ? 0 : plot.first_side;
    mesh->sides[plot.first_side + i] = side;
  }
  for (size_t i = 0; i < patch->cells.count; i++) {
    Cell cell = patch->cells.items[i];
    cell.first_side += plot.first_side;
    mesh->cells[plot.first_cell + i] = cell;
  }
  mesh->corner_count += patch->corner_count;
  return plot;
}

// Gives each patch a plot, in their order: the one that it had, or a new one.
static void lay_plots(Mesh *mesh, Patch *const *patches, size_t count) {
  Plots plots = {0};
  LIST_RESERVE(plots, count);
  Box *boxes = bounds_begin(&mesh->bounds, count);
  mesh->cell_count = 0;
  for (size_t i = 0; i < count; i++) {
    const Plot *old = plot_of(mesh, patches[i]);
    Plot plot = old ? *old : add_plot(mesh, patches[i]);
    plot.is_new = !old;
    plot.cells_before = mesh->cell_count;
    mesh->cell_count += (int32_t)patches[i]->cells.count;
    boxes[i] = plot.cell_bounds;
    LIST_PUSH(plots, plot);
    patches[i]->plot = plots.count;
  }
  bounds_finish(&mesh->bounds);
  LIST_FREE(mesh->plots);
  mesh->plots = plots;
}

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
      return;
    }
  }
  seams->entries[at] = number + 1;
}

static void join_seams(Mesh *mesh, const PlotsToJoin *plots) {
  size_t count = 0;
  for (size_t i = 0; i < plots->count; i++) {
    count += plots->items[i]->patch->seams.count;
  }
  uint32_t room = 1;
  while (room <= 2 * count) {
    room *= 2;
  }
  Seams seams = {memory_new(room, sizeof(int32_t)), room - 1};
  for (size_t i = 0; i < plots->count; i++) {
    const Plot *plot = plots->items[i];
    for (size_t j = 0; j < plot->patch->seams.count; j++) {
      int32_t side = plot->first_side + plot->patch->seams.items[j];
      if (mesh->sides[side].twin == MESH_WALL) {
        join_seam(mesh, &seams, side);
      }
    }
  }
  memory_free(seams.entries);
}

// A corner where an old plot meets a change may no longer be one.
static void forget_rim_corners(Mesh *mesh, const Plot *plot, const Changes *changes) {
  for (int32_t i = 0; i < plot->side_count; i++) {
    Side *side = &mesh->sides[plot->first_side + i];
    if (side->corner != MESH_OPEN && is_on_a_change(changes, side->start)) {
      side->corner = MESH_OPEN;
    }
  }
}

// The patch has numbered all its other corners.
static void number_rim_corners(Mesh *mesh, const Plot *plot, const Changes *changes) {
  for (size_t i = 0; i < plot->patch->rim_walls.count; i++) {
    const Side *side = &mesh->sides[plot->first_side + plot->patch->rim_walls.items[i]];
    if (side->twin == MESH_WALL &&
        (plot->is_new || is_on_a_change(changes, side_end(mesh, side)))) {
      mesh_number_corner(mesh->sides, side, &mesh->corner_count);
    }
  }
}

// Joins the new plots to each other, and to the old ones round them.
static void join_plots(Mesh *mesh, const Changes *changes) {
  PlotsToJoin plots = {0};
  for (size_t i = 0; i < mesh->plots.count; i++) {
    const Plot *plot = &mesh->plots.items[i];
    if (plot->is_new) {
      LIST_PUSH(plots, plot);
    } else if (touches_a_change(changes, plot->box)) {
      forget_rim_corners(mesh, plot, changes);
      LIST_PUSH(plots, plot);
    }
  }
  join_seams(mesh, &plots);
  for (size_t i = 0; i < plots.count; i++) {
    number_rim_corners(mesh, plots.items[i], changes);
  }
  LIST_FREE(plots);
}

void sew_patches(Mesh *mesh, Patch *const *patches, size_t count, double scale) {
  Changes changes = find_changes(mesh, patches, count);
  if (changes.count > MOST_CHANGES || is_worn_out(mesh)) {
    start_again(mesh);
  }
  mesh->scale = scale;
  mesh->stale_rank = mesh->last_rank;
  lay_plots(mesh, patches, count);
  join_plots(mesh, &changes);
  LIST_FREE(changes);
}
