#include "stage.h"

static uint32_t add_slider(double x, double y, bool round) {
  BodySettings slick = settings_for(BODY_DYNAMIC);
  slick.friction = 0;
  slick.fixed_rotation = true;
  uint32_t slot = add_body(slick, x, y);
  if (round) {
    shape_set_circle(world, slot, 10);
  } else {
    shape_set_rectangle(world, slot, 20, 20);
  }
  return slot;
}

static void start_again(double gravity) {
  world_clear(world);
  physics_clear(physics);
  physics_set_gravity(physics, 0, gravity);
}

TEST(small_fast_bodies_never_pass_thin_walls) {
  for (int shot = 0; shot < 300; shot++) {
    start_again(0);
    uint32_t wall = add_box(shot % 2 ? BODY_STATIC : BODY_KINEMATIC, 200, 0, 1, 40000);
    if (shot % 3 == 0) {
      shape_set_polygon(world, wall, (Vec2[]){{0, -2e4}, {0.5, 2e4}, {-0.5, 2e4}}, 3, &(Error){0});
    } else if (shot % 3 == 1) {
      shape_set_segment(world, wall, 40000);
      world->angle[wall] = (float)M_PI_2;
      world_note_teleport(world, wall); // or it would swing there through the bullet
    }
    uint32_t bullet = shot % 5 < 3 ? add_ball(BODY_DYNAMIC, shot * 0.37, 0, 1)
                                   : add_box(BODY_DYNAMIC, shot * 0.37, 0, 2, 2);
    Vec2 velocity = vec2_rotated((Vec2){500 + shot * 15, 0}, sin(shot));
    set_velocity(bullet, velocity.x, velocity.y);
    began = 0;
    run(50);
    assert_true(x_of(bullet) < 200);
    assert_true(began >= 1);
  }
}

TEST(a_bullet_hands_its_momentum_to_a_loose_plank) {
  physics_set_gravity(physics, 0, 0);
  uint32_t plank = add_box(BODY_DYNAMIC, 110, 0, 2, 200);
  uint32_t bullet = add_ball(BODY_DYNAMIC, 0, 0, 1);
  set_velocity(bullet, 2000, 0);
  run(10);
  assert_near(world->velocity[plank].x, 1000, 1);
  assert_true(x_of(bullet) < x_of(plank));
}

TEST(a_fast_thin_paddle_pushes_a_small_ball) {
  physics_set_gravity(physics, 0, 0);
  uint32_t paddle = add_box(BODY_KINEMATIC, 0, 0, 2, 200);
  uint32_t ball = add_ball(BODY_DYNAMIC, 110, 0, 1);
  set_velocity(paddle, 2000, 0);
  run(20);
  assert_true(x_of(ball) > x_of(paddle));
}

TEST(a_row_of_tiles_has_no_seams) {
  for (int trial = 0; trial < 40; trial++) {
    start_again(900);
    for (int i = 0; i < 40; i++) {
      add_box(BODY_STATIC, 16 * i, 8, 16, 16);
    }
    uint32_t slider = add_slider(trial * 0.013, -9.9, trial % 2);
    double speed = 7 + trial * 7.1;
    set_velocity(slider, speed, 0);
    run(110);
    assert_near(world->velocity[slider].x, speed, 0.01);
    assert_near(world->velocity[slider].y, 0, 0.01);
    assert_near(y_of(slider), -10, 0.15);
  }
}

TEST(flush_tiles_have_no_seams_at_any_angle) {
  for (int trial = 0; trial < 96; trial++) {
    double angle = trial * 0.131;
    Vec2 along = vec2_rotated((Vec2){1, 0}, angle);
    Vec2 down = {-along.y, along.x};
    start_again(0);
    physics_set_gravity(physics, 900 * down.x, 900 * down.y);
    for (int i = 0; i < 40; i++) {
      Vec2 place = vec2_rotated((Vec2){16 * i, 8}, angle);
      world->angle[add_box(BODY_STATIC, place.x, place.y, 16, 16)] = (float)angle;
    }
    BodySettings slick = settings_for(BODY_DYNAMIC);
    slick.friction = 0;
    uint32_t slider = add_slider(-10 * down.x, -10 * down.y, trial % 2);
    physics_set_body(physics, slider, &slick);
    world->angle[slider] = (float)angle;
    double speed = 7 + trial * 3.1;
    set_velocity(slider, speed * along.x, speed * along.y);
    for (int tick = 0; tick < 110; tick++) {
      run(1);
      assert_near(vec2_dot((Vec2){x_of(slider), y_of(slider)}, down), -10, 0.15);
    }
    Vec2 velocity = {world->velocity[slider].x, world->velocity[slider].y};
    assert_near(vec2_dot(velocity, along), speed, 0.2);
  }
}

