#include "base/snapshot.h"

#include <string.h>

#include "unit.h"

enum {
  SIZE = 100000
};

TEST(shares_what_has_not_changed_and_reads_back_either) {
  static char before[SIZE], after[SIZE + 9], read[SIZE + 9];
  memset(before, 1, sizeof before);
  memset(after, 1, sizeof after);
  after[SIZE / 2] = 2;

  Snapshot *first = snapshot_create(NULL);
  snapshot_write(first, NULL, 0);
  snapshot_write(first, before, sizeof before);
  size_t alone = snapshot_total_bytes();
  Snapshot *second = snapshot_create(first);
  snapshot_write(second, "abc", 3);
  snapshot_write(second, after, sizeof after);
  assert_true(snapshot_total_bytes() - alone < SIZE / 10);

  snapshot_read(first, read);
  snapshot_read(first, read);
  assert_memory_equal(before, read, sizeof before);
  snapshot_destroy(first);
  for (int pass = 0; pass < 2; pass++) {
    snapshot_begin_reading(second);
    assert_int_equal(3, snapshot_next_size(second));
    snapshot_read(second, read);
    snapshot_read(second, read);
    assert_memory_equal(after, read, sizeof after);
  }
  snapshot_destroy(second);
  assert_int_equal(0, snapshot_total_bytes());
}

enum {
  VERSIONS = 40
};

// From one version to the next, every nth byte changes: sometimes a few, and sometimes all.
static void make_version(char *bytes, int version) {
  memset(bytes, 0, SIZE);
  for (int earlier = 1; earlier <= version; earlier++) {
    int stride = earlier % 9 == 0 ? 1 : 17 + earlier * 37 % 500;
    for (int at = earlier; at < SIZE && earlier % 4 != 0; at += stride) {
      bytes[at] = (char)earlier;
    }
  }
}

TEST(reads_back_each_of_a_long_line_whichever_others_are_gone) {
  static char expected[SIZE], read[SIZE];
  Snapshot *line[VERSIONS];
  for (int version = 0; version < VERSIONS; version++) {
    make_version(expected, version);
    line[version] = snapshot_create(version > 0 ? line[version - 1] : NULL);
    snapshot_write(line[version], expected, SIZE);
  }
  assert_true(snapshot_total_bytes() < (size_t)VERSIONS * SIZE / 2);
  for (int step = 0; step < VERSIONS; step++) {
    int version = step * 7 % VERSIONS;
    make_version(expected, version);
    snapshot_read(line[version], read);
    assert_memory_equal(expected, read, SIZE);
    snapshot_destroy(line[version]);
  }
  assert_int_equal(0, snapshot_total_bytes());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shares_what_has_not_changed_and_reads_back_either),
      cmocka_unit_test(reads_back_each_of_a_long_line_whichever_others_are_gone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
