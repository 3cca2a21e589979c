#include "recall/codec.h"

#include <float.h>
#include <string.h>

#include "base/random.h"
#include "unit.h"

// Packs and unpacks the window, checks that every bit came back, and returns the size.
static size_t round_trip(const Sample *window) {
  uint8_t bytes[CODEC_ROOM] = {0};
  size_t size = codec_pack(window, 1, bytes);
  assert_true(size <= CODEC_ROOM - sizeof(uint64_t));
  memset(bytes + size, 0xa5, CODEC_ROOM - size);

  Sample unpacked[CODEC_WINDOW] = {0};
  memcpy(unpacked + CODEC_BLOCK, window + CODEC_BLOCK, CODEC_CONTEXT * sizeof *window);
  codec_unpack(bytes, unpacked, 1);
  assert_memory_equal(window, unpacked, sizeof unpacked);
  return size;
}

TEST(any_bits_come_back) {
  Random random = {1};
  for (int trial = 0; trial < 2000; trial++) {
    uint32_t bits[CODEC_WINDOW * CODEC_LANES];
    uint32_t base = (uint32_t)random_bits(&random);
    for (size_t i = 0; i < sizeof bits / sizeof *bits; i++) {
      bits[i] = base + (uint32_t)(random_bits(&random) >> 32 >> (trial % 33));
    }
    Sample window[CODEC_WINDOW];
    memcpy(window, bits, sizeof window);
    round_trip(window);
  }
}

TEST(values_whose_prediction_overflows_come_back) {
  const float extremes[] = {FLT_MAX, -FLT_MAX, 0.0F, -0.0F, FLT_MIN, FLT_TRUE_MIN, 1};
  Random random = {2};
  for (int trial = 0; trial < 2000; trial++) {
    Sample window[CODEC_WINDOW] = {0};
    for (size_t i = 0; i < CODEC_WINDOW; i++) {
      window[i].position.x = extremes[random_below(&random, 2 + (uint32_t)trial % 6)];
    }
    round_trip(window);
  }
}

TEST(curves_of_every_size_come_back) {
  Random random = {3};
  for (int trial = 0; trial < 2000; trial++) {
    double size = pow(10, random_between(&random, -6, 9));
    double centre = size * random_between(&random, -2, 2);
    double step = random_between(&random, 0, 0.3);
    Sample window[CODEC_WINDOW] = {0};
    for (int i = 0; i < CODEC_WINDOW; i++) {
      window[i].position.y = (float)(centre + size * sin(trial + step * i));
      window[i].spin = (float)(centre + step * i);
    }
    round_trip(window);
  }
}

TEST(fields_that_stay_the_same_cost_nothing) {
  Sample window[CODEC_WINDOW];
  for (size_t i = 0; i < CODEC_WINDOW; i++) {
    window[i] = (Sample){{1, 2, 3}, 4, {5, 6, 7}, 8, .moving_ticks = 1};
  }
  assert_int_equal(round_trip(window), 2);
}

TEST(a_straight_line_costs_a_byte_even_across_a_power_of_two) {
  Sample window[CODEC_WINDOW] = {0};
  for (int i = 0; i < CODEC_WINDOW; i++) {
    window[i].position.x = 500 + 2.5F * (float)i;
  }
  assert_int_equal(round_trip(window), 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_bits_come_back),
      cmocka_unit_test(values_whose_prediction_overflows_come_back),
      cmocka_unit_test(curves_of_every_size_come_back),
      cmocka_unit_test(fields_that_stay_the_same_cost_nothing),
      cmocka_unit_test(a_straight_line_costs_a_byte_even_across_a_power_of_two),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