TEST(a_box_slides_over_a_row_of_loose_crates) {
  add_floor();
  for (int i = 0; i < 10; i++) {
    add_box(BODY_DYNAMIC, 20 * i, -10, 20, 20);
  }
  uint32_t slider = add_slider(0, -30, false);
  set_velocity(slider, 30, 0);
  run(300);
  assert_near(x_of(slider), 150, 1);
}

TEST(a_concave_polygon_has_no_inner_edges_and_holds_a_ball) {
  Vec2 outline[64] = {{0, -100}, {10, -100}};
  uint32_t count = 2;
  for (int i = 0; i <= 20; i++) {
    outline[count++] = (Vec2){10 + 30 * i, 0};
  }
  for (int i = 20; i >= 0; i--) {
    outline[count++] = (Vec2){30 * i, i % 2 ? 10 : 40};
  }
  for (int trial = 0; trial < 40; trial++) {
    start_again(900);
    uint32_t ground = add_body(settings_for(BODY_STATIC), 0, 0);
    assert_true(shape_set_polygon(world, ground, outline, count, &(Error){0}));
    uint32_t slider = add_slider(30 + trial * 0.013, -9.9, trial % 2);
    double speed = 7 + trial * 7.1;
    set_velocity(slider, speed, 0);
    run(110);
    assert_near(world->velocity[slider].x, speed, 0.01);
    assert_near(world->velocity[slider].y, 0, 0.01);
    assert_near(y_of(slider), -10, 0.15);
  }
}

TEST(the_foot_of_a_ramp_does_not_stop_what_slides_onto_it) {
  for (int trial = 0; trial < 120; trial++) {
    start_again(900);
    double height = 10 + trial;
    Vec2 hill[] = {{100, 0}, {300, -height}, {300, 0}, {300, 50}, {-100, 50}, {-100, 0}};
    bool in_one_piece = trial % 3 == 0;
    if (!in_one_piece) {
      add_floor();
    }
    uint32_t ground = add_body(settings_for(BODY_STATIC), 0, 0);
    assert_true(shape_set_polygon(world, ground, hill, in_one_piece ? 6 : 3, &(Error){0}));
    uint32_t slider = add_slider(trial * 0.11, -9.9, trial % 2);
    set_velocity(slider, 400, 0);
    run(25);
    assert_true(x_of(slider) > 125);
  }
}

TEST(a_concave_body_slides_down_ice) {
  uint32_t slope = add_floor();
  world->angle[slope] = 0.25F;
  BodySettings slick = settings_for(BODY_DYNAMIC);
  slick.friction = 0;
  Vec2 tub[] = {{-50, -20}, {-42, -20}, {-36, 8}, {36, 8},
                {42, -20},  {50, -20},  {46, 20}, {-46, 20}};
  uint32_t slider = add_body(slick, 0, -25);
  assert_true(shape_set_polygon(world, slider, tub, 8, &(Error){0}));
  world->angle[slider] = 0.25F;
  run(60);
  assert_near(world->velocity[slider].x, 900 * sin(0.25) * cos(0.25), 0.5);
}

TEST(a_gentle_ridge_between_two_bodies_holds_a_ball) {
  for (int side = -1; side <= 1; side += 2) {
    Vec2 half[] = {{0, 0}, {100 * side, 4}, {100 * side, 50}, {0, 50}};
    uint32_t ground = add_body(settings_for(BODY_STATIC), 0, 0);
    assert_true(shape_set_polygon(world, ground, half, 4, &(Error){0}));
  }
  uint32_t ball = add_slider(0, -10, true);
  run(5);
  assert_near(world->velocity[ball].y, 0, 0.01);
}

