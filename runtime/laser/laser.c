// Mirrors the world's optics as edges in a grid.
#include "laser/laser.h"

#include <float.h>

#include "laser/grid.h"
#include "laser/seam.h"
#include "world/marks.h"
#include "world/shape.h"

// Positions and angles are stored as floats, so two sides that were meant to meet may not quite.
// Each is lengthened at both ends by a few of those rounding errors, and no beam slips between.
static const double OVERLAP = 0x1p-21;
static const double MAX_OVERLAP_IN_LENGTHS = 1.0 / 16;

typedef struct Optic {
  uint32_t generation; // of the object that was given the kind
  OpticKind kind;

  // What its edges were made from. It has none while first_edge is 0.
  uint32_t first_edge;
  uint32_t shape_revision;
  Pose pose;
} Optic;

struct Optics {
  World *world;
  Optic *by_slot;
  LIST(Edge) edges;     // an unused one has no slot; edge 0 is never used
  LIST(uint32_t) links; // for each edge, the next of its optic or the next unused one
  uint32_t free_edge;
  size_t live_edges;
  size_t changes; // edges added and removed since the layout was last considered
  Grid grid;
  GridSearch *search;
  bool refilling; // the grid is out of date, and will be filled afresh
  Vec2 corners[SHAPE_MAX_POINTS];
};

Optics *laser_create(World *world) {
  Optics *optics = memory_new(1, sizeof *optics);
  optics->world = world;
  optics->by_slot = world_new_column(world, sizeof(Optic));
  LIST_PUSH(optics->edges, (Edge){0});
  LIST_PUSH(optics->links, 0);
  laser_use_kernel(optics, KERNEL_AVX512);
  grid_reset(&optics->grid, layout_choose(NULL, 0, 0));
  return optics;
}

void laser_destroy(Optics *optics) {
  grid_free(&optics->grid);
  LIST_FREE(optics->edges);
  LIST_FREE(optics->links);
  memory_free(optics->by_slot);
  memory_free(optics);
}

void laser_use_kernel(Optics *optics, KernelKind kind) {
  optics->search = grid_search_with(kind);
}

void laser_set_optic(Optics *optics, uint32_t slot, OpticKind kind) {
  optics->by_slot[slot].generation = optics->world->generation[slot];
  optics->by_slot[slot].kind = kind;
  world_mark_for(optics->world, slot, MARK_LASER);
}

static void add_edge(Optics *optics, Optic *optic, Edge edge) {
  uint32_t id = optics->free_edge;
  if (id) {
    optics->free_edge = optics->links.items[id];
    optics->edges.items[id] = edge;
    optics->links.items[id] = optic->first_edge;
  } else {
    id = (uint32_t)optics->edges.count;
    LIST_PUSH(optics->edges, edge);
    LIST_PUSH(optics->links, optic->first_edge);
  }
  optic->first_edge = id;
  optics->live_edges++;
  optics->changes++;
  if (!optics->refilling) {
    grid_insert(&optics->grid, optics->edges.items, id);
  }
}

static void remove_edges(Optics *optics, Optic *optic) {
  while (optic->first_edge) {
    uint32_t id = optic->first_edge;
    if (!optics->refilling) {
      grid_remove(&optics->grid, optics->edges.items, id);
    }
    optic->first_edge = optics->links.items[id];
    optics->edges.items[id].slot = 0;
    optics->links.items[id] = optics->free_edge;
    optics->free_edge = id;
    optics->live_edges--;
    optics->changes++;
  }
}

// Nested scales can overflow; nothing beyond the range of a stored position is an optic.
static bool in_range(Vec2 v) {
  return fabs(v.x) <= 4.0 * FLT_MAX && fabs(v.y) <= 4.0 * FLT_MAX;
}

static void add_side(Optics *optics, Optic *optic, Edge edge, Vec2 from, Vec2 to) {
  double length = vec2_distance(from, to);
  if (length == 0 || !in_range(from) || !in_range(to)) {
    return;
  }
  Vec2 along = vec2_scale(vec2_sub(to, from), 1 / length);
  Vec2 centre = optic->pose.position;
  double reach = magnitude(vec2_sub(from, centre)) + magnitude(vec2_sub(to, centre));
  double error = magnitude(centre) + reach * (1 + fabs(optic->pose.angle)) / 2;
  double overlap = fmin(OVERLAP * error, MAX_OVERLAP_IN_LENGTHS * length);
  edge.start = vec2_sub(from, vec2_scale(along, overlap));
  edge.span = vec2_scale(along, length + 2 * overlap);
  edge.normal = (Vec2){along.y, -along.x};
  add_edge(optics, optic, edge);
}

