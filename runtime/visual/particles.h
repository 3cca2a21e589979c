// A particle emitter. Particles are decoration: each emitter has a random stream of its own, and
// nothing in the simulation can depend on them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/random.h"
#include "base/vec.h"
#include "visual/blend.h"
#include "world/transform.h"

enum {
  EMITTER_MAX_PARTICLES = 100000
};

typedef enum ParticleLook {
  PARTICLE_GLOW,
  PARTICLE_CIRCLE,
  PARTICLE_SQUARE,
  PARTICLE_SPARK, // a streak along its motion
} ParticleLook;

typedef struct EmitterSettings {
  double rate;              // particles a second
  uint32_t limit;           // how many may live at once
  double lifetime, speed;   // seconds; pixels a second
  double variation;         // 0..1: how much less than those, and than the size, a particle may get
  double direction, spread; // the middle and the width of the fan, relative to the object
  Vec2 area;                // the rectangle round the object in which they appear
  Vec2 gravity;
  double drag; // speed falls by a factor of e in 1 / drag seconds
  double spin; // the fastest that one may turn, either way
  double size, end_size;
  Color color, end_color;
  ParticleLook look;
  const struct Sheet *sheet; // a picture to draw instead, or NULL
  Blend blend;
  bool is_relative; // particles live in the object's space, and so move with it
} EmitterSettings;

typedef struct Particle {
  float x, y, previous_x, previous_y;
  float velocity_x, velocity_y;
  float age, ageing; // 0..1, and how much that grows in a tick
  float angle, spin;
  float scale;
} Particle;

typedef struct Emitter {
  EmitterSettings settings; // may be changed at any time
  Particle *particles;      // oldest first
  size_t count, capacity;
  double owed; // the fraction of a particle left over from the last tick
  Random random;
} Emitter;

Emitter *emitter_create(uint64_t seed);
void emitter_destroy(Emitter *emitter);

// Emits this many at once from the object in the slot, as far as the limit allows.
void emitter_burst(Emitter *emitter, const World *world, uint32_t slot, uint32_t count);

// One tick. New particles are spread along the way that the object came, so a trail has no gaps.
void emitter_step(Emitter *emitter, const World *world, uint32_t slot);

// A tick in which the particles stand still.
void emitter_hold(Emitter *emitter);
