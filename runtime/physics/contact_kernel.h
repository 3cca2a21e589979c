// The contact solver, written once for any number of lanes. A file that includes it first defines
// LANES, and KERNEL as the attributes of its functions.
//
// Each lane does the same operations in the same order on floats, so every width gives the same
// bits.
#pragma once

#include "physics/solver.h"

// Pixels a second. A deep overlap is not ended with a jolt.
static const float MAX_PUSH_SPEED = 240;

typedef float Wide __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

// A point's hold along the normal, or along the surface.
typedef struct Grip {
  Wide levers[2];
  Wide mass, impulse;
  Wide last_force;
} Grip;

typedef struct BatchPoint {
  Grip normal, friction;
  Wide gap, rebound;
} BatchPoint;

// An unused lane or point has no mass, and an unused lane has body 0.
typedef struct Batch {
  Mask bodies[2];
  Wide normal_x, normal_y, friction;
  BatchPoint points[2];
} Batch;

// One of the two runs of a SolverBody.
typedef struct Motion {
  Wide x, y, angle, inverse;
} Motion;

KERNEL static inline Motion gather(const SolverBody *bodies, const Mask *indices, size_t offset);
KERNEL static inline void scatter(SolverBody *bodies, const Mask *indices, const Motion *velocity);

#ifndef OWN_GATHER
KERNEL static inline Motion gather(const SolverBody *bodies, const Mask *indices, size_t offset) {
  Motion motion = {0};
  for (int lane = 0; lane < LANES; lane++) {
    float run[4];
    memcpy(run, (const char *)&bodies[(*indices)[lane]] + offset, sizeof run);
    motion.x[lane] = run[0];
    motion.y[lane] = run[1];
    motion.angle[lane] = run[2];
    motion.inverse[lane] = run[3];
  }
  return motion;
}

KERNEL static inline void scatter(SolverBody *bodies, const Mask *indices, const Motion *velocity) {
  for (int lane = 0; lane < LANES; lane++) {
    SolverBody *body = &bodies[(*indices)[lane]];
    body->vx = velocity->x[lane];
    body->vy = velocity->y[lane];
    body->spin = velocity->angle[lane];
  }
}
#endif

KERNEL static inline Wide wide(float value) {
  return value - (Wide){0};
}

KERNEL static inline Wide choose(Mask condition, Wide yes, Wide no) {
  return (Wide)((condition & (Mask)yes) | (~condition & (Mask)no));
}

KERNEL static inline Wide wide_max(Wide a, Wide b) {
  return choose(a > b, a, b);
}

KERNEL static inline Wide wide_min(Wide a, Wide b) {
  return choose(a < b, a, b);
}

// The bodies of a batch.
typedef struct Ends {
  Motion velocities[2]; // with the inverse masses
  Motion travels[2];    // with the inverse moments
} Ends;

KERNEL static inline Ends gather_ends(const SolverBody *bodies, const Batch *batch) {
  return (Ends){{gather(bodies, &batch->bodies[0], offsetof(SolverBody, vx)),
                 gather(bodies, &batch->bodies[1], offsetof(SolverBody, vx))},
                {gather(bodies, &batch->bodies[0], offsetof(SolverBody, dx)),
                 gather(bodies, &batch->bodies[1], offsetof(SolverBody, dx))}};
}

KERNEL static inline void scatter_ends(SolverBody *bodies, const Batch *batch, const Ends *ends) {
  scatter(bodies, &batch->bodies[0], &ends->velocities[0]);
  scatter(bodies, &batch->bodies[1], &ends->velocities[1]);
}

// How much the motions part the two bodies at a point, along a direction.
KERNEL static inline Wide parting(const Motion motions[2], const Grip *grip, Wide x, Wide y) {
  return ((motions[1].x - motions[0].x) * x + (motions[1].y - motions[0].y) * y) +
         (motions[1].angle * grip->levers[1] - motions[0].angle * grip->levers[0]);
}

KERNEL static inline void push(Ends *ends, const Grip *grip, Wide x, Wide y, Wide impulse) {
  Motion *a = &ends->velocities[0];
  Motion *b = &ends->velocities[1];
  a->x -= (a->inverse * x) * impulse;
  a->y -= (a->inverse * y) * impulse;
  a->angle -= (ends->travels[0].inverse * grip->levers[0]) * impulse;
  b->x += (b->inverse * x) * impulse;
  b->y += (b->inverse * y) * impulse;
  b->angle += (ends->travels[1].inverse * grip->levers[1]) * impulse;
}

// Its mass is 1 where the point is in use, and 0 elsewhere.
KERNEL static inline void weigh(Grip *grip, const Ends *ends) {
  Wide give = ends->velocities[0].inverse + ends->velocities[1].inverse +
              ends->travels[0].inverse * grip->levers[0] * grip->levers[0] +
              ends->travels[1].inverse * grip->levers[1] * grip->levers[1];
  grip->mass = choose(give > 0, grip->mass / give, wide(0));
}

