// A world with physics in it, and short ways to fill and run it.
#pragma once

#include "unit.h"

#include "physics/physics.h"
#include "physics/queries.h"
#include "world/marks.h"
#include "world/shape.h"

static World *world;
static Physics *physics;
static int began, ended; // events since the test started

#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, open_stage, close_stage)

static inline int open_stage(void **state) {
  (void)state;
  world = world_create(4096);
  physics = physics_create(world);
  physics_set_gravity(physics, 0, 900);
  began = ended = 0;
  return 0;
}

static inline int close_stage(void **state) {
  (void)state;
  physics_destroy(physics);
  world_destroy(world);
  return 0;
}

static inline BodySettings settings_for(BodyType type) {
  return (BodySettings){
      .type = type, .mass = 1, .friction = 0.6, .gravity_scale = 1, .group = 1, .hits = ~0U};
}

static inline void move_to(uint32_t slot, double x, double y) {
  world->position[slot] = (Float3){(float)x, (float)y, 0};
  world_mark(world, slot);
}

static inline void set_velocity(uint32_t slot, double x, double y) {
  world->velocity[slot] = (Float3){(float)x, (float)y, 0};
  world_mark(world, slot);
}

static inline uint32_t add_body(BodySettings settings, double x, double y) {
  uint32_t slot = world_spawn(world);
  move_to(slot, x, y);
  world_note_teleport(world, slot);
  physics_set_body(physics, slot, &settings);
  return slot;
}

static inline uint32_t add_box(BodyType type, double x, double y, double width, double height) {
  uint32_t slot = add_body(settings_for(type), x, y);
  shape_set_rectangle(world, slot, width, height);
  return slot;
}

static inline uint32_t add_ball(BodyType type, double x, double y, double radius) {
  uint32_t slot = add_body(settings_for(type), x, y);
  shape_set_circle(world, slot, radius);
  return slot;
}

// Its top is at y = 0.
static inline uint32_t add_floor(void) {
  return add_box(BODY_STATIC, 0, 50, 4000, 100);
}

static inline void run_for(int ticks, uint16_t required_flags) {
  for (int tick = 0; tick < ticks; tick++) {
    physics_step(physics, required_flags);
    for (uint32_t i = 0; i < physics_event_count(physics); i++) {
      *(physics_event(physics, i)->began ? &began : &ended) += 1;
    }
    world_begin_tick(world);
  }
}

static inline void run(int ticks) {
  run_for(ticks, 0);
}

static inline double x_of(uint32_t slot) {
  return world_pose(world, slot).position.x;
}

static inline double y_of(uint32_t slot) {
  return world_pose(world, slot).position.y;
}
