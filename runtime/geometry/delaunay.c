// Points go in one at a time, with flips that keep the triangles Delaunay. Each ring edge is then
// forced in by flipping the edges that cross it (Sloan's method). An edge keeps its number when it
// is flipped, so work lists stay valid.
#include "geometry/delaunay.h"

enum {
  EDGE_FIXED = 1 << 0,  // never flipped
  EDGE_BORDER = 1 << 1, // an odd number of rings run along it
};

typedef struct Builder {
  Triangulation mesh;
  uint8_t *flags;    // for each pair of half-edges
  uint32_t *leaving; // for each point, an edge that starts there
  uint32_t recent;   // an edge near the last point, where the next search begins
  LIST(uint32_t) suspects, crossing;
} Builder;

static uint32_t add_edge(Builder *builder, uint32_t from, uint32_t to) {
  uint32_t edge = builder->mesh.edge_count;
  builder->mesh.edge_count += 2;
  builder->mesh.origin[edge] = from;
  builder->mesh.origin[edge ^ 1] = to;
  builder->leaving[from] = edge;
  return edge;
}

static void link_triangle(Triangulation *mesh, uint32_t a, uint32_t b, uint32_t c) {
  mesh->next[a] = b;
  mesh->next[b] = c;
  mesh->next[c] = a;
}

// Two triangles that hold every point strictly inside. Edge 0 is on the frame, facing in.
static void add_frame(Builder *builder, const Rings *rings) {
  GridPoint low = rings->points.count ? rings->points.items[0] : (GridPoint){0, 0};
  GridPoint high = low;
  for (size_t i = 0; i < rings->points.count; i++) {
    GridPoint p = rings->points.items[i];
    low = (GridPoint){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y};
    high = (GridPoint){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y};
  }
  Triangulation *mesh = &builder->mesh;
  mesh->points[0] = (GridPoint){low.x - 1, low.y - 1};
  mesh->points[1] = (GridPoint){high.x + 1, low.y - 1};
  mesh->points[2] = (GridPoint){high.x + 1, high.y + 1};
  mesh->points[3] = (GridPoint){low.x - 1, high.y + 1};
  mesh->point_count = 4;

  uint32_t sides[4];
  for (uint32_t i = 0; i < 4; i++) {
    sides[i] = add_edge(builder, i, (i + 1) % 4);
    builder->flags[sides[i] / 2] = EDGE_FIXED;
  }
  for (uint32_t i = 0; i < 4; i++) {
    mesh->next[sides[i] ^ 1] = sides[(i + 3) % 4] ^ 1;
  }
  uint32_t diagonal = add_edge(builder, 2, 0);
  link_triangle(mesh, sides[0], sides[1], diagonal);
  link_triangle(mesh, sides[2], sides[3], diagonal ^ 1);
}

// Turns the edge into the other diagonal of its two triangles.
static void flip(Builder *builder, uint32_t edge) {
  Triangulation *mesh = &builder->mesh;
  uint32_t twin = edge ^ 1;
  uint32_t after = mesh->next[edge];
  uint32_t before = mesh->next[after];
  uint32_t twin_after = mesh->next[twin];
  uint32_t twin_before = mesh->next[twin_after];

  builder->leaving[mesh->origin[edge]] = twin_after;
  builder->leaving[mesh->origin[twin]] = after;
  mesh->origin[edge] = mesh->origin[twin_before];
  mesh->origin[twin] = mesh->origin[before];
  link_triangle(mesh, edge, before, twin_after);
  link_triangle(mesh, twin, twin_before, after);
}

static void suspect_other_sides(Builder *builder, uint32_t edge) {
  const uint32_t *next = builder->mesh.next;
  LIST_PUSH(builder->suspects, next[edge]);
  LIST_PUSH(builder->suspects, next[next[edge]]);
}

// Flips the suspect edges, and those that this disturbs, until all are Delaunay.
static void settle(Builder *builder) {
  const Triangulation *mesh = &builder->mesh;
  while (builder->suspects.count > 0) {
    uint32_t edge = builder->suspects.items[--builder->suspects.count];
    if (!(builder->flags[edge / 2] & EDGE_FIXED) &&
        grid_in_circle(edge_start(mesh, edge), edge_end(mesh, edge), edge_apex(mesh, edge),
                       edge_apex(mesh, edge ^ 1))) {
      flip(builder, edge);
      suspect_other_sides(builder, edge);
      suspect_other_sides(builder, edge ^ 1);
    }
  }
}

