#include "script/slabs.h"

#include <string.h>

#include "base/random.h"
#include "unit.h"

TEST(blocks_never_overlap_however_they_come_and_go) {
  enum {
    COUNT = 20000
  };
  static uint8_t *blocks[COUNT];
  static size_t sizes[COUNT];
  Random random = {1};
  for (int step = 0; step < 20 * COUNT; step++) {
    uint32_t i = random_below(&random, COUNT);
    if (blocks[i]) {
      assert_true(slabs_own(blocks[i]));
      assert_int_equal(blocks[i][0], i % 251);
      assert_int_equal(blocks[i][sizes[i] - 1], i % 251);
      slabs_free(blocks[i]);
      blocks[i] = NULL;
    } else if (step / (4 * COUNT) % 2 == 0) { // spells of freeing alone leave slabs empty
      slabs_use_arena(random_below(&random, 3));
      sizes[i] = 1 + random_below(&random, step % 2 ? 64 : SLABS_LARGEST);
      blocks[i] = slabs_allocate(sizes[i], 0);
      assert_int_equal((uintptr_t)blocks[i] % 16, 0);
      memset(blocks[i], (int)(i % 251), sizes[i]);
    }
  }
  assert_false(slabs_own(NULL));
  assert_false(slabs_own(&random));
}

TEST(a_arena_keeps_its_blocks_together_and_in_order) {
  char *last = NULL;
  for (int i = 0; i < 500; i++) {
    slabs_use_arena(0);
    assert_non_null(slabs_allocate(64, 0));
    slabs_use_arena(9);
    char *block = slabs_allocate(64, 0);
    assert_true(!last || block == last + 64);
    last = block;
  }
  slabs_free(last - 640);
  slabs_free(last - 64);
  assert_ptr_equal(slabs_allocate(64, 0), last - 640);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_never_overlap_however_they_come_and_go),
      cmocka_unit_test(a_arena_keeps_its_blocks_together_and_in_order),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
