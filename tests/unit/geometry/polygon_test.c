#include "unit.h"

#include <string.h>

#include "base/random.h"
#include "geometry/polygon.h"

enum {
  MOST_POINTS = 40
};

static void assert_triangles_fill(const Vec2 *points, uint32_t count) {
  uint16_t indices[3 * MOST_POINTS];
  uint32_t triangle_count = polygon_triangulate(points, count, indices);
  double area = 0;
  for (size_t i = 0; i < triangle_count; i++) {
    Vec2 corners[3] = {points[indices[3 * i]], points[indices[3 * i + 1]],
                       points[indices[3 * i + 2]]};
    assert_true(polygon_area(corners, 3) > 0);
    Vec2 centre = vec2_scale(vec2_add(corners[0], vec2_add(corners[1], corners[2])), 1.0 / 3);
    assert_true(polygon_contains(points, count, centre));
    area += polygon_area(corners, 3);
  }
  assert_near(area, polygon_area(points, count), 1e-6);
}

TEST(random_stars_are_filled_exactly) {
  Random random = {2};
  for (int round = 0; round < 500; round++) {
    Vec2 points[MOST_POINTS];
    uint32_t count = 3 + random_below(&random, MOST_POINTS - 3);
    for (uint32_t i = 0; i < count; i++) {
      points[i] = vec2_rotated((Vec2){random_between(&random, 5, 100), 0}, -2 * M_PI * i / count);
    }
    Error error;
    assert_true(polygon_check(points, polygon_tidy(points, count), &error));
    assert_triangles_fill(points, count);
  }
}

TEST(points_in_line_and_a_closing_point_do_no_harm) {
  Vec2 comb[] = {{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3},
                 {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}, {0, 0}};
  uint32_t count = polygon_tidy(comb, sizeof comb / sizeof *comb);
  assert_int_equal(count, 14);
  assert_triangles_fill(comb, count);
}

TEST(a_bow_tie_and_a_line_are_refused_with_reasons) {
  Error error;
  assert_false(polygon_check((Vec2[]){{0, 0}, {9, 9}, {9, 0}, {0, 5}}, 4, &error));
  assert_non_null(strstr(error.message, "crosses itself"));
  assert_false(polygon_check((Vec2[]){{0, 0}, {1, 1}, {2, 2}}, 3, &error));
  assert_non_null(strstr(error.message, "one line"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_stars_are_filled_exactly),
      cmocka_unit_test(points_in_line_and_a_closing_point_do_no_harm),
      cmocka_unit_test(a_bow_tie_and_a_line_are_refused_with_reasons),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
