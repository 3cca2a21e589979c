#include "base/pages.h"

#include <stdint.h>

#include "base/chunk_room.h"
#include "unit.h"

enum {
  ROOM_BYTES = 16 << 20,
  BLOCKS = 3 * ROOM_BYTES / CHUNK_ROOM_LARGEST,
};

TEST(keeps_what_is_written_while_pages_are_prepared) {
  enum {
    STRIDE = 4096,
    PASSES = 50
  };
  volatile uint8_t *room = pages_reserve(ROOM_BYTES);
  assert_non_null(room);
  pages_prepare((void *)room, ROOM_BYTES);
  for (int pass = 0; pass < PASSES; pass++) {
    for (size_t at = 0; at < ROOM_BYTES; at += STRIDE) {
      room[at]++;
    }
  }
  for (size_t at = 0; at < ROOM_BYTES; at += STRIDE) {
    assert_int_equal(PASSES, room[at]);
  }
}

TEST(chunks_stay_apart_through_many_regions_and_a_second_scene) {
  static uint32_t *blocks[BLOCKS];
  const size_t last = CHUNK_ROOM_LARGEST / sizeof(uint32_t) - 1;
  for (int scene = 0; scene < 2; scene++) {
    for (uint32_t i = 0; i < BLOCKS; i++) {
      blocks[i] = chunk_room_take(CHUNK_ROOM_LARGEST);
      blocks[i][0] = blocks[i][last] = i;
    }
    for (uint32_t i = 0; i < BLOCKS; i++) {
      assert_int_equal(i, blocks[i][0]);
      assert_int_equal(i, blocks[i][last]);
      chunk_room_give(blocks[i], CHUNK_ROOM_LARGEST);
    }
    assert_int_equal(0, chunk_room_bytes());
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keeps_what_is_written_while_pages_are_prepared),
      cmocka_unit_test(chunks_stay_apart_through_many_regions_and_a_second_scene),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