KERNEL static void prepare(float *floats, const SolverContact *contacts, uint32_t count,
                           const SolverBody *bodies) {
  Batch *batch = (Batch *)floats;
  memset(batch, 0, sizeof *batch);
  for (uint32_t lane = 0; lane < count; lane++) {
    const SolverContact *contact = &contacts[lane];
    const Manifold *manifold = contact->manifold;
    Float2 normal = manifold->normal;
    batch->bodies[0][lane] = (int32_t)contact->bodies[0];
    batch->bodies[1][lane] = (int32_t)contact->bodies[1];
    batch->normal_x[lane] = normal.x;
    batch->normal_y[lane] = normal.y;
    batch->friction[lane] = contact->friction;
    for (uint32_t i = 0; i < manifold->count; i++) {
      const ManifoldPoint *from = &manifold->points[i];
      BatchPoint *point = &batch->points[i];
      for (int side = 0; side < 2; side++) {
        Float2 arm = from->arms[side];
        point->normal.levers[side][lane] = arm.x * normal.y - arm.y * normal.x;
        point->friction.levers[side][lane] = arm.x * normal.x + arm.y * normal.y;
      }
      point->normal.mass[lane] = point->friction.mass[lane] = 1;
      point->normal.last_force[lane] = from->normal_force;
      point->friction.last_force[lane] = from->friction_force;
      point->gap[lane] = from->gap;
      point->rebound[lane] = contact->rebounds[i];
    }
  }
  Ends ends = gather_ends(bodies, batch);
  for (int i = 0; i < 2; i++) {
    weigh(&batch->points[i].normal, &ends);
    weigh(&batch->points[i].friction, &ends);
  }
}

KERNEL static void recall(float *floats, size_t count, float seconds) {
  for (Batch *batch = (Batch *)floats; count > 0; count--, batch++) {
    for (int i = 0; i < 2; i++) {
      BatchPoint *point = &batch->points[i];
      point->normal.impulse = point->normal.last_force * seconds;
      point->friction.impulse = point->friction.last_force * seconds;
    }
  }
}

KERNEL static void warm_start(float *floats, size_t count, SolverBody *bodies) {
  for (Batch *batch = (Batch *)floats; count > 0; count--, batch++) {
    Ends ends = gather_ends(bodies, batch);
    for (int i = 0; i < 2; i++) {
      const BatchPoint *point = &batch->points[i];
      push(&ends, &point->normal, batch->normal_x, batch->normal_y, point->normal.impulse);
      push(&ends, &point->friction, -batch->normal_y, batch->normal_x, point->friction.impulse);
    }
    scatter_ends(bodies, batch, &ends);
  }
}

KERNEL static inline void solve_normal(const Batch *batch, BatchPoint *point, Ends *ends,
                                       const Pass *pass) {
  Grip *grip = &point->normal;
  Wide gap = point->gap + parting(ends->travels, grip, batch->normal_x, batch->normal_y);
  Mask rebounds = point->rebound > (pass->untangles ? INFINITY : 0);
  Wide allowed = choose(rebounds, -point->rebound, wide_max(gap, wide(0)) * (1 / pass->seconds));
  Wide mass = grip->mass;
  Wide kept = grip->impulse;
  if (pass->pushes) {
    Wide excess = wide_min(gap + (float)SLOP, wide(0));
    Mask is_sunk = (gap < -pass->rigid_depth) & ~rebounds;
    Wide bias = wide_max(excess * pass->contact.bias_rate, wide(-MAX_PUSH_SPEED));
    allowed = choose(is_sunk, bias, allowed);
    mass = choose(is_sunk, mass * pass->contact.mass_scale, mass);
    kept = choose(is_sunk, kept * pass->contact.force_scale, kept);
  }
  Wide speed = parting(ends->velocities, grip, batch->normal_x, batch->normal_y);
  Wide total = wide_max(kept - mass * (speed + allowed), wide(0));
  push(ends, grip, batch->normal_x, batch->normal_y, total - grip->impulse);
  grip->impulse = total;
}

KERNEL static inline void solve_friction(const Batch *batch, BatchPoint *point, Ends *ends) {
  Grip *grip = &point->friction;
  Wide most = batch->friction * point->normal.impulse;
  Wide speed = parting(ends->velocities, grip, -batch->normal_y, batch->normal_x);
  Wide total = wide_min(wide_max(grip->impulse - grip->mass * speed, -most), most);
  push(ends, grip, -batch->normal_y, batch->normal_x, total - grip->impulse);
  grip->impulse = total;
}

KERNEL static void solve(float *floats, size_t count, SolverBody *bodies, const Pass *given) {
  const Pass pass = *given;
  for (Batch *batch = (Batch *)floats; count > 0; count--, batch++) {
    Ends ends = gather_ends(bodies, batch);
    solve_normal(batch, &batch->points[0], &ends, &pass);
    solve_normal(batch, &batch->points[1], &ends, &pass);
    if (!pass.untangles) {
      solve_friction(batch, &batch->points[0], &ends);
      solve_friction(batch, &batch->points[1], &ends);
    }
    scatter_ends(bodies, batch, &ends);
  }
}

// A rebound is over, and so is a force that has overflowed.
KERNEL static inline Wide force_to_keep(const BatchPoint *point, const Grip *grip, float seconds) {
  Wide force = grip->impulse / seconds;
  return choose((force < 1e30F) & (force > -1e30F) & ~(point->rebound > 0), force, wide(0));
}

KERNEL static void keep(const float *floats, const SolverContact *contacts, uint32_t count,
                        float seconds) {
  const Batch *batch = (const Batch *)floats;
  for (int i = 0; i < 2; i++) {
    const BatchPoint *point = &batch->points[i];
    Wide normal = force_to_keep(point, &point->normal, seconds);
    Wide friction = force_to_keep(point, &point->friction, seconds);
    for (uint32_t lane = 0; lane < count; lane++) {
      contacts[lane].manifold->points[i].normal_force = normal[lane];
      contacts[lane].manifold->points[i].friction_force = friction[lane];
    }
  }
}

#define CONTACT_KERNEL                                                                             \
  { LANES, sizeof(Batch) / sizeof(float), prepare, recall, warm_start, solve, keep }
