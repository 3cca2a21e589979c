// A mesh that follows changes, against one that is baked afresh.
#include "base/memory.h"
#include "base/random.h"
#include "nav/mesh.h"
#include "yard.h"

enum {
  THINGS = 300,
  SIDE = 1600,
  TILES = 28, // each way
  TILE = 16,
};

typedef struct Thing {
  Vec2 position, size;
  double angle;
  NavRole role;
} Thing;

static Vec2 any_point(Random *random) {
  double x = random_between(random, 0, SIDE);
  return (Vec2){x, random_between(random, 0, SIDE)};
}

// Most stand on a lattice, where many paths are equally short. A few are floors.
static Thing any_thing(Random *random) {
  Vec2 point = any_point(random);
  Thing thing = {{16 * round(point.x / 16), 16 * round(point.y / 16)}, {32, 32}, 0, NAV_OBSTACLE};
  uint32_t kind = random_below(random, 20);
  if (kind == 0) {
    thing = (Thing){vec2_scale(point, 1.5), {900, 300}, point.y, NAV_WALKABLE};
  } else if (kind < 5) {
    thing = (Thing){point, {120, kind == 1 ? 0 : 20}, point.x, NAV_OBSTACLE};
  }
  return thing;
}

static void set_thing(Yard *yard, uint32_t slot, const Thing *thing) {
  yard_move(yard, slot, thing->position, thing->angle);
  shape_set_rectangle(yard->world, slot, thing->size.x, thing->size.y);
  nav_set_role(yard->nav, slot, NAV_OBSTACLE, thing->role == NAV_OBSTACLE);
  nav_set_role(yard->nav, slot, NAV_WALKABLE, thing->role == NAV_WALKABLE);
}

static Yard furnished(const Thing *things, uint32_t *slots, bool backwards) {
  Yard yard = yard_create();
  yard_add_box(&yard, NAV_WALKABLE, 0, 0, SIDE, SIDE);
  for (int i = 0; i < THINGS; i++) {
    slots[i] = world_spawn(yard.world);
    set_thing(&yard, slots[i], &things[backwards ? THINGS - 1 - i : i]);
  }
  return yard;
}

static void assert_same_cells(Nav *changed, Nav *fresh) {
  assert_int_equal(nav_cell_count(changed), nav_cell_count(fresh));
  for (uint32_t cell = 0; cell < nav_cell_count(fresh); cell++) {
    uint32_t count = nav_cell(fresh, cell);
    assert_int_equal(nav_cell(changed, cell), count);
    assert_memory_equal(nav_points(changed), nav_points(fresh), count * sizeof(Vec2));
    for (uint32_t side = 0; side < count; side++) {
      assert_int_equal(nav_side_is_wall(changed, cell, side), nav_side_is_wall(fresh, cell, side));
    }
  }
}

static int count_arrivals(Yard *changed, Yard *fresh, Random *random, double radius) {
  int arrivals = 0;
  for (int query = 0; query < 20; query++) {
    Vec2 from = any_point(random);
    Vec2 to = any_point(random);
    assert_true(yard_walk(changed, from, to, radius) == yard_walk(fresh, from, to, radius));
    assert_int_equal(changed->point_count, fresh->point_count);
    if (fresh->point_count > 0) {
      assert_memory_equal(nav_points(changed->nav), nav_points(fresh->nav),
                          fresh->point_count * sizeof(Vec2));
      arrivals++;
    }
  }
  assert_same_cells(changed->nav, fresh->nav);
  return arrivals;
}

TEST(a_changed_mesh_is_the_same_as_a_fresh_one) {
  Random random = {1};
  Thing things[THINGS];
  uint32_t slots[THINGS];
  uint32_t unused[THINGS];
  for (int i = 0; i < THINGS; i++) {
    things[i] = any_thing(&random);
  }
  Yard yard = furnished(things, slots, false);
  int arrivals = 0;
  for (int round = 0; round < 60; round++) {
    for (int change = 0; change <= round % 5; change++) {
      uint32_t which = random_below(&random, THINGS);
      things[which] = any_thing(&random);
      set_thing(&yard, slots[which], &things[which]);
    }
    Yard fresh = furnished(things, unused, true);
    arrivals += count_arrivals(&yard, &fresh, &random, round % 2 * 7);
    yard_destroy(&fresh);
  }
  assert_true(arrivals > 400);
  yard_destroy(&yard);
}

// A square of tiles, some of them solid.
typedef struct Dig {
  double origin, radius;
  uint32_t solid_percent;
  bool is_solid[TILES * TILES];
} Dig;

static Yard tiled(const Dig *dig, uint32_t *slots) {
  Yard yard = yard_create();
  yard_add_box(&yard, NAV_WALKABLE, dig->origin, dig->origin, TILES * TILE, TILES * TILE);
  for (int i = 0; i < TILES * TILES; i++) {
    int row = i / TILES;
    slots[i] = yard_add_box(&yard, NAV_OBSTACLE, dig->origin + i % TILES * TILE,
                            dig->origin + row * TILE, TILE, TILE);
    nav_set_role(yard.nav, slots[i], NAV_OBSTACLE, dig->is_solid[i]);
  }
  return yard;
}

// A tile's middle, corner, or the middle of its side: where paths tie and regions touch.
static Vec2 tile_point(const Dig *dig, Random *random) {
  double x = dig->origin + random_below(random, 2 * TILES) * (TILE / 2.0);
  return (Vec2){x, dig->origin + random_below(random, 2 * TILES) * (TILE / 2.0)};
}