TEST(a_one_way_platform_is_solid_from_above_alone) {
  BodySettings ledge = settings_for(BODY_STATIC);
  ledge.one_way = true;
  shape_set_rectangle(world, add_body(ledge, 0, 5), 200, 10);
  uint32_t box = add_box(BODY_DYNAMIC, 0, 60, 20, 20);
  set_velocity(box, 0, -500);
  run(20);
  assert_int_equal(began, 0);
  run(100);
  assert_near(y_of(box), -10, 0.15);
  assert_int_equal(began, 1);

  BodySettings dropping = settings_for(BODY_DYNAMIC);
  dropping.falls_through = true;
  physics_set_body(physics, box, &dropping);
  run(30);
  assert_true(y_of(box) > 50);
}

TEST(a_sensor_reports_every_type_and_stops_nothing) {
  BodySettings zone = settings_for(BODY_STATIC);
  zone.sensor = true;
  shape_set_rectangle(world, add_body(zone, 0, 0), 400, 2);
  add_box(BODY_STATIC, -100, 0, 10, 10);
  add_box(BODY_KINEMATIC, 100, 0, 10, 10);
  uint32_t bullet = add_ball(BODY_DYNAMIC, 0, -50, 1);
  set_velocity(bullet, 0, 2000);
  run(10);
  assert_int_equal(began, 3);
  assert_int_equal(ended, 1);
  assert_true(y_of(bullet) > 250);
}

TEST(groups_choose_what_collides) {
  add_floor();
  BodySettings ghost = settings_for(BODY_DYNAMIC);
  ghost.hits = 2;
  uint32_t ball = add_body(ghost, 0, -20);
  shape_set_circle(world, ball, 10);
  run(60);
  assert_true(y_of(ball) > 200);
  assert_int_equal(began, 0);
}

TEST(queries_see_changes_at_once) {
  BodyFilter all = {.groups = ~0U};
  uint32_t box = add_box(BODY_STATIC, 100, 0, 20, 20);
  uint32_t ball = add_ball(BODY_DYNAMIC, 200, 0, 10);
  BodyHit hit;
  assert_true(physics_cast_ray(physics, &(Vec2){0, 0}, &(Vec2){500, 0}, 0, &all, &hit));
  assert_int_equal(hit.slot, box);
  assert_near(hit.point.x, 90, 1e-9);
  assert_near(hit.normal.x, -1, 1e-9);

  move_to(box, 100, 50);
  assert_true(physics_cast_ray(physics, &(Vec2){0, 0}, &(Vec2){500, 0}, 5, &all, &hit));
  assert_int_equal(hit.slot, ball);
  assert_near(hit.distance, 185, 1e-9);
  assert_int_equal(physics_find_in_area(physics, &(Vec2){150, 25}, 1, 60, &all), 2);
  assert_int_equal(physics_found(physics, 0), box);
  assert_int_equal(physics_find_in_area(physics, &(Vec2){209, 9}, 1, 0, &all), 0);

  move_to(ball, 100, 0);
  assert_true(physics_cast_body(physics, ball, 0, 100, &hit));
  assert_near(hit.distance, 30, 1e-9);
  assert_near(hit.point.y, 40, 1e-9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(small_fast_bodies_never_pass_thin_walls),
      STAGE_TEST(a_bullet_hands_its_momentum_to_a_loose_plank),
      STAGE_TEST(a_fast_thin_paddle_pushes_a_small_ball),
      STAGE_TEST(a_row_of_tiles_has_no_seams),
      STAGE_TEST(flush_tiles_have_no_seams_at_any_angle),
      STAGE_TEST(a_box_slides_over_a_row_of_loose_crates),
      STAGE_TEST(a_concave_polygon_has_no_inner_edges_and_holds_a_ball),
      STAGE_TEST(the_foot_of_a_ramp_does_not_stop_what_slides_onto_it),
      STAGE_TEST(a_concave_body_slides_down_ice),
      STAGE_TEST(a_gentle_ridge_between_two_bodies_holds_a_ball),
      STAGE_TEST(a_one_way_platform_is_solid_from_above_alone),
      STAGE_TEST(a_sensor_reports_every_type_and_stops_nothing),
      STAGE_TEST(groups_choose_what_collides),
      STAGE_TEST(queries_see_changes_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
