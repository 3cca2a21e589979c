#include "unit.h"

#include <stdlib.h>
#include <windows.h>

#include "base/memory.h"

static size_t committed_bytes(const char *start, size_t size) {
  size_t total = 0;
  MEMORY_BASIC_INFORMATION region;
  for (const char *at = start; at < start + size; at += region.RegionSize) {
    VirtualQuery(at, &region, sizeof region);
    total += region.State == MEM_COMMIT ? region.RegionSize : 0;
  }
  return total;
}

TEST(a_sparse_block_is_committed_only_where_it_is_touched) {
  const size_t size = (size_t)3 << 30;
  volatile char *block = memory_new_sparse(size, 1);
  assert_int_equal(committed_bytes((char *)block, size), 0);
  block[size - 1] = 7;
  assert_int_equal(block[size / 2], 0);
  assert_int_equal(block[size - 1], 7);
  assert_int_equal(committed_bytes((char *)block, size), 2 * 65536);

  MEMORY_BASIC_INFORMATION region;
  memory_free((char *)block);
  VirtualQuery((char *)block, &region, sizeof region);
  assert_int_equal(region.State, MEM_FREE);
}

static int compare_last_digits(const void *first, const void *second) {
  return *(const int *)first % 10 - *(const int *)second % 10;
}

TEST(sorting_keeps_equal_items_in_order_as_on_linux) {
  int items[1000];
  for (int i = 0; i < 1000; i++) {
    items[i] = i;
  }
  qsort(items, 1000, sizeof *items, compare_last_digits);
  for (int i = 0; i < 1000; i++) {
    assert_int_equal(items[i], i % 100 * 10 + i / 100);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sparse_block_is_committed_only_where_it_is_touched),
      cmocka_unit_test(sorting_keeps_equal_items_in_order_as_on_linux),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
