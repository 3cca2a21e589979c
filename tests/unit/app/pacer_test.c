#include "unit.h"

#include "app/pacer.h"

static int ticks_in_ten_seconds(int frames_a_second, double speed) {
  Pacer pacer = {.progress = 0.5};
  int ticks = 0;
  for (int frame = 0; frame < 10 * frames_a_second; frame++) {
    ticks += pacer_advance(&pacer, 1.0 / frames_a_second, speed);
    assert_true(pacer.progress >= 0 && pacer.progress < 1);
  }
  return ticks;
}

TEST(any_frame_rate_gives_sixty_ticks_a_second) {
  assert_int_equal(ticks_in_ten_seconds(24, 1), 600);
  assert_int_equal(ticks_in_ten_seconds(144, 1), 600);
  assert_int_equal(ticks_in_ten_seconds(60, 0.25), 150);
  assert_int_equal(ticks_in_ten_seconds(60, 0), 0);
}

TEST(a_stall_is_not_caught_up) {
  Pacer pacer = {0};
  assert_int_equal(pacer_advance(&pacer, 3600, 1), PACER_MAX_TICKS);
  assert_int_equal(pacer_advance(&pacer, 0.02, 1), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_frame_rate_gives_sixty_ticks_a_second),
      cmocka_unit_test(a_stall_is_not_caught_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