// An edge of a triangle that holds the point. The walk always ends in a Delaunay triangulation.
static uint32_t locate(const Builder *builder, GridPoint point) {
  const Triangulation *mesh = &builder->mesh;
  uint32_t edge = builder->recent;
  for (int sides_passed = 0; sides_passed < 3; edge = mesh->next[edge], sides_passed++) {
    if (grid_turn(edge_start(mesh, edge), edge_end(mesh, edge), point) < 0) {
      edge ^= 1;
      sides_passed = 0;
    }
  }
  return edge;
}

// Returns the point's number. One that falls on an edge makes a flat triangle, which fails the
// circle test and is flipped away.
static uint32_t insert_point(Builder *builder, GridPoint point) {
  Triangulation *mesh = &builder->mesh;
  uint32_t first = locate(builder, point);
  uint32_t sides[3] = {first, mesh->next[first], mesh->next[mesh->next[first]]};
  for (int i = 0; i < 3; i++) {
    if (grid_equal(edge_start(mesh, sides[i]), point)) {
      return mesh->origin[sides[i]];
    }
  }

  uint32_t added = mesh->point_count++;
  mesh->points[added] = point;
  uint32_t spokes[3];
  for (int i = 0; i < 3; i++) {
    spokes[i] = add_edge(builder, added, mesh->origin[sides[i]]);
  }
  for (int i = 0; i < 3; i++) {
    link_triangle(mesh, spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
    LIST_PUSH(builder->suspects, sides[i]);
  }
  settle(builder);
  builder->recent = builder->leaving[added];
  return added;
}

// Numbers every ring point. A few passes from sparse to dense keep both walks and flips short.
static uint32_t *insert_points(Builder *builder, const Rings *rings) {
  uint32_t *numbers = memory_new(rings->points.count + 1, sizeof *numbers);
  for (size_t stride = 4096; stride > 0; stride /= 4) {
    for (size_t i = 0; i < rings->points.count; i += stride) {
      if (numbers[i] == 0) {
        numbers[i] = insert_point(builder, rings->points.items[i]);
      }
    }
  }
  return numbers;
}

// The edge from this point that heads for the target, or else the last one short of that heading.
static uint32_t edge_toward(const Builder *builder, uint32_t from, GridPoint target) {
  const Triangulation *mesh = &builder->mesh;
  GridPoint start = mesh->points[from];
  uint32_t edge = builder->leaving[from];
  while (grid_turn(start, edge_end(mesh, edge), target) < 0 ||
         grid_turn(start, edge_apex(mesh, edge), target) >= 0) {
    edge = mesh->next[edge ^ 1];
  }
  return edge;
}

// Lists the edges that the line to the target crosses, from this one up to the first point on it.
static bool find_crossings(Builder *builder, uint32_t edge, GridPoint start, GridPoint target) {
  const Triangulation *mesh = &builder->mesh;
  builder->crossing.count = 0;
  while (!(builder->flags[edge / 2] & EDGE_FIXED)) {
    LIST_PUSH(builder->crossing, edge);
    int64_t side = grid_turn(start, target, edge_apex(mesh, edge ^ 1));
    if (side == 0) {
      return true;
    }
    edge = side > 0 ? mesh->next[edge ^ 1] : mesh->next[mesh->next[edge ^ 1]];
  }
  return false;
}

static bool on_opposite_sides(GridPoint from, GridPoint to, GridPoint a, GridPoint b) {
  int64_t side_a = grid_turn(from, to, a);
  int64_t side_b = grid_turn(from, to, b);
  return (side_a < 0 && side_b > 0) || (side_a > 0 && side_b < 0);
}

// Flips the listed edges until none crosses the line. Some edge can always be flipped.
static void clear_crossings(Builder *builder, GridPoint start, GridPoint target) {
  const Triangulation *mesh = &builder->mesh;
  while (builder->crossing.count > 0) {
    size_t left = 0;
    for (size_t i = 0; i < builder->crossing.count; i++) {
      uint32_t edge = builder->crossing.items[i];
      if (on_opposite_sides(edge_apex(mesh, edge), edge_apex(mesh, edge ^ 1),
                            edge_start(mesh, edge), edge_end(mesh, edge))) {
        flip(builder, edge);
      }
      if (on_opposite_sides(start, target, edge_start(mesh, edge), edge_end(mesh, edge))) {
        builder->crossing.items[left++] = edge;
      } else {
        LIST_PUSH(builder->suspects, edge);
      }
    }
    builder->crossing.count = left;
  }
}

// Makes the line between two points a chain of fixed edges, split at any point that lies on it.
static bool insert_border(Builder *builder, uint32_t from, uint32_t to) {
  const Triangulation *mesh = &builder->mesh;
  GridPoint target = mesh->points[to];
  while (from != to) {
    GridPoint start = mesh->points[from];
    uint32_t edge = edge_toward(builder, from, target);
    if (grid_turn(start, edge_end(mesh, edge), target) != 0) {
      if (!find_crossings(builder, mesh->next[edge], start, target)) {
        return false;
      }
      clear_crossings(builder, start, target);
      edge = edge_toward(builder, from, target);
    }
    builder->flags[edge / 2] = (builder->flags[edge / 2] ^ EDGE_BORDER) | EDGE_FIXED;
    from = mesh->origin[edge ^ 1];
    settle(builder);
  }
  return true;
}

static bool insert_rings(Builder *builder, const Rings *rings) {
  uint32_t *numbers = insert_points(builder, rings);
  bool sound = true;
  uint32_t first = 0;
  for (size_t ring = 0; ring < rings->ends.count; ring++) {
    uint32_t end = rings->ends.items[ring];
    for (uint32_t i = first; sound && i < end; i++) {
      sound = insert_border(builder, numbers[i], numbers[i + 1 < end ? i + 1 : first]);
    }
    first = end;
  }
  memory_free(numbers);
  return sound;
}

// Floods in from the frame; crossing a border swaps inside and outside.
static void mark_inside(Builder *builder) {
  Triangulation *mesh = &builder->mesh;
  bool *seen = memory_new(mesh->edge_count, sizeof *seen);
  LIST_PUSH(builder->suspects, 0);
  while (builder->suspects.count > 0) {
    uint32_t edge = builder->suspects.items[--builder->suspects.count];
    bool inside = mesh->inside[edge ^ 1] != ((builder->flags[edge / 2] & EDGE_BORDER) != 0);
    for (; !seen[edge]; edge = mesh->next[edge]) {
      seen[edge] = true;
      mesh->inside[edge] = inside;
      LIST_PUSH(builder->suspects, edge ^ 1);
    }
  }
  memory_free(seen);
}

bool delaunay_triangulate(const Rings *rings, Triangulation *result) {
  size_t points = rings->points.count + 4;
  size_t edges = 6 * points;
  Builder builder = {
      .mesh.points = memory_new(points, sizeof(GridPoint)),
      .mesh.origin = memory_new(edges, sizeof(uint32_t)),
      .mesh.next = memory_new(edges, sizeof(uint32_t)),
      .mesh.inside = memory_new(edges, sizeof(bool)),
      .flags = memory_new(edges / 2, sizeof(uint8_t)),
      .leaving = memory_new(points, sizeof(uint32_t)),
  };
  add_frame(&builder, rings);
  bool sound = insert_rings(&builder, rings);
  if (sound) {
    mark_inside(&builder);
  } else {
    triangulation_free(&builder.mesh);
  }
  *result = builder.mesh;
  memory_free(builder.flags);
  memory_free(builder.leaving);
  LIST_FREE(builder.suspects);
  LIST_FREE(builder.crossing);
  return sound;
}

void triangulation_free(Triangulation *triangulation) {
  memory_free(triangulation->points);
  memory_free(triangulation->origin);
  memory_free(triangulation->next);
  memory_free(triangulation->inside);
  *triangulation = (Triangulation){0};
}

void rings_free(Rings *rings) {
  LIST_FREE(rings->points);
  LIST_FREE(rings->ends);
}
