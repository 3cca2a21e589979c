// Random yards, checked against a visibility graph. RETRACE_LONG runs twenty times as many.
#include <stdlib.h>

#include "base/random.h"
#include "visibility.h"
#include "yard.h"

// Growing the oracle's blocks by a skin closes the places where they only touch. The mesh must
// close every gap that the thin skin does, and may close those that the thick one does.
static const double SKIN = 0.0003;
static const double THICK_SKIN = 0.001;
static const double TOLERANCE = 0.02;

typedef struct Trial {
  Random random;
  Yard yard;
  Layout layout;
} Trial;

typedef void Furnish(Trial *trial);

static double lattice(Trial *trial, uint32_t low, uint32_t high) {
  return 10.0 * (low + random_below(&trial->random, high - low + 1));
}

static Block box_at(Vec2 origin, double width, double height, double angle) {
  Block block = {{{0, 0}, {width, 0}, {width, height}, {0, height}}};
  for (int i = 0; i < 4; i++) {
    block.corners[i] = vec2_add(origin, vec2_rotated(block.corners[i], angle));
  }
  return block;
}

static void add_block(Trial *trial, Block block) {
  trial->layout.blocks[trial->layout.count++] = block;
  yard_add_polygon(&trial->yard, NAV_OBSTACLE, block.corners, 4);
}

// One concave obstacle, which the oracle sees as two blocks.
static void add_ell(Trial *trial, Vec2 origin, double arm, double angle) {
  Vec2 points[] = {{0, 0}, {arm, 0}, {arm, 10}, {10, 10}, {10, arm}, {0, arm}};
  for (int i = 0; i < 6; i++) {
    points[i] = vec2_add(origin, vec2_rotated(points[i], angle));
  }
  yard_add_polygon(&trial->yard, NAV_OBSTACLE, points, 6);
  trial->layout.blocks[trial->layout.count++] = box_at(origin, arm, 10, angle);
  trial->layout.blocks[trial->layout.count++] = box_at(origin, 10, arm, angle);
}

// On a lattice, shapes often touch at corners, share sides and line up.
static void square_things(Trial *trial) {
  for (int i = 0; i < 22; i++) {
    Vec2 origin = {lattice(trial, 0, 19), lattice(trial, 0, 19)};
    if (i % 4 == 0) {
      add_ell(trial, origin, lattice(trial, 2, 5), random_below(&trial->random, 4) * M_PI / 2);
    } else {
      double width = lattice(trial, 1, 3);
      add_block(trial, box_at(origin, width, lattice(trial, 1, 3), 0));
    }
  }
}

static void square_things_and_diamonds(Trial *trial) {
  square_things(trial);
  for (int i = 0; i < 12; i++) {
    double x = lattice(trial, 0, 20);
    double y = lattice(trial, 0, 20);
    double r = lattice(trial, 1, 2);
    add_block(trial, (Block){{{x, y - r}, {x + r, y}, {x, y + r}, {x - r, y}}});
  }
}

static void turned_things(Trial *trial) {
  Random *random = &trial->random;
  for (int i = 0; i < 20; i++) {
    Vec2 origin = {random_between(random, 0, YARD_SIZE), random_between(random, 0, YARD_SIZE)};
    double angle = random_between(random, 0, 2 * M_PI);
    double length = random_between(random, 15, 60);
    if (i % 3 == 0) {
      add_ell(trial, origin, length, angle);
    } else {
      add_block(trial, box_at(origin, length, random_between(random, 1, 20), angle));
    }
  }
}

// These stay apart from each other and the yard's edge until they are grown.
static void turned_things_apart(Trial *trial) {
  for (int row = 0; row < 5; row++) {
    for (int column = 0; column < 5; column++) {
      double angle = random_between(&trial->random, 0, 2 * M_PI);
      Vec2 half = {random_between(&trial->random, 2, 17), random_between(&trial->random, 2, 10)};
      Vec2 origin = vec2_sub((Vec2){20 + 40 * column, 20 + 40 * row}, vec2_rotated(half, angle));
      add_block(trial, box_at(origin, 2 * half.x, 2 * half.y, angle));
    }
  }
}

// Half of the points are on the lattice, and so often on the edges between cells.
static Vec2 free_point(Trial *trial, const Layout *grown) {
  for (;;) {
    Vec2 point = {random_between(&trial->random, 0, YARD_SIZE),
                  random_between(&trial->random, 0, YARD_SIZE)};
    if (random_below(&trial->random, 2)) {
      point = (Vec2){5 * round(point.x / 5), 5 * round(point.y / 5)};
    }
    if (layout_sees(grown, point, point)) {
      return point;
    }
  }
}

static Trial trial_create(uint64_t seed, Furnish *furnish) {
  Trial trial = {.random = {seed}, .yard = yard_create()};
  yard_add_box(&trial.yard, NAV_WALKABLE, 0, 0, YARD_SIZE, YARD_SIZE);
  furnish(&trial);
  // Copies change no answer, but their corners make the mesh split into many patches.
  for (int i = 0; seed % 2 == 1 && i < 12 * trial.layout.count; i++) {
    const Block *block = &trial.layout.blocks[i % trial.layout.count];
    yard_add_polygon(&trial.yard, NAV_OBSTACLE, block->corners, 4);
  }
  return trial;
}

