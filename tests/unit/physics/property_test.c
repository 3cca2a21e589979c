#include "stage.h"

#include <stdlib.h>

#include "base/random.h"

enum {
  OBJECTS = 24
};

static Random dice;
static uint32_t objects[OBJECTS];
static bool hostile;

static uint32_t pick(uint32_t count) {
  return random_below(&dice, count);
}

// Usually between 0 and the ordinary size.
static double amount(double ordinary) {
  static const double extremes[] = {0, 1e-38, 1e-9, 0.002, 1, 1e5, 9e6, 1e9, 1e20, 3e38};
  if (hostile && pick(3) == 0) {
    return extremes[pick(sizeof extremes / sizeof *extremes)];
  }
  return ordinary * random_unit(&dice);
}

static double any(double ordinary) {
  double sign = pick(2) ? 1 : -1;
  return sign * amount(ordinary);
}

static Vec2 any_vec(double ordinary) {
  double x = any(ordinary);
  return (Vec2){x, any(ordinary)};
}

static void change_shape(uint32_t slot) {
  double a = amount(60);
  double b = amount(60);
  switch (pick(4)) {
  case 0:
    shape_set_circle(world, slot, a);
    break;
  case 1:
    shape_set_segment(world, slot, a);
    break;
  case 2:
    shape_set_rectangle(world, slot, a, b);
    break;
  default:
    shape_set_polygon(world, slot, (Vec2[]){{0, 0}, {a, 0}, {a / 4, b / 4}, {0, b}}, 4,
                      &(Error){0});
  }
}

static void change_body(uint32_t slot) {
  BodySettings settings = settings_for(pick(2) ? BODY_DYNAMIC : (BodyType)pick(3));
  settings.mass = amount(5);
  settings.friction = any(1);
  settings.bounce = any(1);
  settings.gravity_scale = amount(2);
  settings.damping = any(1);
  settings.sensor = pick(8) == 0;
  settings.one_way = pick(8) == 0;
  settings.fixed_rotation = pick(4) == 0;
  settings.bullet = pick(8) == 0;
  settings.height = pick(3) == 0 ? amount(30) : 0;
  settings.step_height = amount(10);
  settings.group = 1U << pick(2);
  settings.hits = pick(8) == 0 ? 1 : ~0U;
  physics_set_body(physics, slot, &settings);
}

static void change_joint(uint32_t slot) {
  JointSettings settings = {.other = world_handle(world, pick(3) ? objects[pick(OBJECTS)] : 0)};
  settings.anchor = any_vec(20);
  settings.other_anchor = any_vec(20);
  settings.limited = pick(2);
  settings.lower = any(1);
  settings.upper = any(1);
  settings.motor_speed = any(3);
  settings.motor_strength = any(1e4);
  settings.length = any(100);
  settings.stiffness = any(100);
  settings.damping = any(5);
  settings.axis = any_vec(1);
  settings.angle = any(1);
  settings.break_force = any(1e4);
  physics_set_joint(physics, slot, (JointKind)pick(JOINT_KINDS), &settings);
}

static uint32_t add_random_object(void) {
  Vec2 place = any_vec(120);
  uint32_t slot = add_body(settings_for(BODY_DYNAMIC), place.x, place.y - 120);
  change_shape(slot);
  change_body(slot);
  return slot;
}

static void replace(uint32_t index) {
  uint32_t slot = objects[index];
  if (!world->family[slot].first_child) {
    world_unlink(world, slot);
    world_bury(world, slot);
    world_release(world, slot);
    objects[index] = add_random_object();
  }
}

