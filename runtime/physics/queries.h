// Questions about where bodies are. They use world space, see every change made before the call,
// and never affect the simulation. Ties go to the object that was spawned first.
#pragma once

#include "physics/physics.h"

typedef struct BodyFilter {
  uint32_t groups; // a body in any of them counts
  uint32_t ignore; // a slot, or 0
  bool sensors;

  // A body with a height counts if it fills any z from low to high. Its top does not count.
  double low, high;
} BodyFilter;

typedef struct BodyHit {
  uint32_t slot;
  Vec2 point, normal; // on its surface
  double distance;
  double z; // of the top that physics_find_ground finds
} BodyHit;

// The first body that a ray, or a circle moving along it, meets. One that it starts in is skipped.
bool physics_cast_ray(Physics *physics, const Vec2 *origin, const Vec2 *motion, double radius,
                      const BodyFilter *filter, BodyHit *hit);

// The first thing that would stop this body if it moved so. Surfaces that it only slides along do
// not count. The distance is a little below zero for one that it has sunk into.
bool physics_cast_body(Physics *physics, uint32_t slot, double x, double y, BodyHit *hit);

// The highest top beneath a body with a height: what it stands on, or would land on.
bool physics_find_ground(Physics *physics, uint32_t slot, BodyHit *hit);

// These return how many bodies they found, and physics_found gives their slots in spawn order.
// An area is a point, a segment, a clockwise box or a checked outline, grown by the radius.
uint32_t physics_find_in_area(Physics *physics, const Vec2 *points, uint32_t count, double radius,
                              const BodyFilter *filter);
uint32_t physics_find_in_circle(Physics *physics, double x, double y, double radius,
                                const BodyFilter *filter);
uint32_t physics_find_overlapping(Physics *physics, uint32_t slot, const BodyFilter *filter);
uint32_t physics_found(const Physics *physics, uint32_t index);

// How fast the point of this body that is at (x, y) moved in the last step.
void physics_velocity_at(const Physics *physics, uint32_t slot, double x, double y, Vec2 *velocity);
