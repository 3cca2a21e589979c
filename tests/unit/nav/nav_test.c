#include <string.h>

#include "yard.h"

static const Vec2 WEST = {100, 200};
static const Vec2 EAST = {500, 200};

static Yard open_yard(void) {
  Yard yard = yard_create();
  yard_add_box(&yard, NAV_WALKABLE, 0, 0, 600, 400);
  return yard;
}

TEST(a_path_bends_at_the_grown_corners) {
  Yard yard = open_yard();
  yard_add_box(&yard, NAV_OBSTACLE, 250, 150, 100, 200);
  assert_near(yard_walk(&yard, WEST, EAST, 10), 2 * hypot(140, 60) + 120, 1e-9);
  const Vec2 expected[] = {WEST, {240, 140}, {360, 140}, EAST};
  assert_int_equal(yard.point_count, 4);
  assert_memory_equal(nav_points(yard.nav), expected, sizeof expected);
  assert_near(yard_walk(&yard, WEST, WEST, 10), 0, 0);
  assert_int_equal(yard.point_count, 2);
  yard_destroy(&yard);
}

TEST(there_is_no_path_without_ground) {
  Yard yard = yard_create();
  assert_near(yard_walk(&yard, WEST, EAST, 0), -1, 0);
  assert_false(nav_nearest(yard.nav, 0, 0));
  yard_add_box(&yard, NAV_WALKABLE, 0, 0, 600, 400);
  assert_near(yard_walk(&yard, WEST, (Vec2){601, 200}, 0), -1, 0);
  assert_near(yard_walk(&yard, WEST, (Vec2){1e300, 200}, 0), -1, 0);
  assert_near(yard_walk(&yard, WEST, EAST, 250), -1, 0);
  assert_near(yard_walk(&yard, WEST, EAST, 1e300), -1, 0);
  yard_destroy(&yard);
}

TEST(a_gap_must_be_wider_than_the_agent) {
  Yard yard = open_yard();
  yard_add_box(&yard, NAV_OBSTACLE, 290, 0, 20, 180);
  yard_add_box(&yard, NAV_OBSTACLE, 290, 220, 20, 180);
  assert_near(yard_walk(&yard, WEST, EAST, 19.99), 400, 1e-9);
  assert_near(yard_walk(&yard, WEST, EAST, 20), -1, 0);
  yard_destroy(&yard);
}

// Rounding leaves these a hair apart or a hair overlapping, differently at each angle.
TEST(turned_shapes_that_touch_leave_no_gap) {
  for (int step = 0; step < 120; step++) {
    Yard yard = open_yard();
    double angle = (step % 60) * 0.011;
    Vec2 centre = {300.1, 200.3};
    bool tip_to_side = step >= 60;
    Vec2 offsets[] = {{-10, -200}, tip_to_side ? (Vec2){-10, 200 * M_SQRT2} : (Vec2){10, 200}};
    for (int i = 0; i < 2; i++) {
      bool diamond = i == 1 && tip_to_side;
      uint32_t slot = yard_add_box(&yard, NAV_OBSTACLE, 0, 0, diamond ? 400 : 20, 400);
      yard_move(&yard, slot, vec2_add(centre, vec2_rotated(offsets[i], angle)),
                angle + (diamond ? M_PI / 4 : 0));
    }
    assert_near(yard_walk(&yard, (Vec2){20, 20}, (Vec2){580, 200}, 0), -1, 0);
    assert_true(yard_walk(&yard, (Vec2){590, 200}, (Vec2){580, 200}, 0) > 0);
    yard_destroy(&yard);
  }
}

TEST(turned_floors_that_meet_leave_no_crack) {
  for (int step = 0; step < 40; step++) {
    Yard yard = yard_create();
    Vec2 end = vec2_rotated((Vec2){100.1, 0}, step * 0.07);
    Vec2 ends[] = {vec2_add(EAST, end), vec2_sub(EAST, end)};
    for (int i = 0; i < 2; i++) {
      yard_move(&yard, yard_add_box(&yard, NAV_WALKABLE, 0, 0, 200.2, 50), ends[i], step * 0.07);
    }
    assert_near(yard_walk(&yard, ends[0], ends[1], 20), 200.2, 1e-6);
    yard_destroy(&yard);
  }
}

TEST(segments_and_circles_are_obstacles) {
  Yard yard = open_yard();
  uint32_t slot = yard_add(&yard, NAV_OBSTACLE, (Vec2){300, 200});
  shape_set_segment(yard.world, slot, 200);
  yard_move(&yard, slot, (Vec2){300, 200}, M_PI / 2);
  assert_near(yard_walk(&yard, WEST, EAST, 0), 2 * hypot(200, 100), 0.01);

  shape_set_circle(yard.world, slot, 90);
  double round_the_rim = 2 * sqrt(200 * 200 - 100 * 100) + 100 * M_PI / 3;
  assert_near(yard_walk(&yard, WEST, EAST, 10), round_the_rim + 0.25, 0.25);
  yard_destroy(&yard);
}