static uint64_t seed_count(void) {
  return getenv("RETRACE_LONG") ? 1600 : 80;
}

static void check_lengths(Furnish *furnish, double radius) {
  uint64_t bent = 0;
  for (uint64_t seed = 0; seed < seed_count(); seed++) {
    Trial trial = trial_create(seed, furnish);
    Layout grown = layout_grown(&trial.layout, radius + SKIN);
    Layout thick = layout_grown(&trial.layout, radius + THICK_SKIN);
    for (int query = 0; query < 10; query++) {
      Vec2 from = free_point(&trial, &thick);
      Vec2 to = free_point(&trial, &thick);
      double found = yard_walk(&trial.yard, from, to, radius);
      double shortest = layout_walk(&grown, from, to);
      if (fabs(found - shortest) > TOLERANCE &&
          fabs(found - layout_walk(&thick, from, to)) > TOLERANCE) {
        fail_msg("seed %d, (%g, %g) to (%g, %g): %g, not %g", (int)seed, from.x, from.y, to.x, to.y,
                 found, shortest);
      }
      bent += trial.yard.point_count > 2;
    }
    yard_destroy(&trial.yard);
  }
  assert_true(bent > seed_count());
}

TEST(paths_are_shortest_among_touching_shapes) {
  check_lengths(square_things_and_diamonds, 0);
}

TEST(paths_are_shortest_among_turned_overlapping_shapes) {
  check_lengths(turned_things, 0);
}

TEST(paths_are_shortest_where_grown_shapes_touch) {
  check_lengths(square_things, 5);
}

TEST(paths_are_shortest_where_grown_shapes_overlap) {
  check_lengths(turned_things_apart, 7.3);
}

static double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  Vec2 along = vec2_sub(to, from);
  double share = vec2_dot(vec2_sub(point, from), along) / vec2_dot(along, along);
  return vec2_distance(point, vec2_lerp(from, to, fmin(fmax(share, 0), 1)));
}

static void check_clearance(const Layout *layout, Vec2 from, Vec2 to, double radius) {
  assert_true(layout_sees(layout, from, to));
  for (int i = 0; i < 4 * layout->count; i++) {
    Vec2 corner = layout->blocks[i / 4].corners[i % 4];
    Vec2 next = layout->blocks[i / 4].corners[(i + 1) % 4];
    assert_true(distance_to_segment(corner, from, to) > radius - TOLERANCE);
    assert_true(distance_to_segment(to, corner, next) > radius - TOLERANCE);
  }
}

// A corner buried in another obstacle has no mitre, so here the oracle only bounds the length.
TEST(paths_keep_their_radius_clear_of_any_heap) {
  for (uint64_t seed = 0; seed < seed_count(); seed++) {
    Trial trial = trial_create(seed, turned_things);
    double radius = random_between(&trial.random, 0.5, 8);
    Layout grown = layout_grown(&trial.layout, radius + SKIN);
    for (int query = 0; query < 10; query++) {
      Vec2 from = free_point(&trial, &grown);
      Vec2 to = free_point(&trial, &grown);
      double found = yard_walk(&trial.yard, from, to, radius);
      double bound = layout_walk(&grown, from, to);
      assert_true(bound < 0 || (found >= 0 && found < bound + TOLERANCE));
      const Vec2 *points = nav_points(trial.yard.nav);
      for (uint32_t i = 1; i < trial.yard.point_count; i++) {
        check_clearance(&trial.layout, points[i - 1], points[i], radius);
      }
    }
    yard_destroy(&trial.yard);
  }
}

TEST(answers_depend_on_neither_order_nor_history) {
  Trial first = trial_create(8, turned_things_apart);
  Yard second = yard_create();
  for (int i = first.layout.count - 1; i >= 0; i--) {
    yard_add_polygon(&second, NAV_OBSTACLE, first.layout.blocks[i].corners, 4);
  }
  yard_add_box(&second, NAV_WALKABLE, 0, 0, YARD_SIZE, YARD_SIZE);
  assert_true(nav_revision(first.yard.nav, 0, INFINITY) == nav_revision(second.nav, 0, INFINITY));

  Layout grown = layout_grown(&first.layout, 3);
  for (int query = 0; query < 20; query++) {
    Vec2 from = free_point(&first, &grown);
    Vec2 to = free_point(&first, &grown);
    yard_walk(&second, to, from, query * 0.1);
    assert_true(yard_walk(&first.yard, from, to, 2.5) == yard_walk(&second, from, to, 2.5));
    assert_memory_equal(nav_points(first.yard.nav), nav_points(second.nav),
                        second.point_count * sizeof(Vec2));
  }
  yard_destroy(&first.yard);
  yard_destroy(&second);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(paths_are_shortest_among_touching_shapes),
      cmocka_unit_test(paths_are_shortest_among_turned_overlapping_shapes),
      cmocka_unit_test(paths_are_shortest_where_grown_shapes_touch),
      cmocka_unit_test(paths_are_shortest_where_grown_shapes_overlap),
      cmocka_unit_test(paths_keep_their_radius_clear_of_any_heap),
      cmocka_unit_test(answers_depend_on_neither_order_nor_history),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
