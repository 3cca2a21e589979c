#include "lab.h"
#include "laser/grid.h"

static LaserHit cast(Lab *lab, Vec2 origin, Vec2 direction) {
  LaserHit hit = {.distance = INFINITY};
  laser_cast(lab->optics, origin.x, origin.y, direction.x, direction.y, INFINITY, &hit);
  return hit;
}

static double distance_to_circle(Vec2 origin, Vec2 direction, Vec2 centre, double radius) {
  Vec2 offset = vec2_sub(origin, centre);
  long double b = (long double)offset.x * direction.x + (long double)offset.y * direction.y;
  long double aside = vec2_cross(offset, direction);
  long double root = sqrtl((long double)radius * radius - aside * aside);
  if (-b - root > 0) {
    return (double)(-b - root);
  }
  return -b + root > 0 ? (double)(-b + root) : INFINITY;
}

// The nearest hit by the textbook, with every side made longer or shorter by a hair.
static double brute_force(const World *world, Vec2 origin, Vec2 direction, double hairs) {
  static Vec2 corners[SHAPE_MAX_POINTS];
  double nearest = INFINITY;
  for (uint32_t slot = 1; slot < world->slot_count; slot++) {
    if (!world_has_flag(world, slot, OBJECT_IN_PLAY)) {
      continue;
    }
    Pose pose = world_pose(world, slot);
    const Shape *shape = &world->shapes[slot];
    if (shape_is_round(shape, &pose)) {
      nearest =
          fmin(nearest, distance_to_circle(origin, direction, pose.position, shape->half_size.x));
      continue;
    }
    uint32_t count = shape_outline(shape, &pose, corners);
    for (uint32_t i = 0; i < count; i++) {
      Vec2 side = vec2_sub(corners[(i + 1) % count], corners[i]);
      Vec2 start = vec2_sub(corners[i], origin);
      double distance = vec2_cross(start, side) / vec2_cross(direction, side);
      double share = vec2_cross(start, direction) / vec2_cross(direction, side);
      double size = vec2_length(pose.position) + 10 * vec2_length(shape->half_size);
      double slack = hairs * 1e-6 * size / vec2_length(side);
      if (distance > 0 && share >= -slack && share <= 1 + slack) {
        nearest = fmin(nearest, distance);
      }
    }
  }
  return nearest;
}

typedef struct Scatter {
  double spread, size; // of most optics
  double odd_share;    // how many are giant, tiny or far away instead
  double huddle_share; // how many are gathered at a few spots
} Scatter;

static const Scatter SCATTERS[] = {
    {1000, 20, 0, 0},   {1000, 20, 0.05, 0}, {1000, 20, 0.6, 0}, {1000, 900, 0, 0},
    {1, 0.01, 0.02, 0}, {0, 30, 0, 0},       {1000, 10, 0, 0.8}, {1000, 20, 0.02, 0.7},
};

static Vec2 scattered_point(Random *random, Scatter scatter) {
  Vec2 point = random_point(random, -scatter.spread, scatter.spread);
  if (random_unit(random) < scatter.huddle_share) {
    double spot = random_below(random, 3);
    point = vec2_add(vec2_scale(point, 0.03), (Vec2){700 * (spot - 1), spot == 1 ? -600 : 500});
  }
  if (random_unit(random) < scatter.odd_share) {
    point.x += random_below(random, 2) ? 3e5 : -pow(10, random_between(random, 4, 9));
  }
  return point;
}

static void give_random_shape(Lab *lab, uint32_t slot, Random *random, Scatter scatter) {
  double size = scatter.size * random_between(random, 0.5, 1.5);
  if (random_unit(random) < scatter.odd_share) {
    size *= pow(10, random_between(random, -4, 4));
  }
  Vec2 arrow[] = {{0, 0}, {-size, -size}, {size, 0}, {-size, size}};
  Error error;
  switch (random_below(random, 5)) {
  case 0:
    shape_set_circle(lab->world, slot, size / 2);
    break;
  case 1:
    shape_set_rectangle(lab->world, slot, size, size / 3);
    break;
  case 2:
    shape_set_polygon(lab->world, slot, arrow, 4, &error);
    break;
  default:
    shape_set_segment(lab->world, slot, size);
  }
}

static void add_random_optic(Lab *lab, Random *random, Scatter scatter) {
  Vec2 position = scattered_point(random, scatter);
  uint32_t slot = lab_add(lab, OPTIC_MIRROR, position, random_between(random, -4, 4));
  give_random_shape(lab, slot, random, scatter);
}