// Returns whether there is a path.
static bool assert_same_answers(Yard *changed, Yard *fresh, Vec2 from, Vec2 to, double radius) {
  assert_true(yard_walk(changed, from, to, radius) == yard_walk(fresh, from, to, radius));
  assert_int_equal(changed->point_count, fresh->point_count);
  if (fresh->point_count > 0) {
    assert_memory_equal(nav_points(changed->nav), nav_points(fresh->nav),
                        fresh->point_count * sizeof(Vec2));
  }
  assert_true(nav_nearest(changed->nav, to.x, to.y) && nav_nearest(fresh->nav, to.x, to.y));
  assert_memory_equal(nav_points(changed->nav), nav_points(fresh->nav), sizeof(Vec2));
  return fresh->point_count > 0;
}

static void check_digging(Dig dig, uint64_t seed) {
  Random random = {seed};
  uint32_t slots[TILES * TILES];
  uint32_t unused[TILES * TILES];
  for (int i = 0; i < TILES * TILES; i++) {
    dig.is_solid[i] = random_below(&random, 100) < dig.solid_percent;
  }
  Yard yard = tiled(&dig, slots);
  int arrivals = 0;
  for (int round = 0; round < 20; round++) {
    for (int change = 0; change < 8; change++) {
      uint32_t which = random_below(&random, TILES * TILES);
      dig.is_solid[which] = random_below(&random, 100) < dig.solid_percent;
      nav_set_role(yard.nav, slots[which], NAV_OBSTACLE, dig.is_solid[which]);
      Vec2 from = tile_point(&dig, &random); // a query that the fresh mesh never has
      yard_walk(&yard, from, tile_point(&dig, &random), dig.radius);
    }
    Yard fresh = tiled(&dig, unused);
    for (int query = 0; query < 100; query++) {
      Vec2 from = tile_point(&dig, &random);
      arrivals += assert_same_answers(&yard, &fresh, from, tile_point(&dig, &random), dig.radius);
    }
    assert_same_cells(yard.nav, fresh.nav);
    yard_destroy(&fresh);
  }
  assert_true(arrivals > 10);
  yard_destroy(&yard);
}

TEST(a_dug_mesh_is_the_same_as_a_fresh_one) {
  check_digging((Dig){.radius = 6, .solid_percent = 45}, 1);
  check_digging((Dig){.radius = 0, .solid_percent = 25}, 2);
}

TEST(a_dug_mesh_is_the_same_as_a_fresh_one_where_walls_lie_on_seams) {
  double seam = (double)MESH_SEAM_OFFSET / MESH_SEAM_SPACING;
  check_digging((Dig){.origin = seam, .radius = 0, .solid_percent = 40}, 3);
  check_digging((Dig){.origin = seam + 4, .radius = 4, .solid_percent = 25}, 4);
}

TEST(a_change_bakes_only_the_patches_near_it) {
  Yard yard = yard_create();
  yard_add_box(&yard, NAV_WALKABLE, 0, 0, 3000, 3000);
  for (int row = 0; row < 30; row++) {
    for (int column = 0; column < 30; column++) {
      yard_add_box(&yard, NAV_OBSTACLE, column * 100, row * 100, 30, 30);
    }
  }
  yard_prepare(&yard, 8);
  uint32_t whole = nav_bake_count(yard.nav);
  assert_true(whole > 20);
  yard_add_box(&yard, NAV_OBSTACLE, 1250, 1250, 10, 10);
  yard_prepare(&yard, 8);
  assert_int_equal(nav_bake_count(yard.nav), whole + 1);
  yard_destroy(&yard);
}

TEST(every_leg_of_a_path_is_clear_and_no_leg_cuts_a_corner) {
  Random random = {2};
  Thing things[THINGS];
  uint32_t slots[THINGS];
  for (int i = 0; i < THINGS; i++) {
    things[i] = any_thing(&random);
  }
  Yard yard = furnished(things, slots, false);
  int blocked = 0;
  for (int query = 0; query < 300; query++) {
    double radius = query % 2 * 7;
    Vec2 ends[] = {any_point(&random), any_point(&random)};
    double length = yard_walk(&yard, ends[0], ends[1], radius);
    Vec2 *path =
        memory_copy(length > 0 ? nav_points(yard.nav) : ends, yard.point_count * sizeof(Vec2));
    Error error;
    for (uint32_t i = 0; i + 1 < yard.point_count; i++) {
      assert_int_equal(nav_line(yard.nav, path + i, radius, 0, INFINITY, &error), NAV_LINE_CLEAR);
    }
    if (length > vec2_distance(ends[0], ends[1]) + 5 * radius + 1) {
      assert_int_equal(nav_line(yard.nav, ends, radius, 0, INFINITY, &error), NAV_LINE_BLOCKED);
      blocked++;
    }
    memory_free(path);
  }
  assert_true(blocked > 50);
  yard_destroy(&yard);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_changed_mesh_is_the_same_as_a_fresh_one),
      cmocka_unit_test(a_dug_mesh_is_the_same_as_a_fresh_one),
      cmocka_unit_test(a_dug_mesh_is_the_same_as_a_fresh_one_where_walls_lie_on_seams),
      cmocka_unit_test(a_change_bakes_only_the_patches_near_it),
      cmocka_unit_test(every_leg_of_a_path_is_clear_and_no_leg_cuts_a_corner),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
