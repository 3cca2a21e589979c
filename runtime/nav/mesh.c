#include "nav/mesh.h"

#include "nav/cells.h"

enum {
  UNPLACED = -1,
};

// A cell that the depth-first walk is in.
typedef struct Visit {
  int32_t cell;
  int32_t side;     // the next to try
  int32_t earliest; // the lowest cell reachable from here on without going back through the door
} Visit;

typedef struct Builder {
  const Triangulation *faces;
  Mesh *mesh;
  int32_t *side_of;  // for each half-edge
  uint32_t *edge_of; // for each side
  LIST(Visit) visits;
} Builder;

// Makes a cell of the edge's face and begins its visit. The edge, its door, becomes its first side.
static void enter_cell(Builder *builder, uint32_t edge, int32_t region) {
  Mesh *mesh = builder->mesh;
  int32_t cell = mesh->cell_count++;
  int32_t first = mesh->side_count;
  for (; builder->side_of[edge] == UNPLACED; edge = builder->faces->next[edge]) {
    int32_t side = mesh->side_count++;
    builder->side_of[edge] = side;
    builder->edge_of[side] = edge;
    mesh->sides[side] = (Side){
        .start = edge_start(builder->faces, edge),
        .corner = (int32_t)builder->faces->origin[edge],
        .cell = cell,
        .next = side + 1,
        .twin = MESH_WALL,
    };
  }
  mesh->sides[mesh->side_count - 1].next = first;
  mesh->cells[cell] = (Cell){first, mesh->side_count - first, region};
  LIST_PUSH(builder->visits, (Visit){cell, first, cell});
}

static void join_sides(Mesh *mesh, int32_t a, int32_t b) {
  mesh->sides[a].twin = b;
  mesh->sides[b].twin = a;
  mesh->sides[a].leads_to = mesh->sides[b].leads_to = (CellRun){0, UINT32_MAX};
}

static void try_side(Builder *builder, Visit *visit) {
  Mesh *mesh = builder->mesh;
  int32_t side = visit->side++;
  uint32_t edge = builder->edge_of[side];
  if (mesh->sides[side].twin != MESH_WALL || !cells_connect(builder->faces, edge)) {
    return;
  }
  int32_t twin = builder->side_of[edge ^ 1];
  if (twin == UNPLACED) {
    enter_cell(builder, edge ^ 1, mesh->cells[visit->cell].region);
  } else if (mesh->sides[twin].cell < visit->earliest) {
    visit->earliest = mesh->sides[twin].cell;
  }
  join_sides(mesh, side, builder->side_of[edge ^ 1]);
}

// If its door is the only way to the cells found since, a search need not go in for any other cell,
// nor come out for one of them. On real maps that spares it most of the mesh.
static void leave_cell(Builder *builder) {
  Mesh *mesh = builder->mesh;
  Visit left = builder->visits.items[--builder->visits.count];
  if (builder->visits.count == 0) {
    return;
  }
  if (left.earliest == left.cell) {
    Side *door = &mesh->sides[mesh->cells[left.cell].first_side];
    uint32_t count = (uint32_t)(mesh->cell_count - left.cell);
    mesh->sides[door->twin].leads_to = (CellRun){(uint32_t)left.cell, count};
    door->leads_to = (CellRun){(uint32_t)mesh->cell_count, 0 - count};
  }
  Visit *parent = &builder->visits.items[builder->visits.count - 1];
  if (left.earliest < parent->earliest) {
    parent->earliest = left.earliest;
  }
}

static void add_region(Builder *builder, uint32_t edge, int32_t region) {
  enter_cell(builder, edge, region);
  while (builder->visits.count > 0) {
    Visit *visit = &builder->visits.items[builder->visits.count - 1];
    const Cell *cell = &builder->mesh->cells[visit->cell];
    if (visit->side < cell->first_side + cell->side_count) {
      try_side(builder, visit);
    } else {
      leave_cell(builder);
    }
  }
}

static void add_cells(Mesh *mesh, const Triangulation *faces) {
  Builder builder = {
      .faces = faces,
      .mesh = mesh,
      .side_of = memory_new(faces->edge_count, sizeof(int32_t)),
      .edge_of = memory_new(faces->edge_count, sizeof(uint32_t)),
  };
  size_t side_count = 0;
  for (uint32_t edge = 0; edge < faces->edge_count; edge++) {
    builder.side_of[edge] = UNPLACED;
    side_count += faces->inside[edge];
  }
  mesh->sides = memory_new(side_count + 1, sizeof(Side));
  mesh->cells = memory_new(side_count / 3 + 1, sizeof(Cell));

  int32_t region = 0;
  for (uint32_t edge = 0; edge < faces->edge_count; edge++) {
    if (faces->inside[edge] && builder.side_of[edge] == UNPLACED) {
      add_region(&builder, edge, region++);
    }
  }
  memory_free(builder.side_of);
  memory_free(builder.edge_of);
  LIST_FREE(builder.visits);
}

// Cells with close numbers are close in space, so the tree needs no sorting.
static void add_bounds(Mesh *mesh) {
  for (mesh->first_leaf = 1; mesh->first_leaf < mesh->cell_count;) {
    mesh->first_leaf *= 2;
  }
  size_t node_count = 2 * (size_t)mesh->first_leaf;
  mesh->bounds = memory_new(node_count, sizeof(Box));
  for (size_t node = 0; node < node_count; node++) {
    mesh->bounds[node] = (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  }
  for (int32_t i = 0; i < mesh->side_count; i++) {
    Box *box = &mesh->bounds[mesh->first_leaf + mesh->sides[i].cell];
    *box = box_including(*box, grid_to_vec2(mesh->sides[i].start));
  }
  for (size_t node = node_count - 1; node > 1; node--) {
    Box box = mesh->bounds[node];
    if (box.min.x <= box.max.x) {
      Box *parent = &mesh->bounds[node / 2];
      *parent = box_including(box_including(*parent, box.min), box.max);
    }
  }
}

Mesh *mesh_build(const Rings *rings, double scale) {
  Triangulation faces;
  if (!delaunay_triangulate(rings, &faces)) {
    return NULL;
  }
  cells_merge(&faces);

  Mesh *mesh = memory_new(1, sizeof *mesh);
  mesh->scale = scale;
  mesh->corner_count = (int32_t)faces.point_count;
  add_cells(mesh, &faces);
  add_bounds(mesh);
  triangulation_free(&faces);
  return mesh;
}

void mesh_destroy(Mesh *mesh) {
  if (mesh) {
    memory_free(mesh->sides);
    memory_free(mesh->cells);
    memory_free(mesh->bounds);
    memory_free(mesh);
  }
}
