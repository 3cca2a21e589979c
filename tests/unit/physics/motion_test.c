#include "stage.h"

static bool writes_during(int ticks) {
  world_take_marks(world, MARK_HISTORY);
  run(ticks);
  return world_take_marks(world, MARK_HISTORY).count > 0;
}

TEST(a_box_lands_without_sinking_and_comes_to_an_exact_rest) {
  add_floor();
  uint32_t box = add_box(BODY_DYNAMIC, 0, -400, 40, 40);
  for (int tick = 0; tick < 70; tick++) {
    run(1);
    assert_true(y_of(box) < -19.6);
  }
  assert_near(y_of(box), -20, 0.15);
  assert_near(world->velocity[box].y, 0, 0);
  assert_false(writes_during(200));
  assert_int_equal(began, 1);
  assert_int_equal(ended, 0);
}

TEST(a_stack_on_a_kinematic_floor_comes_to_rest_too) {
  add_box(BODY_KINEMATIC, 0, 10, 400, 20);
  for (int i = 0; i < 6; i++) {
    add_box(BODY_DYNAMIC, i % 2, -21 - 41 * i, 40, 40);
  }
  run(300);
  assert_false(writes_during(600));
}

TEST(a_tower_of_up_to_ten_boxes_stands_and_comes_to_rest) {
  for (int height = 2; height <= 10; height++) {
    for (int size = 20; size <= 40; size += 20) {
      world_clear(world);
      physics_clear(physics);
      physics_set_gravity(physics, 0, 900);
      add_floor();
      uint32_t top = 0;
      for (int i = 0; i < height; i++) {
        top = add_box(BODY_DYNAMIC, 0, -size * (i + 0.5), size, size);
      }
      run(400);
      assert_near(x_of(top), 0, 3);
      assert_near(y_of(top), -size * (height - 0.5), 1.5);
      assert_false(writes_during(60));
    }
  }
}

TEST(a_column_of_twenty_stands_while_a_thousand_others_are_awake) {
  add_floor();
  uint32_t top = 0;
  for (int i = 0; i < 20; i++) {
    top = add_box(BODY_DYNAMIC, -500 + sin(7 * i), -8 - 16 * i, 16, 16);
  }
  uint32_t in_crowd = 0;
  for (int i = 0; i < 1000; i++) {
    int row = i / 100;
    in_crowd = add_box(BODY_DYNAMIC, i % 100 * 10, -5 - row * 10, 10, 10);
  }
  for (int tick = 0; tick < 240; tick++) {
    physics_add_force(physics, in_crowd, 0, 1, NULL);
    physics_add_force(physics, top, 0, 1, NULL);
    run(1);
  }
  assert_near(x_of(top), -500 + sin(7 * 19), 1);
  assert_near(y_of(top), -8 - 16 * 19, 1.5);
}

TEST(a_pyramid_of_forty_rows_loses_no_box_and_comes_to_rest) {
  add_floor();
  uint32_t top = 0;
  for (int row = 0; row < 40; row++) {
    for (int i = 0; i < 40 - row; i++) {
      top = add_box(BODY_DYNAMIC, (i + row / 2.0) * 32, -16 - row * 32, 32, 32);
    }
  }
  run(200);
  assert_false(writes_during(30));
  assert_near(x_of(top), 19.5 * 32, 3);
  assert_near(y_of(top), -16 - 39 * 32, 10);
}

TEST(a_change_of_gravity_wakes_every_sleeper) {
  add_floor();
  uint32_t boxes[6];
  for (int i = 0; i < 6; i++) {
    boxes[i] = add_box(BODY_DYNAMIC, 80 * i, -10, 20, 20);
  }
  run(120);
  physics_set_gravity(physics, 0, -900);
  run(30);
  for (int i = 0; i < 6; i++) {
    assert_true(y_of(boxes[i]) < -100);
  }
}

TEST(a_box_bears_fifty_times_its_mass) {
  add_floor();
  add_box(BODY_DYNAMIC, 0, -20, 40, 40);
  BodySettings heavy = settings_for(BODY_DYNAMIC);
  heavy.mass = 50;
  uint32_t load = add_body(heavy, 0, -60);
  shape_set_rectangle(world, load, 40, 40);
  run(300);
  assert_near(x_of(load), 0, 1);
  assert_near(y_of(load), -60, 1);
}

