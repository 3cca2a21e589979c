// A world with optics, and short ways to put things in it.
#pragma once

#include "base/random.h"
#include "laser/beam.h"
#include "unit.h"
#include "world/marks.h"
#include "world/shape.h"

typedef struct Lab {
  World *world;
  Optics *optics;
  Beam *beam;
} Lab;

static inline Lab lab_create(void) {
  Lab lab = {.world = world_create(4096)};
  lab.optics = laser_create(lab.world);
  lab.beam = beam_create(lab.optics);
  return lab;
}

static inline void lab_destroy(Lab *lab) {
  beam_destroy(lab->beam);
  laser_destroy(lab->optics);
  world_destroy(lab->world);
}

static inline void lab_move(Lab *lab, uint32_t slot, Vec2 position, double angle) {
  world_place(lab->world, slot, position, angle);
  world_mark(lab->world, slot);
}

// An optic with no shape yet.
static inline uint32_t lab_add(Lab *lab, OpticKind kind, Vec2 position, double angle) {
  uint32_t slot = world_spawn(lab->world);
  lab_move(lab, slot, position, angle);
  laser_set_optic(lab->optics, slot, kind);
  return slot;
}

static inline uint32_t lab_segment(Lab *lab, OpticKind kind, Vec2 from, Vec2 to) {
  uint32_t slot = lab_add(lab, kind, vec2_lerp(from, to, 0.5), atan2(to.y - from.y, to.x - from.x));
  shape_set_segment(lab->world, slot, vec2_distance(from, to));
  return slot;
}

static inline void lab_remove(Lab *lab, uint32_t slot) {
  world_unlink(lab->world, slot);
  world_bury(lab->world, slot);
  world_release(lab->world, slot);
}

static inline Vec2 random_point(Random *random, double low, double high) {
  double x = random_between(random, low, high);
  return (Vec2){x, random_between(random, low, high)};
}

static inline Vec2 random_direction(Random *random) {
  return vec2_rotated((Vec2){1, 0}, random_between(random, 0, 2 * M_PI));
}
