#include "unit.h"

#include "base/random.h"
#include "rewind/log.h"

enum {
  STEPS = 20000,
  MAX_FRAMES = 50,
  MAX_BYTES = 3000
};

static double any_number(Random *random) {
  const double specials[] = {0, -0.0, 127, 1e9, -3, 0.5, 1e300, INFINITY};
  uint32_t pick = random_below(random, 12);
  return pick < 8 ? specials[pick] : random_between(random, -1e6, 1e6);
}

// A frame's contents follow from its seed, so the model is a stack of seeds.
static uint32_t frame_numbers(uint64_t seed, double *numbers) {
  Random random = {seed};
  uint32_t count = random_below(&random, 30);
  for (uint32_t i = 0; i < count; i++) {
    numbers[i] = any_number(&random);
  }
  return count;
}

static void push_frame(RewindLog *log, uint64_t seed) {
  double numbers[30];
  uint32_t count = frame_numbers(seed, numbers);
  for (uint32_t i = 0; i < count; i++) {
    rewind_log_push_number(log, numbers[i]);
  }
  rewind_log_push_count(log, (uint32_t)seed);
  rewind_log_commit(log);
}

static void expect_frame(RewindLog *log, uint64_t seed) {
  double numbers[30];
  assert_int_equal(rewind_log_pop_count(log), (uint32_t)seed);
  for (uint32_t i = frame_numbers(seed, numbers); i-- > 0;) {
    double popped = rewind_log_pop_number(log);
    assert_memory_equal(&popped, &numbers[i], sizeof popped);
  }
  assert_true(rewind_log_is_open_frame_empty(log));
}

TEST(frames_come_back_bit_for_bit_within_the_limits) {
  static uint64_t seeds[STEPS];
  size_t count = 0;
  Random random = {3};
  RewindLog *log = rewind_log_create();
  rewind_log_set_limits(log, MAX_FRAMES, MAX_BYTES);
  for (int step = 0; step < STEPS; step++) {
    if (random_below(&random, 5) < 3) {
      seeds[count] = random_bits(&random);
      push_frame(log, seeds[count++]);
    } else if (rewind_log_reopen(log)) {
      expect_frame(log, seeds[--count]);
    }
    assert_true(rewind_log_bytes(log) <= MAX_BYTES && rewind_log_frame_count(log) <= MAX_FRAMES);
  }
  rewind_log_destroy(log);
}

TEST(a_frame_too_large_by_itself_takes_the_past_with_it) {
  RewindLog *log = rewind_log_create();
  rewind_log_set_limits(log, MAX_FRAMES, MAX_BYTES);
  push_frame(log, 1);
  rewind_log_charge(log, MAX_BYTES + 1);
  push_frame(log, 2);
  assert_int_equal(rewind_log_bytes(log), 0);
  push_frame(log, 3);
  assert_true(rewind_log_reopen(log));
  expect_frame(log, 3);
  assert_false(rewind_log_reopen(log));
  rewind_log_destroy(log);
}

TEST(lowering_a_limit_keeps_the_newest_frames) {
  RewindLog *log = rewind_log_create();
  rewind_log_set_limits(log, MAX_FRAMES, 100000);
  for (uint64_t seed = 0; seed < 200; seed++) {
    push_frame(log, seed);
  }
  rewind_log_set_limits(log, MAX_FRAMES, 600);
  assert_in_range(rewind_log_frame_count(log), 2, 20);
  for (uint64_t seed = 199; rewind_log_reopen(log); seed--) {
    expect_frame(log, seed);
  }
  rewind_log_destroy(log);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(frames_come_back_bit_for_bit_within_the_limits),
      cmocka_unit_test(a_frame_too_large_by_itself_takes_the_past_with_it),
      cmocka_unit_test(lowering_a_limit_keeps_the_newest_frames),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
