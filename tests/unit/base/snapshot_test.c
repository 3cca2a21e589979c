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

enum {
  CHUNKS = SIZE / SNAPSHOT_CHUNK_BYTES + 1
};

TEST(goes_by_stamps_from_any_version_to_any_other) {
  static char now[SIZE], expected[VERSIONS][SIZE];
  uint64_t stamps[CHUNKS] = {0};
  uint64_t last_stamp = 0;
  Snapshot *line[VERSIONS];
  for (int version = 0; version < VERSIONS; version++) {
    if (version % 3 == 2) {
      int past = version * 5 / 7;
      snapshot_begin_reading(line[past]);
      snapshot_read_stamped(line[past], now, stamps);
      assert_memory_equal(expected[past], now, SIZE);
    }
    for (int at = version * 1999 % 7000; at < SIZE; at += 7000) {
      now[at] = (char)(version % 2);
      stamps[at / SNAPSHOT_CHUNK_BYTES] = ++last_stamp;
    }
    memcpy(expected[version], now, SIZE);
    line[version] = snapshot_create(version > 0 ? line[version - 1] : NULL);
    snapshot_write_stamped(line[version], now, SIZE, stamps);
  }
  for (int step = 0; step < VERSIONS; step++) {
    int version = step * 7 % VERSIONS;
    snapshot_begin_reading(line[version]);
    snapshot_read_stamped(line[version], now, stamps);
    assert_memory_equal(expected[version], now, SIZE);
    snapshot_destroy(line[version]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shares_what_has_not_changed_and_reads_back_either),
      cmocka_unit_test(reads_back_each_of_a_long_line_whichever_others_are_gone),
      cmocka_unit_test(goes_by_stamps_from_any_version_to_any_other),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
