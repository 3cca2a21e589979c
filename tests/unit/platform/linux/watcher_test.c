#include "platform/watcher.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>

#include "unit.h"

// This takes the place of the C library's, as on a system with no watches left.
int inotify_add_watch(int fd, const char *name, uint32_t mask) {
  (void)fd;
  (void)name;
  (void)mask;
  errno = ENOSPC;
  return -1;
}

TEST(running_out_of_watches_is_not_called_a_full_disk) {
  Error error;
  Watcher *watcher = watcher_create(&error);
  assert_false(watcher_add_folder(watcher, ".", &error));
  assert_non_null(strstr(error.message, "fs.inotify.max_user_watches"));
  assert_null(strstr(error.message, "space"));
  watcher_destroy(watcher);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(running_out_of_watches_is_not_called_a_full_disk),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
