#include "nav/cells.h"

#include <math.h>
#include <stdlib.h>

// Grid steps. Shapes this close were meant to touch: float32 positions and snapping parted them.
static const int64_t NARROWEST_GAP = 4;

typedef struct Diagonal {
  int64_t squared_length;
  uint32_t edge;
} Diagonal;

static int64_t squared_length(const Triangulation *faces, uint32_t edge) {
  GridPoint along = grid_sub(edge_end(faces, edge), edge_start(faces, edge));
  return grid_dot(along, along);
}

bool cells_is_seam(Box box, GridPoint a, GridPoint b) {
  return (a.x == b.x && (a.x == box.min.x || a.x == box.max.x)) ||
         (a.y == b.y && (a.y == box.min.y || a.y == box.max.y));
}

bool cells_is_wide(const Triangulation *faces, uint32_t edge) {
  return squared_length(faces, edge) > NARROWEST_GAP * NARROWEST_GAP;
}

bool cells_connect(const Triangulation *faces, uint32_t edge) {
  return faces->inside[edge] && faces->inside[edge ^ 1] && cells_is_wide(faces, edge);
}

// Whether the far corner of this wall's triangle all but touches the wall.
static bool is_pinched(const Triangulation *faces, uint32_t wall) {
  GridPoint along = grid_sub(edge_end(faces, wall), edge_start(faces, wall));
  GridPoint apex = grid_sub(edge_apex(faces, wall), edge_start(faces, wall));
  int64_t squared = grid_dot(along, along);
  return grid_dot(apex, along) > 0 && grid_dot(apex, along) < squared &&
         (double)grid_cross(along, apex) <= (double)NARROWEST_GAP * sqrt((double)squared);
}

static void drop_pinched_triangles(Triangulation *faces, Box box) {
  LIST(uint32_t) pinched = {0};
  for (uint32_t edge = 0; edge < faces->edge_count; edge++) {
    if (faces->inside[edge] && !faces->inside[edge ^ 1] && is_pinched(faces, edge) &&
        !cells_is_seam(box, edge_start(faces, edge), edge_end(faces, edge))) {
      LIST_PUSH(pinched, edge);
    }
  }
  for (size_t i = 0; i < pinched.count; i++) {
    for (uint32_t edge = pinched.items[i]; faces->inside[edge]; edge = faces->next[edge]) {
      faces->inside[edge] = false;
    }
  }
  LIST_FREE(pinched);
}

static int longest_first(const void *first, const void *second) {
  const Diagonal *a = first;
  const Diagonal *b = second;
  if (a->squared_length != b->squared_length) {
    return a->squared_length > b->squared_length ? -1 : 1;
  }
  return a->edge < b->edge ? -1 : 1;
}

// Whether the corner at the edge's start would still be convex without the edge.
static bool stays_convex(const Triangulation *faces, const uint32_t *previous, uint32_t edge) {
  return grid_turn(edge_start(faces, previous[edge]), edge_start(faces, edge),
                   edge_end(faces, faces->next[edge ^ 1])) > 0;
}

static void bypass(Triangulation *faces, uint32_t *previous, uint32_t edge) {
  faces->next[previous[edge]] = faces->next[edge ^ 1];
  previous[faces->next[edge ^ 1]] = previous[edge];
  faces->inside[edge] = false;
}

void cells_merge(Triangulation *faces, Box box) {
  drop_pinched_triangles(faces, box);

  uint32_t *previous = memory_new(faces->edge_count, sizeof *previous);
  Diagonal *diagonals = memory_new(faces->edge_count / 2, sizeof *diagonals);
  size_t diagonal_count = 0;
  for (uint32_t edge = 0; edge < faces->edge_count; edge++) {
    previous[faces->next[edge]] = edge;
    if (edge % 2 == 0 && cells_connect(faces, edge)) {
      diagonals[diagonal_count++] = (Diagonal){squared_length(faces, edge), edge};
    }
  }

  // Long diagonals go first, which leaves plump cells joined by short ones.
  qsort(diagonals, diagonal_count, sizeof *diagonals, longest_first);
  for (size_t i = 0; i < diagonal_count; i++) {
    uint32_t edge = diagonals[i].edge;
    if (stays_convex(faces, previous, edge) && stays_convex(faces, previous, edge ^ 1)) {
      bypass(faces, previous, edge);
      bypass(faces, previous, edge ^ 1);
    }
  }
  memory_free(diagonals);
  memory_free(previous);
}
