#include "rewind/series.h"

#include <stdbool.h>

#include "base/hash.h"
#include "unit.h"

enum {
  PUSHES = 200,
  SLOTS = 40
};

TEST(gives_back_any_values_and_packs_steady_ones_in_a_byte) {
  static uint32_t slots[PUSHES][SLOTS];
  static uint64_t values[PUSHES][SLOTS];
  static uint8_t bytes[PUSHES][SLOTS * SERIES_MOST_BYTES];
  Series series = {0};
  for (uint32_t push = 0; push < PUSHES; push++) {
    bool is_steady = push < PUSHES / 2;
    for (uint32_t i = 0; i < SLOTS; i++) {
      slots[push][i] = is_steady ? i + 1 : (SLOTS - i) * (1 + push % 3 * 1000);
      values[push][i] = is_steady ? (uint64_t)push * i * 12345 : hash_scramble(push * SLOTS + i);
    }
    size_t size = series_pack(&series, slots[push], values[push], SLOTS, bytes[push]);
    assert_true(!is_steady || push < 2 || size == SLOTS);
  }
  for (int push = PUSHES - 1; push >= 0; push--) {
    uint32_t read_slots[SLOTS];
    uint64_t read_values[SLOTS];
    series_unpack(&series, bytes[push], SLOTS, read_slots, read_values);
    assert_memory_equal(slots[push], read_slots, sizeof read_slots);
    assert_memory_equal(values[push], read_values, sizeof read_values);
  }
  LIST_FREE(series.tops);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gives_back_any_values_and_packs_steady_ones_in_a_byte),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