TEST(whatever_is_thrown_about_comes_to_rest) {
  Vec2 hook[] = {{-30, -20}, {-20, -20}, {-20, 5}, {30, 5}, {30, 15}, {-30, 15}};
  for (int trial = 0; trial < 60; trial++) {
    world_clear(world);
    physics_clear(physics);
    physics_set_gravity(physics, 0, 600 + 20 * trial);
    add_box(trial % 2 ? BODY_STATIC : BODY_KINEMATIC, 0, 50, 8000, 100);
    for (int i = 0; i <= trial % 3; i++) {
      uint32_t slot = add_box(BODY_DYNAMIC, 7 * i, -150 - 200 * i, 10 + 3 * trial, 20);
      if (trial % 4 == i) {
        assert_true(shape_set_polygon(world, slot, hook, 6, &(Error){0}));
      }
      world->spin[slot] = (float)(6 * sin(trial + i));
    }
    run(420);
    assert_false(writes_during(30));
  }
}

TEST(a_slow_motor_keeps_turning) {
  uint32_t wheel = add_ball(BODY_DYNAMIC, 0, 0, 10);
  JointSettings motor = {.motor_speed = 0.1, .motor_strength = 1e4};
  physics_set_joint(physics, wheel, JOINT_PIVOT, &motor);
  run(600);
  assert_near(world->angle[wheel], 1, 0.01);
}

TEST(a_sleeping_box_falls_when_its_floor_goes) {
  uint32_t floor = add_floor();
  uint32_t box = add_box(BODY_DYNAMIC, 0, -20, 40, 40);
  run(100);
  world_unlink(world, floor);
  run(30);
  assert_true(y_of(box) > 80);
}

TEST(a_slow_drift_never_stops) {
  physics_set_gravity(physics, 0, 0);
  uint32_t ball = add_ball(BODY_DYNAMIC, 0, 0, 5);
  set_velocity(ball, 0.25, 0);
  run(240);
  assert_near(x_of(ball), 1, 1e-4);
}

TEST(a_velocity_set_every_tick_does_not_drive_into_a_wall) {
  physics_set_gravity(physics, 0, 0);
  add_box(BODY_STATIC, 100, 0, 20, 200);
  uint32_t ball = add_ball(BODY_DYNAMIC, 0, 0, 10);
  for (int tick = 0; tick < 60; tick++) {
    set_velocity(ball, 400, 0);
    run(1);
  }
  assert_near(x_of(ball), 80, 0.15);
}

TEST(a_perfect_bounce_gains_no_height) {
  add_floor();
  BodySettings lively = settings_for(BODY_DYNAMIC);
  lively.bounce = 1;
  uint32_t ball = add_body(lively, 0, -200);
  shape_set_circle(world, ball, 10);
  run(60);
  double top = 0;
  for (int tick = 0; tick < 600; tick++) {
    run(1);
    top = fmin(top, y_of(ball));
  }
  assert_near(top, -199, 3);
}

TEST(a_platform_moved_by_position_carries_its_rider) {
  uint32_t lift = add_box(BODY_KINEMATIC, 0, 10, 200, 20);
  uint32_t box = add_box(BODY_DYNAMIC, 0, -20, 40, 40);
  run(10);
  for (int tick = 1; tick <= 600; tick++) {
    double offset = 50 * (1 - cos(tick / 40.0));
    double before = x_of(lift);
    move_to(lift, offset, 10 + offset);
    run(1);
    assert_near(x_of(lift), (float)offset, 0);
    assert_near(world->velocity[lift].x, (x_of(lift) - before) * 60, 1e-3);
    assert_near(x_of(box), offset, 0.1);
    assert_near(y_of(box), offset - 20, 0.2);
  }
  double last = x_of(lift);
  run(5);
  assert_near(x_of(lift), last, 0);
  assert_near(world->velocity[lift].x, 0, 0);
}

TEST(a_platform_that_has_stood_for_long_still_carries_from_its_first_move) {
  uint32_t lift = add_box(BODY_KINEMATIC, 0, 10, 200, 20);
  uint32_t box = add_box(BODY_DYNAMIC, 0, -20, 40, 40);
  run(400);
  move_to(lift, 0, 8);
  run(1);
  assert_near(world->velocity[lift].y, -120, 0);
  assert_near(y_of(box), -22, 0.15);
  run(400);
  set_velocity(lift, 0, 6);
  run(60);
  assert_near(y_of(box), -16, 0.15);
}

TEST(a_teleport_implies_no_velocity_and_a_given_one_moves) {
  uint32_t lift = add_box(BODY_KINEMATIC, 0, 0, 200, 20);
  run(1);
  move_to(lift, 100, 0);
  world_note_teleport(world, lift);
  run(1);
  assert_near(world->velocity[lift].x, 0, 0);
  set_velocity(lift, 60, 0);
  run(10);
  assert_near(x_of(lift), 110, 1e-4);
  move_to(lift, 0, 0);
  run(10);
  assert_near(x_of(lift), 10, 1e-4);
}

