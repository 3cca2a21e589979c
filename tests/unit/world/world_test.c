#include "unit.h"

#include <float.h>

#include "base/random.h"
#include "world/marks.h"
#include "world/shape.h"
#include "world/transform.h"

static void end_object(World *world, uint32_t slot) {
  world_unlink(world, slot);
  world_bury(world, slot);
  world_release(world, slot);
}

static uint32_t spawn_under(World *world, uint32_t parent) {
  uint32_t slot = world_spawn(world);
  assert_true(world_set_parent(world, slot, parent));
  return slot;
}

TEST(a_reused_slot_equals_a_fresh_one_but_for_its_handle) {
  World *world = world_create(8);
  uint32_t slot = world_spawn(world);
  Handle old = world_handle(world, slot);
  uint16_t fresh_flags = world->flags[slot];
  world->position[slot] = world->velocity[slot] = world->scale[slot] = (Float3){3, 4, 5};
  world->angle[slot] = world->spin[slot] = 2;
  world_set_layer(world, slot, 9);
  world_set_flag(world, slot, OBJECT_TIMELESS, true);
  shape_set_circle(world, slot, 5);
  end_object(world, slot);

  assert_int_equal(world_spawn(world), slot);
  assert_false(world_is_alive(world, old));
  Pose pose = world_pose(world, slot);
  Pose identity = {.scale = {1, 1}};
  assert_memory_equal(&pose, &identity, sizeof pose);
  assert_near(world->velocity[slot].x + world->spin[slot] + (float)world->layer[slot], 0, 0);
  assert_int_equal(world->flags[slot], fresh_flags);
  assert_int_equal(world->shapes[slot].kind, SHAPE_NONE);
  world_destroy(world);
}

TEST(no_handle_survives_a_clear_and_a_worn_out_slot_retires) {
  World *world = world_create(8);
  Handle old = world_handle(world, world_spawn(world));
  world_clear(world);
  assert_int_equal(world_spawn(world), old.slot);
  assert_false(world_is_alive(world, old));
  world->issued[old.slot] = UINT32_MAX;
  end_object(world, old.slot);
  assert_int_not_equal(world_spawn(world), old.slot);
  world_destroy(world);
}

TEST(a_full_pool_refuses_until_an_object_is_buried) {
  World *world = world_create(2);
  uint32_t first = world_spawn(world);
  assert_int_not_equal(world_spawn(world), 0);
  world_unlink(world, first);
  assert_int_equal(world_spawn(world), 0);
  world_bury(world, first);
  assert_int_not_equal(world_spawn(world), 0);
  world_destroy(world);
}

TEST(a_revived_object_has_its_handle_and_its_place_among_its_siblings) {
  World *world = world_create(8);
  uint32_t parent = world_spawn(world);
  uint32_t elder = spawn_under(world, parent);
  uint32_t younger = spawn_under(world, parent);
  Handle handle = world_handle(world, elder);
  world_unlink(world, elder);
  world_bury(world, elder);
  assert_int_equal(world->family[parent].first_child, younger);
  world_revive(world, elder);
  assert_true(world_is_alive(world, handle));
  assert_int_equal(world->family[parent].first_child, elder);
  assert_int_equal(world_in_spawn_order(world).slots[1], elder);
  world_destroy(world);
}

TEST(children_inherit_flags_marks_and_death) {
  World *world = world_create(8);
  uint32_t parent = world_spawn(world);
  uint32_t grandchild = spawn_under(world, spawn_under(world, parent));
  world_set_flag(world, parent, OBJECT_VISIBLE, false);
  assert_false(world_has_flag(world, grandchild, OBJECT_SHOWN));
  assert_true(world_has_flag(world, grandchild, OBJECT_IN_PLAY));
  world_take_marks(world, MARK_LASER);
  world_mark(world, parent);
  assert_int_equal(world_take_marks(world, MARK_LASER).count, 3);
  assert_int_equal(world_take_marks(world, MARK_LASER).count, 0);
  assert_int_equal(world_take_marks(world, MARK_NAV).count, 3);
  world_unlink(world, parent);
  assert_int_equal(world->alive_count, 0);
  world_destroy(world);
}

TEST(a_loop_or_too_deep_a_tree_is_refused) {
  World *world = world_create(100);
  uint32_t root = world_spawn(world);
  uint32_t leaf = root;
  for (int depth = 1; depth < WORLD_MAX_DEPTH; depth++) {
    leaf = spawn_under(world, leaf);
  }
  assert_false(world_set_parent(world, root, leaf));
  assert_false(world_set_parent(world, world_spawn(world), leaf));
  assert_false(world_set_parent(world, root, world_spawn(world)));
  world_destroy(world);
}

