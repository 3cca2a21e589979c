#include "recall/history.h"

#include "recall/track.h"
#include "unit.h"
#include "world/marks.h"
#include "world/transform.h"

static World *world;
static History *history;

static int set_up(void **state __attribute__((unused))) {
  world = world_create(2048);
  history = history_create(world);
  return 0;
}

static int tear_down(void **state __attribute__((unused))) {
  history_destroy(history);
  world_destroy(world);
  return 0;
}

static uint32_t spawn(int32_t max_ticks, int32_t interval) {
  uint32_t slot = world_spawn(world);
  history_attach(history, slot, &(HistorySettings){max_ticks, HISTORY_MAX_TICKS, interval, 0});
  history_take_first_samples(history);
  return slot;
}

static void put(uint32_t slot, double x) {
  world->position[slot].x = (float)x;
  world_mark(world, slot);
}

static void tick(uint16_t required_flags) {
  history_begin_tick(history);
  history_play(history, required_flags);
  history_record(history, required_flags);
}

static void walk(uint32_t slot, int ticks) {
  for (int i = 0; i < ticks; i++) {
    put(slot, world->position[slot].x + 1);
    tick(0);
  }
}

static void wobble_all(int first_tick, int ticks) {
  for (int i = first_tick; i < first_tick + ticks; i++) {
    for (uint32_t slot = 1; slot <= world->alive_count; slot++) {
      put(slot, 600 + 100 * sin(0.1 * i + slot));
    }
    tick(0);
  }
}

static HistoryStats stats(void) {
  HistoryStats result;
  history_stats(history, &result);
  return result;
}

TEST(an_hour_at_rest_costs_nothing_and_is_recalled_at_once) {
  uint32_t slot = spawn(1200, 1);
  walk(slot, 100);
  HistoryStats before = stats();
  for (int i = 0; i < HISTORY_MAX_TICKS; i++) {
    world_mark(world, slot);
    tick(0);
  }
  assert_int_equal(stats().bytes, before.bytes);
  assert_int_equal(stats().samples, 101);

  assert_true(history_start_recall(history, slot, 1));
  tick(0);
  assert_near(world->position[slot].x, 99, 0);
  assert_near(world->velocity[slot].x, -60, 0);
  RecallEnd end;
  assert_true(history_stop_recall(history, slot, false, &end));
  assert_near(end.seconds, 3600 + 1.0 / 60, 1e-9);
  assert_near(end.motion.x, 60, 0);
  assert_near(world->velocity[slot].x, 0, 0);
}

TEST(full_histories_reuse_their_pages) {
  for (int i = 0; i < 100; i++) {
    spawn(300, 1);
  }
  wobble_all(0, 1000);
  size_t pages = history->pool.is_taken.count;
  wobble_all(1000, 3000);
  assert_true(history->pool.is_taken.count <= pages + pages / 20);
  assert_int_equal(stats().samples, 100 * 301);
}

TEST(objects_made_together_close_their_blocks_on_different_ticks) {
  enum {
    COUNT = BUFFER_STRIDE * CODEC_BLOCK
  };
  for (int i = 0; i < COUNT; i++) {
    spawn(1200, 1);
  }
  wobble_all(0, CODEC_WINDOW);
  for (int i = CODEC_WINDOW; i < 60; i++) {
    wobble_all(i, 1);
    int closed = 0;
    for (uint32_t slot = 1; slot <= COUNT; slot++) {
      closed += history->track_of[slot]->buffer.open_count == CODEC_CONTEXT + 1;
    }
    assert_int_equal(closed, COUNT / CODEC_BLOCK);
  }
}

TEST(a_teleport_is_jumped_back_over_even_between_sparse_samples) {
  uint32_t slot = spawn(1200, 10);
  walk(slot, 4);
  put(slot, 1000);
  world_note_teleport(world, slot);
  tick(0);
  history_start_recall(history, slot, 0.5);
  tick(0);
  assert_near(world->position[slot].x, 1000, 0);
  uint32_t teleports = world->teleports[slot];
  tick(0);
  assert_near(world->position[slot].x, 4, 0);
  assert_near(world->velocity[slot].x, 0, 0);
  assert_int_equal(world->teleports[slot], teleports + 1);
}

TEST(a_recall_begun_after_moving_in_the_same_tick_does_not_stall) {
  uint32_t slot = spawn(1200, 1);
  walk(slot, 10);
  history_begin_tick(history);
  put(slot, 11);
  history_start_recall(history, slot, 1);
  history_play(history, 0);
  assert_near(world->position[slot].x, 9, 0);
}

TEST(speeds_that_add_up_to_a_tick_land_on_its_sample) {
  uint32_t slot = spawn(1200, 1);
  walk(slot, 1);
  history_start_recall(history, slot, 0.1);
  for (int i = 0; i < 10; i++) {
    assert_int_equal(history_arrivals(history).count, 0);
    tick(0);
  }
  assert_int_equal(history_arrivals(history).count, 1);
}

TEST(a_pause_holds_playback_and_recording_but_for_objects_that_ignore_it) {
  uint32_t recalled = spawn(1200, 1);
  uint32_t dragged = spawn(1200, 1);
  uint32_t menu = spawn(1200, 1);
  world_set_flag(world, menu, OBJECT_RUNS_PAUSED, true);
  walk(recalled, 5);
  history_start_recall(history, recalled, 1);
  for (int i = 1; i <= 3; i++) {
    put(dragged, i);
    put(menu, i);
    tick(OBJECT_IGNORES_PAUSE);
  }
  assert_near(world->position[recalled].x, 5, 0);
  assert_int_equal(stats().samples, 6 + 1 + 4);
  tick(0);
  assert_int_equal(stats().samples, 5 + 2 + 4);
}

TEST(looser_settings_do_not_bring_expired_samples_back) {
  uint32_t slot = spawn(10, 1);
  walk(slot, 15);
  history_attach(history, slot, &(HistorySettings){1200, HISTORY_MAX_TICKS, 1, 0});
  assert_int_equal(stats().samples, 11);
}

TEST(a_rewind_leaves_a_timeless_history_alone) {
  uint32_t slot = spawn(1200, 1);
  uint32_t gone = spawn(1200, 1);
  world_set_flag(world, slot, OBJECT_TIMELESS, true);
  world_set_flag(world, gone, OBJECT_TIMELESS, true);
  history_allow_rewind(history, 60);
  walk(slot, 20);
  history_detach(history, gone);
  walk(slot, 10);
  history_rewind(history, 20);
  assert_int_equal(stats().samples, 31);
}

#define HISTORY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      HISTORY_TEST(an_hour_at_rest_costs_nothing_and_is_recalled_at_once),
      HISTORY_TEST(full_histories_reuse_their_pages),
      HISTORY_TEST(objects_made_together_close_their_blocks_on_different_ticks),
      HISTORY_TEST(a_teleport_is_jumped_back_over_even_between_sparse_samples),
      HISTORY_TEST(a_recall_begun_after_moving_in_the_same_tick_does_not_stall),
      HISTORY_TEST(speeds_that_add_up_to_a_tick_land_on_its_sample),
      HISTORY_TEST(a_pause_holds_playback_and_recording_but_for_objects_that_ignore_it),
      HISTORY_TEST(looser_settings_do_not_bring_expired_samples_back),
      HISTORY_TEST(a_rewind_leaves_a_timeless_history_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