static void add_edges(Optics *optics, uint32_t slot) {
  Optic *optic = &optics->by_slot[slot];
  const Shape *shape = &optics->world->shapes[slot];
  Edge edge = {
      .spawn_number = optics->world->spawn_number[slot],
      .slot = slot,
      .kind = (uint8_t)optic->kind,
      .closed = shape->kind != SHAPE_SEGMENT,
  };
  if (shape_is_round(shape, &optic->pose)) {
    edge.round = true;
    edge.start = optic->pose.position;
    edge.span.x = shape->half_size.x * fabs(optic->pose.scale.x);
    if (edge.span.x > 0 && in_range(edge.start) && in_range(edge.span)) {
      add_edge(optics, optic, edge);
    }
    return;
  }
  uint32_t count = shape_outline(shape, &optic->pose, optics->corners);
  uint32_t sides = edge.closed ? count : 1;
  uint32_t size = shape_piece_size(shape);
  for (; edge.index < sides && count > 0; edge.index++) {
    uint32_t next = edge.index / size * size + (edge.index + 1) % size; // round its own piece
    add_side(optics, optic, edge, optics->corners[edge.index], optics->corners[next]);
  }
}

static bool same_place(const Pose *a, const Pose *b) {
  return a->position.x == b->position.x && a->position.y == b->position.y && a->angle == b->angle &&
         a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->shear == b->shear;
}

static void update_optic(Optics *optics, uint32_t slot) {
  const World *world = optics->world;
  Optic *optic = &optics->by_slot[slot];
  if (optic->kind == OPTIC_NONE || optic->generation != world->generation[slot] ||
      !world_has_flag(world, slot, OBJECT_IN_PLAY)) {
    remove_edges(optics, optic);
    return;
  }
  Pose pose = world_pose(world, slot);
  const Edge *first = &optics->edges.items[optic->first_edge];
  if (first->kind == optic->kind && first->spawn_number == world->spawn_number[slot] &&
      optic->shape_revision == world->shapes[slot].revision && same_place(&optic->pose, &pose)) {
    return;
  }
  remove_edges(optics, optic);
  optic->pose = pose;
  optic->shape_revision = world->shapes[slot].revision;
  add_edges(optics, slot);
}

// Choosing a layout takes a few passes over the edges, so it waits until many have changed.
static void review_layout(Optics *optics) {
  const Edge *edges = optics->edges.items;
  Layout layout = optics->grid.layout;
  if (optics->changes > optics->live_edges / 2) {
    optics->changes = 0;
    Layout wanted = layout_choose(edges, optics->edges.count, optics->live_edges);
    if (!layout_serves(&layout, &wanted)) {
      layout = wanted;
      optics->refilling = true;
    }
  }
  if (!optics->refilling) {
    return;
  }
  optics->refilling = false;
  grid_reset(&optics->grid, layout);
  for (uint32_t id = 1; id < optics->edges.count; id++) {
    if (edges[id].slot) {
      grid_insert(&optics->grid, edges, id);
    }
  }
}

// Whether so many optics may have changed that filling the grid afresh beats editing it.
static bool mostly_changed(const Optics *optics, SlotList marked) {
  size_t count = 0;
  for (uint32_t i = 0; i < marked.count; i++) {
    count += optics->by_slot[marked.slots[i]].kind != OPTIC_NONE;
  }
  return count > optics->live_edges / 2;
}

void laser_update(Optics *optics) {
  SlotList marked = world_take_marks(optics->world, MARK_LASER);
  optics->refilling = mostly_changed(optics, marked);
  for (uint32_t i = 0; i < marked.count; i++) {
    update_optic(optics, marked.slots[i]);
  }
  review_layout(optics);
}

Blind laser_whole_optic(const Optics *optics, uint32_t slot) {
  return (Blind){optics->world->spawn_number[slot], 0, UINT32_MAX};
}

bool laser_search(Optics *optics, Search *search) {
  if (world_has_marks(optics->world, MARK_LASER)) {
    laser_update(optics);
  }
  search_begin(search);
  optics->search(&optics->grid, optics->edges.items, search);
  return search->edge != NULL;
}

bool laser_cast(Optics *optics, double x, double y, double direction_x, double direction_y,
                double range, LaserHit *hit) {
  Search search;
  ray_aim(&search.ray, (Vec2){x, y}, (Vec2){direction_x, direction_y}, range);
  if (!laser_search(optics, &search)) {
    return false;
  }
  search_describe(&search, hit);
  Seam seam;
  if (search.edge->closed && seam_find(optics, &search, &seam)) {
    hit->normal = seam.normal;
  }
  return true;
}
