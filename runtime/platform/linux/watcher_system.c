#include "platform/watcher_system.h"

#include <string.h>

#include "base/memory.h"

bool watches_cover_subfolders(void) {
  return false;
}

bool is_file_locked(const char *path) {
  (void)path;
  return false;
}

char *watchable_path(const char *folder) {
  return memory_copy(folder, strlen(folder));
}
