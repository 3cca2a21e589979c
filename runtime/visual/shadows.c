#include "visual/shadows.h"

#include <stdlib.h>

#include "geometry/polygon.h"
#include "visual/prisms.h"
#include "world/shape.h"

enum {
  MOST_CORNERS = 64, // of a convex piece

  // A frame compares at most this many pairs of corners, counting two pieces as no fewer than
  // LEAST_EFFORT. Only a dense heap reaches that, and then the shadows that come last are left out.
  MOST_EFFORT = 1 << 23,
  LEAST_EFFORT = 256,
};

static const double DARKEST = 0.42;
static const double HALF_FADED = 260; // pixels above the top

struct Shadows {
  Prisms casters;        // highest foot first
  LIST(double) landings; // for each caster, see landing_of; NaN until it is needed
  Prisms receiver;
  int64_t effort_left;
  double alpha;
};

// A prism's outline as convex pieces: its own, or else its polygon's triangles.
typedef struct Pieces {
  const Vec2 *points;
  const Prism *prism;
  const uint16_t *triangles;
  bool is_mirrored;
  uint32_t count, size; // how many there are, and the corners of each
} Pieces;

Shadows *shadows_create(void) {
  return memory_new(1, sizeof(Shadows));
}

void shadows_destroy(Shadows *shadows) {
  prisms_free(&shadows->casters);
  prisms_free(&shadows->receiver);
  LIST_FREE(shadows->landings);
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
  shadows->effort_left = MOST_EFFORT;
  shadows->landings.count = 0;
  SlotList living = world_in_spawn_order(looks->world);
  for (uint32_t i = 0; i < living.count; i++) {
    if (may_cast(looks, living.slots[i])) {
      const Prism *prism = prisms_add(casters, looks->world, living.slots[i], alpha);
      if (!(prism->count > 2 && prism->plan.min.x <= area.max.x &&
            prism->plan.max.x >= area.min.x)) {
        casters->points.count = prism->first;
        casters->list.count--;
      } else {
        LIST_PUSH(shadows->landings, NAN);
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
                   .count = prism->count / prism->piece_size,
                   .size = prism->piece_size};
  if (shape->kind == SHAPE_POLYGON &&
      (prism->count > MOST_CORNERS || !polygon_is_convex(pieces.points, prism->count))) {
    Pose pose = world_pose(world, prism->slot);
    pieces.triangles = shape->triangles;
    pieces.count = shape->triangle_count;
    pieces.size = 3;
    pieces.is_mirrored = pose_is_mirrored(&pose);
  }
  return pieces;
}

// Writes a piece's corners, clockwise, and returns how many there are.
static uint32_t read_piece(const Pieces *pieces, uint32_t index, Vec2 *corners) {
  uint32_t size = pieces->size;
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

// Whether there is effort left to compare outlines of these sizes.
static bool afford(Shadows *shadows, int64_t corners, int64_t other_corners) {
  int64_t effort = corners * other_corners;
  shadows->effort_left -= effort > LEAST_EFFORT ? effort : LEAST_EFFORT;
  return shadows->effort_left >= 0;
}

static bool holds_whole(const Prisms *prisms, const Prism *outer, const Prism *inner) {
  for (uint32_t i = 0; i < inner->count; i++) {
    Vec2 point = prisms->points.items[inner->first + i];
    if (!polygon_contains(prisms->points.items + outer->first, outer->piece_size, point)) {
      return false;
    }
  }
  return true;
}

// The z of the highest top that takes the whole of a caster's shadow, so that none goes lower.
static double landing_of(Shadows *shadows, const World *world, size_t index) {
  double *landing = &shadows->landings.items[index];
  if (!isnan(*landing)) {
    return *landing;
  }
  *landing = -INFINITY;
  const Prisms *casters = &shadows->casters;
  const Prism *caster = &casters->list.items[index];
  for (size_t i = index + 1; i < casters->list.count; i++) {
    const Prism *other = &casters->list.items[i];
    if (other->top > *landing && other->top <= caster->bottom + PRISM_SLACK &&
        box_overlaps(other->plan, caster->plan) && world->heights[other->slot].is_solid &&
        afford(shadows, caster->count, other->piece_size) && holds_whole(casters, other, caster)) {
      *landing = other->top;
    }
  }
  return *landing;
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
  for (size_t i = 0; i < shadows->casters.list.count && shadows->effort_left >= 0; i++) {
    const Prism *caster = &shadows->casters.list.items[i];
    if (caster->bottom < receiver->top - PRISM_SLACK) {
      break;
    }
    if (caster->slot == slot || !box_overlaps(caster->plan, receiver->plan) ||
        is_hidden(looks, caster, receiver) ||
        receiver->top < landing_of(shadows, world, i) - PRISM_SLACK) {
      continue;
    }
    Pieces cast = pieces_of(&shadows->casters, caster, world);
    Vec2 shared[2 * MOST_CORNERS];
    Shadow shadow = {shared, 0,
                     DARKEST / (1 + fmax(caster->bottom - receiver->top, 0) / HALF_FADED)};
    for (uint32_t pair = 0; pair < top.count * cast.count && afford(shadows, top.size, cast.size);
         pair++) {
      shadow.count = overlap(&top, &cast, pair, shared);
      if (shadow.count > 2) {
        draw(context, &shadow);
      }
    }
  }
}

bool shadows_were_left_out(const Shadows *shadows) {
  return shadows->effort_left < 0;
}