TEST(the_mesh_follows_every_kind_of_change) {
  Yard yard = open_yard();
  double open = nav_revision(yard.nav, 0, INFINITY);
  uint32_t frame = world_spawn(yard.world);
  uint32_t door = yard_add_box(&yard, NAV_OBSTACLE, 290, 0, 20, 400);
  world_set_parent(yard.world, door, frame);
  assert_near(yard_walk(&yard, WEST, EAST, 0), -1, 0);
  assert_true(nav_revision(yard.nav, 0, INFINITY) != open);

  yard_move(&yard, frame, (Vec2){0, 250}, 0);
  assert_near(yard_walk(&yard, WEST, EAST, 0), 400, 0);
  yard_move(&yard, frame, (Vec2){0, 0}, 0);
  world_set_flag(yard.world, frame, OBJECT_ACTIVE, false);
  assert_near(yard_walk(&yard, WEST, EAST, 0), 400, 0);
  world_set_flag(yard.world, frame, OBJECT_ACTIVE, true);
  assert_near(yard_walk(&yard, WEST, EAST, 0), -1, 0);

  world_unlink(yard.world, door);
  world_bury(yard.world, door);
  assert_true(nav_revision(yard.nav, 0, INFINITY) == open);
  world_revive(yard.world, door);
  assert_near(yard_walk(&yard, WEST, EAST, 0), -1, 0);
  assert_int_equal(nav_bake_count(yard.nav), 3);

  world_clear(yard.world);
  assert_near(yard_walk(&yard, WEST, WEST, 0), -1, 0);
  yard_destroy(&yard);
}

TEST(a_reused_slot_has_no_role) {
  Yard yard = open_yard();
  uint32_t door = yard_add_box(&yard, NAV_OBSTACLE, 290, 0, 20, 400);
  assert_near(yard_walk(&yard, WEST, EAST, 0), -1, 0);
  world_unlink(yard.world, door);
  world_bury(yard.world, door);
  world_release(yard.world, door);
  assert_int_equal(world_spawn(yard.world), door);
  shape_set_rectangle(yard.world, door, 2000, 2000);
  assert_near(yard_walk(&yard, WEST, EAST, 0), 400, 0);
  yard_destroy(&yard);
}

TEST(the_nearest_place_starts_a_path_even_as_float32) {
  Yard yard = open_yard();
  yard_move(&yard, yard_add_box(&yard, NAV_OBSTACLE, 0, 0, 100, 100), (Vec2){300, 200}, 0.3);
  for (int step = 0; step < 100; step++) {
    Vec2 inside = vec2_add((Vec2){300, 200}, vec2_rotated((Vec2){45, step * 0.8 - 40}, 0.3));
    yard_prepare(&yard, 16);
    assert_true(nav_nearest(yard.nav, inside.x, inside.y));
    Vec2 place = nav_points(yard.nav)[0];
    assert_near(vec2_distance(place, inside), 21, 1e-3);
    assert_true(yard_walk(&yard, (Vec2){(float)place.x, (float)place.y}, WEST, 16) > 0);
  }
  assert_true(nav_nearest(yard.nav, WEST.x, WEST.y));
  assert_memory_equal(nav_points(yard.nav), &WEST, sizeof WEST);
  yard_destroy(&yard);
}

TEST(a_vast_floor_gets_a_coarser_grid_up_to_a_limit) {
  Yard yard = yard_create();
  yard_add_box(&yard, NAV_WALKABLE, -4e6, -4e6, 8e6, 8e6);
  yard_add_box(&yard, NAV_OBSTACLE, 250, 150, 100, 200);
  assert_near(yard_walk(&yard, WEST, EAST, 10), 2 * hypot(140, 60) + 120, 1e-9);
  yard_add_box(&yard, NAV_WALKABLE, -1e30, -1e30, 2e30, 2e30);
  Error error;
  assert_false(nav_prepare(yard.nav, 0, 0, INFINITY, &error));
  assert_non_null(strstr(error.message, "keep it within 100000000 pixels"));
  yard_destroy(&yard);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_path_bends_at_the_grown_corners),
      cmocka_unit_test(there_is_no_path_without_ground),
      cmocka_unit_test(a_gap_must_be_wider_than_the_agent),
      cmocka_unit_test(turned_shapes_that_touch_leave_no_gap),
      cmocka_unit_test(turned_floors_that_meet_leave_no_crack),
      cmocka_unit_test(segments_and_circles_are_obstacles),
      cmocka_unit_test(the_mesh_follows_every_kind_of_change),
      cmocka_unit_test(a_reused_slot_has_no_role),
      cmocka_unit_test(the_nearest_place_starts_a_path_even_as_float32),
      cmocka_unit_test(a_vast_floor_gets_a_coarser_grid_up_to_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