TEST(a_child_is_placed_through_a_turned_and_mirrored_parent) {
  World *world = world_create(8);
  uint32_t parent = world_spawn(world);
  uint32_t child = spawn_under(world, parent);
  world->position[parent] = (Float3){10, 20, 0};
  world->angle[parent] = (float)M_PI_2;
  world->scale[parent] = (Float3){-2, 2, 0};
  world_place(world, child, (Vec2){10, 30}, 1);
  assert_near(world->position[child].x, -5, 1e-5);
  assert_near(world_pose(world, child).position.y, 30, 1e-5);
  assert_near(world_pose(world, child).angle, 1, 1e-6);
  world_destroy(world);
}

TEST(drawing_interpolates_motion_but_not_a_teleport) {
  World *world = world_create(8);
  uint32_t slot = world_spawn(world);
  world->velocity[slot].x = 600;
  world_begin_tick(world);
  world_integrate(world, OBJECT_IN_PLAY);
  assert_near(world_pose_between(world, slot, 0.25).position.x, 2.5, 0);
  world->position[slot].x = 500;
  world_note_teleport(world, slot);
  assert_near(world_pose_between(world, slot, 0.25).position.x, 500, 0);
  world_destroy(world);
}

TEST(motion_stays_finite_and_leaves_to_physics_what_is_its_own) {
  World *world = world_create(8);
  uint32_t plain = world_spawn(world), remote = world_spawn(world);
  uint32_t body = world_spawn(world), faller = world_spawn(world);
  for (uint32_t slot = plain; slot <= faller; slot++) {
    world->velocity[slot] = (Float3){60, 120, 180};
    world->spin[slot] = 240;
  }
  world->position[remote] = (Float3){FLT_MAX, FLT_MAX / 2, 0};
  world->velocity[remote] = (Float3){FLT_MAX, FLT_MAX, 0};
  world_set_flag(world, body, OBJECT_SIMULATED, true);
  world_set_flag(world, faller, OBJECT_SIMULATED, true);
  world_set_flag(world, faller, OBJECT_FALLS, true);
  world_take_marks(world, MARK_LASER);
  world_integrate(world, OBJECT_IN_PLAY);

  const float expected[][4] = {{1, 2, 3, 4},
                               {FLT_MAX, (float)(FLT_MAX / 2 + FLT_MAX / 60.0), 0, 4},
                               {0, 0, 3, 0},
                               {0, 0, 0, 0}};
  for (uint32_t slot = plain; slot <= faller; slot++) {
    assert_memory_equal(&world->position[slot], expected[slot - plain], sizeof(Float3));
    assert_near(world->angle[slot], expected[slot - plain][3], 0);
  }
  assert_int_equal(world_take_marks(world, MARK_LASER).count, 3);
  world_destroy(world);
}

TEST(the_spawn_order_survives_random_churn) {
  World *world = world_create(200);
  Random random = {1};
  for (int step = 0; step < 20000; step++) {
    uint32_t slot = 1 + random_below(&random, 200);
    if (world_has_flag(world, slot, OBJECT_ALIVE)) {
      end_object(world, slot);
    } else {
      world_spawn(world);
    }
    if (step % 997 == 0) {
      SlotList order = world_in_spawn_order(world);
      assert_int_equal(order.count, world->alive_count);
      for (uint32_t i = 1; i < order.count; i++) {
        assert_true(world->spawn_number[order.slots[i - 1]] < world->spawn_number[order.slots[i]]);
      }
    }
  }
  world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_reused_slot_equals_a_fresh_one_but_for_its_handle),
      cmocka_unit_test(no_handle_survives_a_clear_and_a_worn_out_slot_retires),
      cmocka_unit_test(a_full_pool_refuses_until_an_object_is_buried),
      cmocka_unit_test(a_revived_object_has_its_handle_and_its_place_among_its_siblings),
      cmocka_unit_test(children_inherit_flags_marks_and_death),
      cmocka_unit_test(a_loop_or_too_deep_a_tree_is_refused),
      cmocka_unit_test(a_child_is_placed_through_a_turned_and_mirrored_parent),
      cmocka_unit_test(drawing_interpolates_motion_but_not_a_teleport),
      cmocka_unit_test(motion_stays_finite_and_leaves_to_physics_what_is_its_own),
      cmocka_unit_test(the_spawn_order_survives_random_churn),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