static void change_something(Lab *lab, Random *random, Scatter scatter) {
  uint32_t slot = 1 + random_below(random, lab->world->slot_count - 1);
  uint32_t choice = random_below(random, 6);
  if (!world_has_flag(lab->world, slot, OBJECT_ALIVE) || choice == 0) {
    add_random_optic(lab, random, scatter);
  } else if (choice == 1) {
    lab_remove(lab, slot);
  } else if (choice == 2) {
    world_set_flag(lab->world, slot, OBJECT_ACTIVE, random_below(random, 2));
  } else if (choice == 3) {
    give_random_shape(lab, slot, random, scatter);
  } else {
    Vec2 position = scattered_point(random, scatter);
    lab_move(lab, slot, position, random_between(random, -4, 4));
  }
}

// Some rays run along an axis, and some aim at an optic, or the far ones would never be hit.
static Vec2 pick_direction(Lab *lab, Random *random, Vec2 origin) {
  static const Vec2 AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  uint32_t choice = random_below(random, 12);
  Pose target = world_pose(lab->world, 1 + random_below(random, lab->world->slot_count - 1));
  if (choice < 4) {
    return AXES[choice];
  }
  Vec2 aim = vec2_normalized(vec2_sub(target.position, origin));
  return choice < 8 ? vec2_rotated(aim, 1e-8) : random_direction(random);
}

static void check_random_ray(Lab *lab, Random *random, Scatter scatter) {
  scatter.spread = 1.5 * scatter.spread + scatter.size;
  Vec2 origin = scattered_point(random, scatter);
  Vec2 direction = pick_direction(lab, random, origin);
  if (vec2_length(origin) > 1e6) {
    return;
  }
  LaserHit hit = cast(lab, origin, direction);
  double earliest = brute_force(lab->world, origin, direction, 1);
  double latest = brute_force(lab->world, origin, direction, 0);
  if (hit.distance < earliest * (1 - 1e-7) - 1e-6 || hit.distance > latest * (1 + 1e-7) + 1e-6) {
    fail_msg("hit at %.17g, not between %.17g and %.17g", hit.distance, earliest, latest);
  }
}

TEST(agrees_with_brute_force_while_the_world_changes) {
  for (uint64_t seed = 0; seed < 32; seed++) {
    Random random = {seed};
    Scatter scatter = SCATTERS[seed % 8];
    Lab lab = lab_create();
    for (uint32_t count = 1 + random_below(&random, 400); count > 0; count--) {
      add_random_optic(&lab, &random, scatter);
    }
    for (int round = 0; round < 25; round++) {
      for (uint32_t changes = random_below(&random, round % 8 ? 20 : 300); changes > 0; changes--) {
        change_something(&lab, &random, scatter);
      }
      for (int ray = 0; ray < 12; ray++) {
        check_random_ray(&lab, &random, scatter);
      }
    }
    lab_destroy(&lab);
  }
}

static void assert_same_bits(LaserHit a, LaserHit b) {
  assert_int_equal(a.slot, b.slot);
  assert_memory_equal(&a, &b, offsetof(LaserHit, slot));
}

TEST(gives_the_same_bits_with_every_kernel_and_after_any_history) {
  for (uint64_t seed = 0; seed < 12; seed++) {
    Scatter scatter = SCATTERS[seed % 8];
    Lab edited = lab_create();
    Lab fresh = lab_create();
    Random random = {seed};
    Random same_seed = {seed};
    add_random_optic(&edited, &random, scatter);
    add_random_optic(&fresh, &same_seed, scatter);
    for (int i = 0; i < 3000; i++) {
      (i < 400 ? add_random_optic : change_something)(&edited, &random, scatter);
      (i < 400 ? add_random_optic : change_something)(&fresh, &same_seed, scatter);
      laser_update(edited.optics);
    }
    laser_use_kernel(fresh.optics, KERNEL_SCALAR);
    for (int ray = 0; ray < 1500; ray++) {
      Vec2 origin = scattered_point(&random, scatter);
      Vec2 direction = random_direction(&random);
      laser_use_kernel(edited.optics, ray % KERNEL_KINDS);
      assert_same_bits(cast(&edited, origin, direction), cast(&fresh, origin, direction));
    }
    lab_destroy(&edited);
    lab_destroy(&fresh);
  }
}

