#include "stage.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum {
  OBJECTS = 120,
  SLOTS = 256,
};

// As much of the world as these tests change, and the module's state.
typedef struct Keyframe {
  Float3 position[SLOTS], velocity[SLOTS];
  float angle[SLOTS], spin[SLOTS];
  Placement previous[SLOTS];
  uint16_t flags[SLOTS];
  uint16_t marks[SLOTS], block_marks[SLOTS >> MARK_BLOCK_SHIFT], any_marks;
  Random dice;
} Keyframe;

static Random dice;
static uint32_t objects[OBJECTS];

static void exchange(void *kept, void *column, size_t size, bool saving) {
  memcpy(saving ? kept : column, saving ? column : kept, size);
}

static void exchange_world(Keyframe *frame, bool saving) {
  exchange(frame->position, world->position, sizeof frame->position, saving);
  exchange(frame->velocity, world->velocity, sizeof frame->velocity, saving);
  exchange(frame->angle, world->angle, sizeof frame->angle, saving);
  exchange(frame->spin, world->spin, sizeof frame->spin, saving);
  exchange(frame->previous, world->previous, sizeof frame->previous, saving);
  exchange(frame->flags, world->flags, sizeof frame->flags, saving);
  exchange(frame->marks, world->marks, sizeof frame->marks, saving);
  exchange(frame->block_marks, world->block_marks, sizeof frame->block_marks, saving);
  exchange(&frame->any_marks, world->any_marks, sizeof frame->any_marks, saving);
  exchange(&frame->dice, &dice, sizeof dice, saving);
}

static void fill_scene(void) {
  add_floor();
  for (int i = 0; i < OBJECTS; i++) {
    int row = i / 10;
    double x = i % 10 * 23 + row % 2 * 7;
    objects[i] = i % 2 ? add_ball(BODY_DYNAMIC, x, -12 - row * 22, 10)
                       : add_box(BODY_DYNAMIC, x, -12 - row * 22, 20, 20);
  }
}

static void meddle(void) {
  uint32_t slot = objects[random_below(&dice, OBJECTS)];
  uint32_t other = objects[random_below(&dice, OBJECTS)];
  BodySettings settings = settings_for((BodyType)random_below(&dice, 3));
  JointSettings joint = {.other = world_handle(world, other), .axis = {1, 0}, .length = 60};
  switch (random_below(&dice, 6)) {
  case 0:
    settings.height = 20 * random_below(&dice, 2);
    physics_set_body(physics, slot, &settings);
    break;
  case 1:
    physics_remove_body(physics, slot);
    break;
  case 2:
    physics_set_joint(physics, slot, (JointKind)random_below(&dice, JOINT_KINDS), &joint);
    break;
  case 3:
    physics_add_force(physics, slot, 9000, -9000, &(Vec2){0, 0});
    break;
  case 4:
    world_set_flag(world, slot, OBJECT_ACTIVE, random_below(&dice, 2));
    break;
  default:
    set_velocity(slot, 100, -300);
  }
}

// Returns a digest of every place, velocity and event on the way. It ends with changes waiting.
static double play(int ticks, int meddles_every) {
  double digest = 0;
  for (int tick = 1; tick <= ticks; tick++) {
    run(1);
    for (int i = 0; i < OBJECTS; i++) {
      uint32_t slot = objects[i];
      digest += sin(tick + 1e3 * (x_of(slot) + 3 * y_of(slot) + world->velocity[slot].x +
                                  world->angle[slot] + world->position[slot].z));
    }
    for (uint32_t i = 0; i < physics_event_count(physics); i++) {
      digest += sin(tick + i * physics_event(physics, i)->contact.point.x);
    }
    if (tick % meddles_every == 0) {
      meddle();
    }
  }
  return digest;
}

TEST(a_loaded_state_goes_on_with_the_same_bits) {
  static Keyframe frame;
  physics_set_gravity_z(physics, -10);
  fill_scene();
  for (int round = 0; round < 8; round++) {
    int meddles_every = round < 3 ? 50 : 2; // at first, seldom enough for some to sleep
    play(100, meddles_every);
    exchange_world(&frame, true);
    Snapshot *saved = snapshot_create(NULL);
    physics_save(physics, saved);
    double first = play(60, meddles_every);

    if (round % 2) {
      physics_destroy(physics);
      physics = physics_create(world);
    }
    exchange_world(&frame, false);
    snapshot_begin_reading(saved);
    physics_load(physics, saved);
    snapshot_destroy(saved);
    assert_near(play(60, meddles_every), first, 0);
  }
}

static size_t saved_bytes(void) {
  Snapshot *saved = snapshot_create(NULL);
  physics_save(physics, saved);
  size_t bytes = snapshot_total_bytes();
  snapshot_destroy(saved);
  return bytes;
}

TEST(the_state_is_as_large_as_the_bodies_in_use) {
  assert_true(saved_bytes() < 1024);
  fill_scene();
  run(100);
  assert_true(saved_bytes() < (size_t)OBJECTS * 2500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(a_loaded_state_goes_on_with_the_same_bits),
      STAGE_TEST(the_state_is_as_large_as_the_bodies_in_use),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
