#include "visual/particles.h"

#include "base/hash.h"
#include "base/memory.h"

static const float TICK = 1.0F / WORLD_TICKS_PER_SECOND;

Emitter *emitter_create(uint64_t seed) {
  Emitter *emitter = memory_new(1, sizeof *emitter);
  emitter->random.state = hash_scramble(seed);
  return emitter;
}

void emitter_destroy(Emitter *emitter) {
  memory_free(emitter->particles);
  memory_free(emitter);
}

static double either_way(Emitter *emitter, double width) {
  return random_between(&emitter->random, -0.5, 0.5) * width;
}

static double varied(Emitter *emitter, double value) {
  return value * (1 - emitter->settings.variation * random_unit(&emitter->random));
}

// head_start is how many seconds ago, within this tick, it left the object.
static void emit(Emitter *emitter, const Pose *pose, double head_start) {
  const EmitterSettings *settings = &emitter->settings;
  double heading = settings->direction + either_way(emitter, settings->spread);
  Vec2 velocity = vec2_rotated((Vec2){varied(emitter, settings->speed), 0}, heading);
  velocity = vec2_sub(pose_to_world(pose, velocity), pose->position);
  Vec2 start = {either_way(emitter, settings->area.x), 0};
  start.y = either_way(emitter, settings->area.y);
  start = pose_to_world(pose, start);
  start.y -= pose->z;

  Particle *particle = &emitter->particles[emitter->count++];
  *particle = (Particle){.x = (float)(start.x + velocity.x * head_start),
                         .y = (float)(start.y + velocity.y * head_start),
                         .previous_x = (float)start.x,
                         .previous_y = (float)start.y,
                         .velocity_x = (float)velocity.x,
                         .velocity_y = (float)velocity.y};
  particle->ageing = TICK / (float)fmax(varied(emitter, settings->lifetime), TICK);
  particle->scale = (float)varied(emitter, 1);
  particle->spin = (float)either_way(emitter, 2 * settings->spin);
  particle->angle = settings->spin != 0 ? (float)either_way(emitter, 2 * M_PI) : 0;
}

// Makes room for as many of the wanted particles as the limit allows, and returns how many.
static size_t admit(Emitter *emitter, double wanted) {
  double limit = fmin(emitter->settings.limit, EMITTER_MAX_PARTICLES);
  size_t count = (size_t)fmax(fmin(wanted, limit - (double)emitter->count), 0);
  emitter->particles = memory_reserve(emitter->particles, &emitter->capacity,
                                      emitter->count + count, sizeof *emitter->particles);
  return count;
}

static Pose source_pose(const Emitter *emitter, const World *world, uint32_t slot, double alpha) {
  return world_pose_between(world, emitter->settings.is_relative ? 0 : slot, alpha);
}

void emitter_burst(Emitter *emitter, const World *world, uint32_t slot, uint32_t count) {
  Pose pose = source_pose(emitter, world, slot, 1);
  for (size_t left = admit(emitter, count); left > 0; left--) {
    emit(emitter, &pose, 0);
  }
}

static void move_particles(Emitter *emitter) {
  const EmitterSettings *settings = &emitter->settings;
  float keep = expf((float)-settings->drag * TICK);
  float pull_x = (float)settings->gravity.x * TICK;
  float pull_y = (float)settings->gravity.y * TICK;
  size_t kept = 0;
  for (size_t i = 0; i < emitter->count; i++) {
    Particle particle = emitter->particles[i];
    particle.age += particle.ageing;
    particle.velocity_x = particle.velocity_x * keep + pull_x;
    particle.velocity_y = particle.velocity_y * keep + pull_y;
    particle.previous_x = particle.x;
    particle.previous_y = particle.y;
    particle.x += particle.velocity_x * TICK;
    particle.y += particle.velocity_y * TICK;
    particle.angle += particle.spin * TICK;
    emitter->particles[kept] = particle;
    kept += particle.age < 0.9999F; // short of 1, which a sum of floats may just miss
  }
  emitter->count = kept;
}

void emitter_step(Emitter *emitter, const World *world, uint32_t slot) {
  if (emitter->count == 0 && emitter->settings.rate == 0) {
    return;
  }
  move_particles(emitter);
  emitter->owed += emitter->settings.rate / WORLD_TICKS_PER_SECOND;
  double due = floor(emitter->owed + 1e-9);
  emitter->owed -= due;
  size_t count = admit(emitter, due);
  for (size_t i = 1; i <= count; i++) {
    double alpha = (double)i / (double)count;
    Pose pose = source_pose(emitter, world, slot, alpha);
    emit(emitter, &pose, (1 - alpha) * TICK);
  }
}

void emitter_hold(Emitter *emitter) {
  for (size_t i = 0; i < emitter->count; i++) {
    Particle *particle = &emitter->particles[i];
    particle->previous_x = particle->x;
    particle->previous_y = particle->y;
  }
}
