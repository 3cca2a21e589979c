#include "visual/shadows.h"

#include <stdlib.h>

#include "geometry/polygon.h"
#include "visual/prisms.h"
#include "world/shape.h"

enum {
  MOST_CORNERS = 64,  // of a convex piece
  MOST_PAIRS = 16384, // of pieces that are tried for one top; shadows beyond those are left out
};

static const double DARKEST = 0.42;
static const double HALF_FADED = 260; // pixels above the top

struct Shadows {
  Prisms casters; // highest foot first
  Prisms receiver;
  double alpha;
};

// A prism's outline as convex pieces: its own, or else its polygon's triangles.
typedef struct Pieces {
  const Vec2 *points;
  const Prism *prism;
  const uint16_t *triangles;
  bool is_mirrored;
  uint32_t count;
} Pieces;

Shadows *shadows_create(void) {
  return memory_new(1, sizeof(Shadows));
}

void shadows_destroy(Shadows *shadows) {
  prisms_free(&shadows->casters);
  prisms_free(&shadows->receiver);
  memory_free(shadows);
}

static bool may_cast(const Looks *looks, uint32_t slot) {
  const World *world = looks->world;
  bool is_drawn = looks->kinds[slot] & (LOOK_SHAPE | LOOK_SPRITE) ||
                  world_has_flag(world, slot, OBJECT_SCRIPT_DRAWN);
  return (world->heights[slot].height > 0 || world->position[slot].z != 0) && is_drawn &&
         world_has_flag(world, slot, OBJECT_SHOWN);
}

static int compare_feet(const void *first, const void *second) {
  const Prism *a = first;
  const Prism *b = second;
  if (a->bottom != b->bottom) {
    return a->bottom > b->bottom ? -1 : 1;
  }
  return (a->first > b->first) - (a->first < b->first);
}

void shadows_find_casters(Shadows *shadows, const Looks *looks, Box area, double alpha) {
  Prisms *casters = &shadows->casters;
  prisms_clear(casters);
  shadows->alpha = alpha;
  SlotList living = world_in_spawn_order(looks->world);
  for (uint32_t i = 0; i < living.count; i++) {
    if (may_cast(looks, living.slots[i])) {
      const Prism *prism = prisms_add(casters, looks->world, living.slots[i], alpha);
      if (!(prism->count > 2 && prism->plan.min.x <= area.max.x &&
            prism->plan.max.x >= area.min.x)) {
        casters->points.count = prism->first;
        casters->list.count--;
      }
    }
  }
  if (casters->list.count > 1) {
    qsort(casters->list.items, casters->list.count, sizeof(Prism), compare_feet);
  }
}

static Pieces pieces_of(const Prisms *prisms, const Prism *prism, const World *world) {
  const Shape *shape = &world->shapes[prism->slot];
  Pieces pieces = {.points = prisms->points.items + prism->first,
                   .prism = prism,
                   .count = prism->count / prism->piece_size};
  if (shape->kind == SHAPE_POLYGON &&
      (prism->count > MOST_CORNERS || !polygon_is_convex(pieces.points, prism->count))) {
    Pose pose = world_pose(world, prism->slot);
    pieces.triangles = shape->triangles;
    pieces.count = shape->triangle_count;
    pieces.is_mirrored = pose_is_mirrored(&pose);
  }
  return pieces;
}

// Writes a piece's corners, clockwise, and returns how many there are.
static uint32_t read_piece(const Pieces *pieces, uint32_t index, Vec2 *corners) {
  uint32_t size = pieces->triangles ? 3 : pieces->prism->piece_size;
  for (uint32_t i = 0; i < size; i++) {
    uint32_t at = index * size + i;
    if (pieces->is_mirrored) { // shape_outline has listed its points backwards
      at = pieces->prism->count - 1 - pieces->triangles[index * 3 + 2 - i];
    } else if (pieces->triangles) {
      at = pieces->triangles[at];
    }
    corners[i] = pieces->points[at];
  }
  return size;
}

// Whether another top, between the two, takes the whole of the caster's shadow.
static bool is_intercepted(const Shadows *shadows, const World *world, const Prism *caster,
                           const Prism *receiver) {
  const Prism *end = shadows->casters.list.items + shadows->casters.list.count;
  Box plan = caster->plan;
  for (const Prism *other = caster + 1; other < end && other->bottom > receiver->top - PRISM_SLACK;
       other++) {
    if (world->heights[other->slot].is_solid && other->top <= caster->bottom + PRISM_SLACK &&
        box_overlaps(other->plan, plan)) {
      const Vec2 *outline = shadows->casters.points.items + other->first;
      const Vec2 *points = shadows->casters.points.items + caster->first;
      uint32_t inside = 0;
      while (inside < caster->count &&
             polygon_contains(outline, other->piece_size, points[inside])) {
        inside++;
      }
      if (inside == caster->count) {
        return true;
      }
    }
  }
  return false;
}

// Whether the caster hides its own shadow, by standing on it.
static bool is_hidden(const Looks *looks, const Prism *caster, const Prism *receiver) {
  return caster->bottom < receiver->top + PRISM_SLACK && looks->kinds[caster->slot] & LOOK_SHAPE;
}

// Writes what two pieces share, raised to the receiver's top, and returns its number of corners.
static uint32_t overlap(const Pieces *top, const Pieces *cast, uint32_t pair, Vec2 *shared) {
  Vec2 window[MOST_CORNERS];
  Vec2 spare[2 * MOST_CORNERS];
  uint32_t window_size = read_piece(top, pair % top->count, window);
  uint32_t count = read_piece(cast, pair / top->count, shared);
  count = polygon_clip(shared, count, 2 * MOST_CORNERS, window, window_size, spare);
  for (uint32_t i = 0; i < count; i++) {
    shared[i].y -= top->prism->top;
  }
  return count;
}

void shadows_on(Shadows *shadows, const Looks *looks, uint32_t slot,
                void (*draw)(void *context, const Shadow *shadow), void *context) {
  const World *world = looks->world;
  prisms_clear(&shadows->receiver);
  const Prism *receiver = prisms_add(&shadows->receiver, world, slot, shadows->alpha);
  if (receiver->count < 3) {
    return;
  }
  Pieces top = pieces_of(&shadows->receiver, receiver, world);
  uint32_t budget = MOST_PAIRS;
  for (size_t i = 0; i < shadows->casters.list.count && budget > 0; i++) {
    const Prism *caster = &shadows->casters.list.items[i];
    if (caster->bottom < receiver->top - PRISM_SLACK) {
      break;
    }
    if (caster->slot == slot || !box_overlaps(caster->plan, receiver->plan) ||
        is_hidden(looks, caster, receiver) || is_intercepted(shadows, world, caster, receiver)) {
      continue;
    }
    Pieces cast = pieces_of(&shadows->casters, caster, world);
    Vec2 shared[2 * MOST_CORNERS];
    Shadow shadow = {shared, 0,
                     DARKEST / (1 + fmax(caster->bottom - receiver->top, 0) / HALF_FADED)};
    for (uint32_t pair = 0; pair < top.count * cast.count && budget > 0; pair++, budget--) {
      shadow.count = overlap(&top, &cast, pair, shared);
      if (shadow.count > 2) {
        draw(context, &shadow);
      }
    }
  }
}
