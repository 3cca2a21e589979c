#include "nav/patch.h"

#include "base/hash.h"
#include "nav/cells.h"

enum {
  UNPLACED = -1,
};

static void bound_cells(Patch *patch) {
  Box *boxes = bounds_begin(&patch->bounds, patch->cells.count);
  for (size_t i = 0; i < patch->cells.count; i++) {
    const Cell *cell = &patch->cells.items[i];
    const Side *sides = &patch->sides.items[cell->first_side];
    boxes[i] = (Box){grid_to_vec2(sides[0].start), grid_to_vec2(sides[0].start)};
    for (int32_t j = 1; j < cell->side_count; j++) {
      Vec2 corner = grid_to_vec2(sides[j].start);
      boxes[i] = box_union(boxes[i], (Box){corner, corner});
    }
  }
  bounds_finish(&patch->bounds);
}

Patch *patch_create(Box box, Outline outline) {
  Patch *patch = memory_new(1, sizeof *patch);
  patch->box = box;
  patch->outline = outline;
  for (size_t i = 0; i < outline.edges.count; i++) {
    GridPoint point = outline.edges.items[i].from;
    if (cells_is_seam(box, point, point)) {
      LIST_PUSH(patch->rim, point);
    }
  }
  bound_cells(patch);
  return patch;
}

void patch_destroy(Patch *patch) {
  if (patch) {
    outline_free(&patch->outline);
    LIST_FREE(patch->rim);
    LIST_FREE(patch->sides);
    LIST_FREE(patch->cells);
    bounds_free(&patch->bounds);
    LIST_FREE(patch->seams);
    LIST_FREE(patch->rim_walls);
    memory_free(patch);
  }
}

// Each of the neighbours' points is a ring of its own, which splits any edge that it is on.
static Rings rings_of(const Outline *outline, const GridPoints *neighbours) {
  Rings rings = {0};
  LIST_RESERVE(rings.points, outline->edges.count + neighbours->count);
  for (size_t i = 0; i < outline->edges.count; i++) {
    LIST_PUSH(rings.points, outline->edges.items[i].from);
  }
  for (size_t i = 0; i < outline->ends.count; i++) {
    LIST_PUSH(rings.ends, outline->ends.items[i]);
  }
  for (size_t i = 0; i < neighbours->count; i++) {
    LIST_PUSH(rings.points, neighbours->items[i]);
    LIST_PUSH(rings.ends, (uint32_t)rings.points.count);
  }
  return rings;
}

// Makes a cell of the edge's face, and joins it to those of its neighbours that exist.
static void add_cell(Patch *patch, const Triangulation *faces, uint32_t edge, int32_t *side_of) {
  int32_t cell = (int32_t)patch->cells.count;
  int32_t first = (int32_t)patch->sides.count;
  for (; side_of[edge] == UNPLACED; edge = faces->next[edge]) {
    int32_t side = side_of[edge] = (int32_t)patch->sides.count;
    GridPoint start = edge_start(faces, edge);
    LIST_PUSH(patch->sides, (Side){start, MESH_OPEN, cell, side + 1, .twin = MESH_WALL});
    if (side_of[edge ^ 1] != UNPLACED && cells_connect(faces, edge)) {
      patch->sides.items[side].twin = side_of[edge ^ 1];
      patch->sides.items[side_of[edge ^ 1]].twin = side;
    } else if (cells_is_seam(patch->box, start, edge_end(faces, edge)) &&
               cells_is_wide(faces, edge)) {
      LIST_PUSH(patch->seams, side);
    }
  }
  patch->sides.items[patch->sides.count - 1].next = first;
  LIST_PUSH(patch->cells, (Cell){.first_side = first, (int32_t)patch->sides.count - first});
}

// Depth first, so that cells with close numbers are close in space.
static void add_cells(Patch *patch, const Triangulation *faces) {
  int32_t *side_of = memory_new(faces->edge_count, sizeof *side_of);
  LIST(uint32_t) waiting = {0};
  for (uint32_t edge = 0; edge < faces->edge_count; edge++) {
    side_of[edge] = UNPLACED;
    if (faces->inside[edge]) {
      LIST_PUSH(waiting, edge);
    }
  }
  LIST_RESERVE(patch->sides, waiting.count);
  while (waiting.count > 0) {
    uint32_t first = waiting.items[--waiting.count];
    if (!faces->inside[first] || side_of[first] != UNPLACED) {
      continue;
    }
    add_cell(patch, faces, first, side_of);
    uint32_t edge = first;
    do {
      LIST_PUSH(waiting, edge ^ 1);
      edge = faces->next[edge];
    } while (edge != first);
  }
  memory_free(side_of);
  LIST_FREE(waiting);
}

static void number_corners(Patch *patch) {
  Side *sides = patch->sides.items;
  patch->corner_count = 0;
  patch->rim_walls.count = 0;
  for (size_t i = 0; i < patch->sides.count; i++) {
    GridPoint end = sides[sides[i].next].start;
    if (sides[i].twin == MESH_WALL && cells_is_seam(patch->box, end, end)) {
      LIST_PUSH(patch->rim_walls, (int32_t)i);
    } else if (sides[i].twin == MESH_WALL) {
      mesh_number_corner(sides, &sides[i], &patch->corner_count);
    }
  }
}

void patch_cut(Patch *patch, const GridPoints *neighbours) {
  uint64_t digest = hash_bytes(1, neighbours->count > 0 ? (const void *)neighbours->items : "",
                               neighbours->count * sizeof(GridPoint));
  if (digest == patch->cut_for || patch->outline.edges.count == 0) {
    return;
  }
  patch->cut_for = digest;
  patch->plot = 0;
  patch->sides.count = patch->cells.count = patch->seams.count = 0;
  Rings rings = rings_of(&patch->outline, neighbours);
  Triangulation faces;
  if (delaunay_triangulate(&rings, &faces)) { // always, since an outline never crosses itself
    cells_merge(&faces, patch->box);
    add_cells(patch, &faces);
    triangulation_free(&faces);
  }
  rings_free(&rings);
  number_corners(patch);
  bound_cells(patch);
}
