#include "geometry/delaunay.h"

#include "base/random.h"
#include "unit.h"

static void add_ring(Rings *rings, const GridPoint *points, size_t count) {
  for (size_t i = 0; i < count; i++) {
    LIST_PUSH(rings->points, points[i]);
  }
  LIST_PUSH(rings->ends, (uint32_t)rings->points.count);
}

static void add_square(Rings *rings, int32_t x, int32_t y, int32_t size) {
  add_ring(rings, (GridPoint[]){{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}}, 4);
}

// Checks that the triangles inside are clockwise and Delaunay, and returns twice their area.
static int64_t checked_area(Rings *rings) {
  Triangulation mesh;
  assert_true(delaunay_triangulate(rings, &mesh));
  int64_t area = 0;
  for (uint32_t edge = 0; edge < mesh.edge_count; edge++) {
    if (!mesh.inside[edge]) {
      continue;
    }
    GridPoint a = edge_start(&mesh, edge);
    GridPoint b = edge_end(&mesh, edge);
    GridPoint c = edge_apex(&mesh, edge);
    assert_int_equal(mesh.next[mesh.next[mesh.next[edge]]], edge);
    assert_true(grid_turn(a, b, c) > 0);
    assert_false(mesh.inside[edge ^ 1] && grid_in_circle(a, b, c, edge_apex(&mesh, edge ^ 1)));
    area += grid_turn(a, b, c);
  }
  triangulation_free(&mesh);
  rings_free(rings);
  return area / 3;
}

TEST(no_rings_have_no_area) {
  assert_int_equal(checked_area(&(Rings){0}), 0);
}

TEST(holes_may_touch_each_other_and_the_shell) {
  Rings rings = {0};
  add_square(&rings, 0, 0, 10);
  add_square(&rings, 2, 2, 2);
  add_square(&rings, 4, 4, 2);
  add_ring(&rings, (GridPoint[]){{5, 10}, {4, 8}, {6, 8}}, 3);
  assert_int_equal(checked_area(&rings), 2 * (100 - 4 - 4 - 2));
}

TEST(the_largest_coordinates_do_not_overflow) {
  Rings rings = {0};
  add_square(&rings, -GRID_LIMIT, -GRID_LIMIT, 2 * GRID_LIMIT);
  add_square(&rings, GRID_LIMIT - 2, GRID_LIMIT - 2, 1);
  assert_int_equal(checked_area(&rings), 8 * (int64_t)GRID_LIMIT * GRID_LIMIT - 2);
}

TEST(rings_that_cross_are_refused) {
  Rings rings = {0};
  add_square(&rings, 0, 0, 10);
  add_square(&rings, 5, 3, 10);
  Triangulation mesh;
  assert_false(delaunay_triangulate(&rings, &mesh));
  rings_free(&rings);
}

// Long spikes cross many Delaunay edges, so forcing them in takes many flips.
TEST(spiky_stars_keep_their_area) {
  Random random = {1};
  for (int round = 0; round < 200; round++) {
    GridPoint star[60];
    for (int i = 0; i < 60; i++) {
      double reach = random_between(&random, 100, 5000);
      star[i] =
          (GridPoint){(int32_t)(reach * cos(i * M_PI / 30)), (int32_t)(reach * sin(i * M_PI / 30))};
    }
    int64_t area = 0;
    for (int i = 0; i < 60; i++) {
      area += grid_cross(star[i], star[(i + 1) % 60]);
    }
    Rings rings = {0};
    add_ring(&rings, star, 60);
    assert_int_equal(checked_area(&rings), area);
  }
}

// Every four neighbours are on one circle, and shared sides cancel.
TEST(squares_on_a_lattice_keep_their_area) {
  Random random = {2};
  for (int round = 0; round < 50; round++) {
    Rings rings = {0};
    int64_t area = 0;
    for (int cell = 0; cell < 144; cell++) {
      if (random_below(&random, 2)) {
        add_square(&rings, cell % 12, cell / 12, 1);
        area += 2;
      }
    }
    assert_int_equal(checked_area(&rings), area);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_rings_have_no_area),
      cmocka_unit_test(holes_may_touch_each_other_and_the_shell),
      cmocka_unit_test(the_largest_coordinates_do_not_overflow),
      cmocka_unit_test(rings_that_cross_are_refused),
      cmocka_unit_test(spiky_stars_keep_their_area),
      cmocka_unit_test(squares_on_a_lattice_keep_their_area),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