TEST(a_child_falls_in_world_space) {
  uint32_t parent = world_spawn(world);
  move_to(parent, 100, -300);
  world->angle[parent] = 1;
  add_floor();
  uint32_t ball = add_ball(BODY_DYNAMIC, 0, 0, 10);
  world_set_parent(world, ball, parent);
  run(120);
  assert_near(x_of(ball), 100, 0.01);
  assert_near(y_of(ball), -10, 0.15);
}

TEST(a_recalled_body_carries_and_is_left_as_playback_wrote_it) {
  add_floor();
  uint32_t crate = add_box(BODY_DYNAMIC, 0, -20, 40, 40);
  uint32_t rider = add_box(BODY_DYNAMIC, 0, -50, 20, 20);
  run(90);
  world_set_flag(world, crate, OBJECT_RECALLING, true);
  for (int tick = 1; tick <= 30; tick++) {
    move_to(crate, 0, -20 - 7.3 * tick);
    set_velocity(crate, 0, -1);
    run(1);
    assert_near(y_of(crate), (float)(-20 - 7.3 * tick), 0);
    assert_near(world->velocity[crate].y, -1, 0);
    assert_near(y_of(rider), y_of(crate) - 30, 0.4);
  }
  world_set_flag(world, crate, OBJECT_RECALLING, false);
  set_velocity(crate, 0, 0);
  run(1);
  assert_near(world->velocity[crate].y, 15, 0.01);
  physics_add_impulse(physics, crate, 10, 0, NULL);
  assert_near(world->velocity[crate].x, 10, 0.01);
}

TEST(a_joint_outlasts_recall) {
  uint32_t bob = add_ball(BODY_DYNAMIC, 100, 0, 10);
  physics_set_joint(physics, bob, JOINT_PIVOT, &(JointSettings){.anchor = {-100, 0}});
  run(20);
  world_set_flag(world, bob, OBJECT_RECALLING, true);
  run(5);
  world_set_flag(world, bob, OBJECT_RECALLING, false);
  run(200);
  assert_near(hypot(x_of(bob), y_of(bob)), 100, 2);
}

TEST(only_timeless_bodies_run_in_a_rewind) {
  uint32_t held = add_box(BODY_DYNAMIC, 0, 20, 200, 40);
  uint32_t timeless = add_ball(BODY_DYNAMIC, 0, -100, 10);
  world_set_flag(world, timeless, OBJECT_TIMELESS, true);
  run_for(90, OBJECT_IGNORES_REWIND);
  assert_near(y_of(held), 20, 0);
  assert_near(y_of(timeless), -10, 0.15);
  run(10);
  assert_true(y_of(held) > 30);
}

TEST(following_a_jump_in_time_makes_no_events_or_velocity) {
  add_floor();
  uint32_t box = add_box(BODY_DYNAMIC, 0, -500, 40, 40);
  uint32_t lift = add_box(BODY_KINEMATIC, 500, -100, 40, 40);
  run(2);
  move_to(box, 0, -19.95);
  move_to(lift, 600, -100);
  physics_follow(physics);
  run(1);
  assert_int_equal(physics_contact_count(physics), 1);
  assert_int_equal(began + ended, 0);
  assert_near(world->velocity[lift].x, 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(a_box_lands_without_sinking_and_comes_to_an_exact_rest),
      STAGE_TEST(a_stack_on_a_kinematic_floor_comes_to_rest_too),
      STAGE_TEST(a_tower_of_up_to_ten_boxes_stands_and_comes_to_rest),
      STAGE_TEST(a_column_of_twenty_stands_while_a_thousand_others_are_awake),
      STAGE_TEST(a_pyramid_of_forty_rows_loses_no_box_and_comes_to_rest),
      STAGE_TEST(a_change_of_gravity_wakes_every_sleeper),
      STAGE_TEST(a_box_bears_fifty_times_its_mass),
      STAGE_TEST(whatever_is_thrown_about_comes_to_rest),
      STAGE_TEST(a_slow_motor_keeps_turning),
      STAGE_TEST(a_sleeping_box_falls_when_its_floor_goes),
      STAGE_TEST(a_slow_drift_never_stops),
      STAGE_TEST(a_velocity_set_every_tick_does_not_drive_into_a_wall),
      STAGE_TEST(a_perfect_bounce_gains_no_height),
      STAGE_TEST(a_platform_moved_by_position_carries_its_rider),
      STAGE_TEST(a_platform_that_has_stood_for_long_still_carries_from_its_first_move),
      STAGE_TEST(a_teleport_implies_no_velocity_and_a_given_one_moves),
      STAGE_TEST(a_child_falls_in_world_space),
      STAGE_TEST(a_recalled_body_carries_and_is_left_as_playback_wrote_it),
      STAGE_TEST(a_joint_outlasts_recall),
      STAGE_TEST(only_timeless_bodies_run_in_a_rewind),
      STAGE_TEST(following_a_jump_in_time_makes_no_events_or_velocity),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
