#include "unit.h"

#include "base/random.h"
#include "geometry/gap.h"

static const Vec2 SQUARE[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};

TEST(gaps_are_measured_to_faces_and_corners) {
  Convex square = {SQUARE, 4, 0};
  Gap gap = gap_between(&(Convex){&(Vec2){13, 14}, 1, 1}, &square);
  assert_near(gap.distance, 4, 1e-12);
  assert_near(gap.normal.x, 0.6, 1e-12);
  gap = gap_between(&(Convex){&(Vec2){5, 2}, 1, 1}, &square);
  assert_near(gap.distance, -3, 1e-12);
  assert_near(gap.normal.y, -1, 0);
  Convex line = {(Vec2[]){{20, 0}, {30, 0}}, 2, 0};
  assert_near(gap_between(&line, &(Convex){SQUARE, 2, 0}).distance, 10, 1e-12);
}

TEST(an_inset_lets_a_resting_box_cross_a_seam) {
  Convex box = {(Vec2[]){{-20, -9.9}, {-10, -9.9}, {-10, 0.1}, {-20, 0.1}}, 4, 0};
  Impact impact;
  assert_true(gap_cast(&box, (Vec2){20, 0}, &(Convex){SQUARE, 4, 0}, 0, &impact));
  assert_near(impact.fraction, 0.5, 1e-12);
  assert_false(gap_cast(&box, (Vec2){20, 0}, &(Convex){SQUARE, 4, 0}, 0.3, &impact));
}

static Convex random_convex(Random *random, Vec2 centre, Vec2 *points) {
  uint32_t count = 1 + (uint32_t)(6 * random_unit(random));
  double turn = random_unit(random) < 0.5 ? 0 : random_unit(random);
  for (uint32_t i = 0; i < count; i++) {
    points[i] = vec2_add(centre, vec2_rotated((Vec2){10, 0}, turn + 2 * M_PI * i / count));
  }
  return (Convex){points, count, count < 3 || turn > 0.8 ? 3 : 0};
}

static double gap_after(const Convex *a, Vec2 offset, const Convex *b) {
  Vec2 points[8];
  for (uint32_t i = 0; i < a->count; i++) {
    points[i] = vec2_add(a->points[i], offset);
  }
  return gap_between(&(Convex){points, a->count, a->radius}, b).distance;
}

TEST(a_cast_stops_where_small_steps_first_touch) {
  Random random = {2};
  int hits = 0;
  for (int trial = 0; trial < 1000; trial++) {
    Vec2 points_a[8];
    Vec2 points_b[8];
    double heading = 7 * random_unit(&random);
    Convex a = random_convex(&random, vec2_rotated((Vec2){-40, 0}, heading), points_a);
    Convex b = random_convex(&random, (Vec2){0, 0}, points_b);
    Vec2 motion = vec2_rotated((Vec2){60, 0}, heading + random_unit(&random));
    Impact impact;
    double clear = 1;
    if (gap_cast(&a, motion, &b, 0, &impact)) {
      hits++;
      clear = impact.fraction;
      assert_near(gap_after(&a, vec2_scale(motion, clear), &b), 0, 1e-5);
    }
    for (int step = 0; step < 40; step++) {
      assert_true(gap_after(&a, vec2_scale(motion, clear * step / 40), &b) > 0);
    }
  }
  assert_in_range(hits, 200, 800);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gaps_are_measured_to_faces_and_corners),
      cmocka_unit_test(an_inset_lets_a_resting_box_cross_a_seam),
      cmocka_unit_test(a_cast_stops_where_small_steps_first_touch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
