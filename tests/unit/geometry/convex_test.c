#include "unit.h"

#include "base/random.h"
#include "geometry/convex.h"
#include "geometry/polygon.h"

enum {
  MOST = 100
};

// Checks that the parts are convex and add up to the polygon, and returns how many there are.
static uint32_t split(const Vec2 *points, uint32_t count) {
  uint16_t triangles[3 * MOST];
  uint16_t corners[3 * MOST];
  uint8_t sizes[MOST];
  uint32_t triangle_count = polygon_triangulate(points, count, triangles);
  uint32_t part_count = convex_split(points, triangles, triangle_count, corners, sizes);
  const uint16_t *corner = corners;
  double area = 0;
  for (uint32_t part = 0; part < part_count; part++) {
    Vec2 outline[CONVEX_MAX_POINTS];
    uint32_t size = sizes[part];
    assert_in_range(size, 3, CONVEX_MAX_POINTS);
    for (uint32_t i = 0; i < size; i++) {
      outline[i] = points[*corner++];
    }
    for (uint32_t i = 0; i < size; i++) {
      Vec2 turn[] = {outline[i], outline[(i + 1) % size], outline[(i + 2) % size]};
      assert_true(polygon_area(turn, 3) > 0);
    }
    area += polygon_area(outline, size);
  }
  assert_near(area, polygon_area(points, count), 1e-6);
  return part_count;
}

TEST(a_convex_outline_stays_whole_and_an_l_makes_two) {
  assert_int_equal(split((Vec2[]){{0, 0}, {5, 0}, {10, 0}, {10, 10}, {0, 10}}, 5), 1);
  assert_int_equal(split((Vec2[]){{0, 0}, {5, 0}, {5, 5}, {10, 5}, {10, 10}, {0, 10}}, 6), 2);
}

TEST(random_stars_and_large_rings_are_covered_exactly) {
  Random random = {1};
  for (uint32_t count = 5; count <= MOST; count++) {
    Vec2 points[MOST];
    for (uint32_t i = 0; i < count; i++) {
      double radius = count % 4 ? 20 + 80 * random_unit(&random) : 100;
      points[i] = vec2_rotated((Vec2){radius, 0}, 2 * M_PI * i / count);
    }
    assert_true(split(points, count) <= count - 2);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_convex_outline_stays_whole_and_an_l_makes_two),
      cmocka_unit_test(random_stars_and_large_rings_are_covered_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