TEST(a_tie_goes_to_the_earlier_spawned_whatever_its_slot) {
  Lab lab = lab_create();
  uint32_t filler = world_spawn(lab.world);
  uint32_t earlier = lab_segment(&lab, OPTIC_WALL, (Vec2){50, -9}, (Vec2){50, 9});
  lab_remove(&lab, filler);
  uint32_t later = lab_segment(&lab, OPTIC_WALL, (Vec2){50, -9}, (Vec2){50, 9});
  assert_true(later < earlier);
  assert_int_equal(cast(&lab, (Vec2){0, 0}, (Vec2){1, 0}).slot, earlier);
  lab_destroy(&lab);
}

TEST(a_circle_is_exact_from_outside_and_inside) {
  Lab lab = lab_create();
  shape_set_circle(lab.world, lab_add(&lab, OPTIC_WALL, (Vec2){100, 0}, 0), 50);
  LaserHit hit = cast(&lab, (Vec2){0, 30}, (Vec2){7, 0});
  assert_near(hit.distance, 60, 1e-12);
  assert_near(hit.normal.x, -0.8, 1e-12);
  assert_near(hit.normal.y, 0.6, 1e-12);
  hit = cast(&lab, hit.point, (Vec2){1e-300, 0});
  assert_near(hit.distance, 80, 1e-12);
  assert_near(hit.normal.y, -0.6, 1e-12);
  lab_destroy(&lab);
}

TEST(the_range_includes_its_end) {
  Lab lab = lab_create();
  lab_segment(&lab, OPTIC_GLASS, (Vec2){-9, 50}, (Vec2){9, 50});
  LaserHit hit;
  assert_true(laser_cast(lab.optics, 0, 0, 0, 1, 50, &hit));
  assert_false(laser_cast(lab.optics, 0, 0, 0, 1, 49.999, &hit));
  lab_destroy(&lab);
}

TEST(follows_parents_revival_and_a_cleared_world) {
  Lab lab = lab_create();
  Vec2 origin = {0, 0};
  Vec2 down = {0, 1};
  uint32_t parent = world_spawn(lab.world);
  uint32_t wall = lab_segment(&lab, OPTIC_WALL, (Vec2){-9, 50}, (Vec2){9, 50});
  world_set_parent(lab.world, wall, parent);
  assert_near(cast(&lab, origin, down).distance, 50, 0);
  lab_move(&lab, parent, (Vec2){0, 25}, 0);
  assert_near(cast(&lab, origin, down).distance, 75, 0);

  world_unlink(lab.world, wall);
  world_bury(lab.world, wall);
  assert_int_equal(cast(&lab, origin, down).slot, 0);
  world_revive(lab.world, wall);
  assert_int_equal(cast(&lab, origin, down).slot, wall);

  world_clear(lab.world);
  world_spawn(lab.world);
  assert_int_equal(world_spawn(lab.world), wall);
  shape_set_circle(lab.world, wall, 10);
  assert_int_equal(cast(&lab, origin, down).slot, 0);
  lab_destroy(&lab);
}

TEST(survives_the_largest_numbers_that_an_object_can_hold) {
  Lab lab = lab_create();
  shape_set_segment(lab.world, lab_add(&lab, OPTIC_WALL, (Vec2){3e38, -3e38}, 1), 1e30);
  shape_set_circle(lab.world, lab_add(&lab, OPTIC_WALL, (Vec2){-3e38, 0}, 0), 1e37);
  shape_set_segment(lab.world, lab_add(&lab, OPTIC_WALL, (Vec2){0, 0}, 0), 0);
  uint32_t near = lab_segment(&lab, OPTIC_WALL, (Vec2){-9, 50}, (Vec2){9, 50});
  assert_int_equal(cast(&lab, (Vec2){0, -1e15}, (Vec2){0, 1e300}).slot, near);
  assert_int_equal(cast(&lab, (Vec2){1e300, 1e300}, (Vec2){1, 1}).slot, 0);
  assert_near(cast(&lab, (Vec2){0, 0}, (Vec2){-1, 0}).distance, 2.9e38, 1e32);
  lab_destroy(&lab);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_brute_force_while_the_world_changes),
      cmocka_unit_test(gives_the_same_bits_with_every_kernel_and_after_any_history),
      cmocka_unit_test(a_tie_goes_to_the_earlier_spawned_whatever_its_slot),
      cmocka_unit_test(a_circle_is_exact_from_outside_and_inside),
      cmocka_unit_test(the_range_includes_its_end),
      cmocka_unit_test(follows_parents_revival_and_a_cleared_world),
      cmocka_unit_test(survives_the_largest_numbers_that_an_object_can_hold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
