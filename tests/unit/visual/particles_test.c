#include "unit.h"
#include "visual/particles.h"

static World *world;
static uint32_t slot;
static Emitter *emitter;

static int set_up(void **state __attribute__((unused))) {
  world = world_create(4);
  slot = world_spawn(world);
  emitter = emitter_create(1);
  emitter->settings = (EmitterSettings){.limit = 1000, .lifetime = 1};
  return 0;
}

static int tear_down(void **state __attribute__((unused))) {
  emitter_destroy(emitter);
  world_destroy(world);
  return 0;
}

static void step(int ticks) {
  for (int i = 0; i < ticks; i++) {
    world_begin_tick(world);
    emitter_step(emitter, world, slot);
  }
}

TEST(the_count_settles_at_rate_times_lifetime) {
  emitter->settings.rate = 25;
  step(12);
  assert_int_equal(emitter->count, 5);
  step(600);
  assert_int_equal(emitter->count, 25);
  emitter->settings.rate = 0;
  step(60);
  assert_int_equal(emitter->count, 0);
}

TEST(the_limit_holds_even_when_lowered) {
  emitter_burst(emitter, world, slot, UINT32_MAX);
  assert_int_equal(emitter->count, 1000);
  emitter->settings.limit = 10;
  emitter->settings.rate = 1e300;
  step(1);
  assert_int_equal(emitter->count, 1000);
  step(60);
  assert_int_equal(emitter->count, 10);
}

TEST(a_particle_leaves_along_the_objects_angle_and_falls) {
  world->position[slot] = (Float3){100, 50, 0};
  world->angle[slot] = (float)M_PI;
  emitter->settings.speed = 60;
  emitter->settings.gravity.y = 120;
  emitter_burst(emitter, world, slot, 1);
  step(30);
  assert_near(emitter->particles[0].x, 70, 0.01);
  assert_near(emitter->particles[0].y, 65, 0.6);
}

TEST(a_moving_emitter_leaves_an_even_trail) {
  emitter->settings.rate = 240;
  world->position[slot].x = 40;
  emitter_step(emitter, world, slot);
  assert_int_equal(emitter->count, 4);
  for (int i = 0; i < 4; i++) {
    assert_near(emitter->particles[i].x, 10 * (i + 1), 1e-4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(the_count_settles_at_rate_times_lifetime, set_up, tear_down),
      cmocka_unit_test_setup_teardown(the_limit_holds_even_when_lowered, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_particle_leaves_along_the_objects_angle_and_falls, set_up,
                                      tear_down),
      cmocka_unit_test_setup_teardown(a_moving_emitter_leaves_an_even_trail, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
