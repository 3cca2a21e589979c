// The optics of a world, and the nearest one along a ray.
//
// An optic is an object's shape with a kind. Every query first catches up with the world's marks,
// so it sees all that changed before it. An answer depends on the world alone: never on slots, on
// the order of past changes, or on the processor.
#pragma once

#include "world/world.h"

typedef enum OpticKind {
  OPTIC_NONE,
  OPTIC_MIRROR,
  OPTIC_SPLITTER,
  OPTIC_WALL,
  OPTIC_GLASS,
  OPTIC_CUSTOM,
} OpticKind;

typedef struct LaserHit {
  Vec2 point;
  Vec2 normal; // of length 1, on the side that the ray came from
  double distance;
  uint32_t slot;
} LaserHit;

typedef struct Optics Optics;

// The world must outlive its optics.
Optics *laser_create(World *world);
void laser_destroy(Optics *optics);

// Gives the object now in this slot a kind of optic; OPTIC_NONE takes it away.
void laser_set_optic(Optics *optics, uint32_t slot, OpticKind kind);

// Catches up with the world now. Queries do it by themselves.
void laser_update(Optics *optics);

// Finds the nearest optic of any kind within range, which may be infinite. Of two at the same
// distance it gives the earlier spawned, and it passes over a surface that the ray starts on.
// The origin and direction are finite, and the direction is not zero.
bool laser_cast(Optics *optics, double x, double y, double direction_x, double direction_y,
                double range, LaserHit *hit);