static void meddle(void) {
  static const ObjectFlag flags[] = {OBJECT_ACTIVE, OBJECT_RECALLING, OBJECT_TIMELESS};
  uint32_t index = pick(OBJECTS);
  uint32_t slot = objects[index];
  uint32_t other = objects[pick(OBJECTS)];
  Vec2 v = any_vec(120);
  Vec2 point = any_vec(120);
  bool on = pick(2);
  switch (pick(14)) {
  case 0:
    change_shape(slot);
    break;
  case 1:
    change_body(slot);
    break;
  case 2:
    change_joint(slot);
    break;
  case 3:
    move_to(slot, v.x, v.y);
    world->position[slot].z = (float)(point.x / 4);
    break;
  case 4:
    set_velocity(slot, v.x, v.y);
    world->spin[slot] = (float)(point.x / 10);
    break;
  case 5:
    world->scale[slot] = (Float3){(float)(v.x / 60), (float)(v.y / 60), 1};
    world->angle[slot] = (float)point.x;
    world_mark(world, slot);
    break;
  case 6:
    (on ? physics_add_force : physics_add_impulse)(physics, slot, v.x, v.y, &point);
    break;
  case 7:
    world_set_flag(world, slot, flags[pick(3)], on);
    break;
  case 8:
    world_set_parent(world, slot, on ? other : 0);
    break;
  case 9:
    physics_ride(physics, slot, other, v.x, v.y);
    break;
  case 10:
    physics_set_gravity(physics, v.x, 900 + v.y);
    physics_set_gravity_z(physics, point.x);
    break;
  case 11:
    physics_remove_joint(physics, slot, (JointKind)pick(JOINT_KINDS));
    break;
  case 12:
    physics_remove_body(physics, slot);
    break;
  default:
    replace(index);
  }
}

static void look_around(uint32_t slot) {
  BodyFilter all = {.groups = ~0U, .sensors = true, .high = 20};
  Vec2 place = {x_of(slot), y_of(slot)};
  BodyHit hit = {0};
  physics_cast_ray(physics, &place, &(Vec2){1e30, 50}, slot % 2, &all, &hit);
  assert_true(isfinite(hit.point.x + hit.normal.y + hit.distance));
  physics_cast_body(physics, slot, 0, 100, &hit);
  assert_true(isfinite(hit.point.x + hit.normal.y + hit.distance));
  physics_find_overlapping(physics, slot, &all);
  physics_find_ground(physics, slot, &hit);
}

// Returns a digest of every place and event on the way.
static double play(uint64_t seed, bool with_queries) {
  world_clear(world);
  physics_clear(physics);
  physics_set_gravity(physics, 0, 900);
  dice = (Random){seed};
  add_floor();
  for (int i = 0; i < OBJECTS; i++) {
    objects[i] = add_random_object();
  }
  double digest = 0;
  for (int tick = 0; tick < 170; tick++) {
    for (int i = 0; i < 3 && (hostile || tick % 145 < 20); i++) {
      meddle();
      if (with_queries) {
        look_around(objects[(tick + i) % OBJECTS]);
      }
    }
    run_for(1, tick > 160 ? OBJECT_IGNORES_REWIND : 0);
    for (int i = 0; i < OBJECTS; i++) {
      uint32_t slot = objects[i];
      double sum = (double)world->position[slot].x + world->position[slot].y + world->angle[slot] +
                   world->velocity[slot].x + world->velocity[slot].y + world->spin[slot] +
                   world->position[slot].z + world->velocity[slot].z;
      assert_true(isfinite(sum));
      digest += sin(sum) + physics_event_count(physics) * sin(tick);
    }
  }
  physics_follow(physics);
  return digest;
}

static uint64_t seed_count(void) {
  return getenv("RETRACE_LONG") ? 2000 : 30;
}

TEST(no_value_aborts_or_makes_nan) {
  hostile = true;
  for (uint64_t seed = 0; seed < seed_count(); seed++) {
    play(seed, true);
  }
}

TEST(a_scene_repeats_bit_for_bit_whatever_is_asked_meanwhile) {
  hostile = false;
  for (uint64_t seed = 0; seed < seed_count(); seed++) {
    assert_near(play(seed, true), play(seed, false), 0);
  }
}

TEST(every_width_of_solver_gives_the_same_bits) {
  for (uint64_t seed = 0; seed < seed_count(); seed++) {
    hostile = seed % 2;
    physics_limit_lanes(physics, 1);
    double scalar = play(seed, false);
    for (uint32_t lanes = 4; lanes <= 8; lanes += 4) {
      physics_limit_lanes(physics, lanes);
      assert_near(play(seed, false), scalar, 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(no_value_aborts_or_makes_nan),
      STAGE_TEST(a_scene_repeats_bit_for_bit_whatever_is_asked_meanwhile),
      STAGE_TEST(every_width_of_solver_gives_the_same_bits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
