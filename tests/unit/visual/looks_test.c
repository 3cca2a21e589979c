#include "unit.h"
#include "visual/order.h"

static void assert_in_order(Looks *looks, bool y_sort, uint32_t count) {
  const World *world = looks->world;
  Sight sight = {{{-100, -100}, {100, 100}}, INT32_MIN, INT32_MAX, y_sort, 1};
  DrawList order = order_list(looks, &sight);
  assert_int_equal(order.count, count);
  for (uint32_t i = 1; i < order.count; i++) {
    uint32_t back = order.entries[i - 1].slot;
    uint32_t front = order.entries[i].slot;
    if (world->layer[back] != world->layer[front]) {
      assert_true(world->layer[back] < world->layer[front]);
    } else if (y_sort && world->position[back].y != world->position[front].y) {
      assert_true(world->position[back].y < world->position[front].y);
    } else {
      assert_true(world->spawn_number[back] < world->spawn_number[front]);
    }
  }
}

TEST(objects_are_drawn_by_layer_then_y_then_spawn_order) {
  static const int32_t layers[] = {INT32_MIN, -300, -1, 0, 1, 70000};
  World *world = world_create(1000);
  Looks *looks = looks_create(world);
  Random random = {1};
  for (int i = 0; i < 1000; i++) {
    uint32_t slot = world_spawn(world);
    world_set_layer(world, slot, layers[random_below(&random, 6)]);
    world->position[slot].y = (float)round(random_between(&random, -20, 20)) * 0.3F;
    looks_show(looks, slot, LOOK_SHAPE, true);
  }
  assert_in_order(looks, false, 1000);
  assert_in_order(looks, true, 1000);
  assert_in_order(looks, false, 1000);
  looks_destroy(looks);
  world_destroy(world);
}

TEST(the_order_holds_only_what_shows) {
  World *world = world_create(8);
  Looks *looks = looks_create(world);
  uint32_t parent = world_spawn(world);
  uint32_t child = world_spawn(world);
  world_set_parent(world, child, parent);
  assert_in_order(looks, false, 0);
  looks_show(looks, child, LOOK_TEXT, true);
  looks_set_text(looks, child, "hi", 2);
  assert_in_order(looks, false, 1);
  world_set_flag(world, parent, OBJECT_SCRIPT_DRAWN, true);
  assert_in_order(looks, false, 2);
  world_set_flag(world, parent, OBJECT_VISIBLE, false);
  assert_in_order(looks, false, 0);
  looks_destroy(looks);
  world_destroy(world);
}

// However long it has stood in or out of sight.
TEST(an_object_is_listed_whenever_it_is_in_sight_and_soon_dropped_when_not) {
  World *world = world_create(300);
  Looks *looks = looks_create(world);
  Sight sight = {{{0, 0}, {100, 100}}, INT32_MIN, INT32_MAX, false, 1};
  Random random = {2};
  for (int i = 0; i < 200; i++) {
    looks_show(looks, world_spawn(world), LOOK_SHAPE, true);
  }
  for (int round = 0; round < 20; round++) {
    uint32_t in_sight = 0;
    for (uint32_t slot = 1; slot <= 200; slot++) {
      if (random_below(&random, 3) == 0) {
        world->position[slot].x = random_below(&random, 2) ? 50 : -1e7F;
        world_note_teleport(world, slot);
      }
      in_sight += world->position[slot].x >= 0;
    }
    for (int frame = 0; frame < 10; frame++) {
      DrawList list = order_list(looks, &sight);
      uint32_t found = 0;
      for (uint32_t i = 0; i < list.count; i++) {
        found += world->position[list.entries[i].slot].x >= 0;
      }
      assert_int_equal(found, in_sight);
    }
    assert_int_equal(order_list(looks, &sight).count, in_sight);
  }
  looks_destroy(looks);
  world_destroy(world);
}

TEST(a_crowd_in_full_sight_is_listed_exactly_and_culled_again_when_it_leaves) {
  World *world = world_create(3000);
  Looks *looks = looks_create(world);
  for (int i = 0; i < 2000; i++) {
    looks_show(looks, world_spawn(world), LOOK_SHAPE, true);
  }
  for (uint32_t hidden = 1; hidden <= 20; hidden++) {
    world_set_flag(world, hidden, OBJECT_VISIBLE, false);
    looks_show(looks, world_spawn(world), LOOK_SHAPE, true);
    assert_in_order(looks, false, 2000);
  }
  Sight elsewhere = {{{5000, 0}, {5100, 100}}, INT32_MIN, INT32_MAX, false, 1};
  assert_int_equal(order_list(looks, &elsewhere).count, 0);
  assert_in_order(looks, false, 2000);

  for (uint32_t slot = 1; slot <= 2000; slot++) {
    world->position[slot].x = 1e4F;
    world_note_teleport(world, slot);
  }
  Sight here = {{{-100, -100}, {100, 100}}, INT32_MIN, INT32_MAX, false, 1};
  for (int frame = 0; frame < 30; frame++) {
    order_list(looks, &here);
  }
  assert_in_order(looks, false, 20);
  looks_destroy(looks);
  world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(objects_are_drawn_by_layer_then_y_then_spawn_order),
      cmocka_unit_test(the_order_holds_only_what_shows),
      cmocka_unit_test(an_object_is_listed_whenever_it_is_in_sight_and_soon_dropped_when_not),
      cmocka_unit_test(a_crowd_in_full_sight_is_listed_exactly_and_culled_again_when_it_leaves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
