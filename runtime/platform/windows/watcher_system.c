#include "platform/watcher_system.h"

#include "base/memory.h"
#include "wide.h"

bool watches_cover_subfolders(void) {
  return true;
}

// libuv takes a path of over 260 characters only in its \\?\ form.
char *watchable_path(const char *folder) {
  wchar_t *wide = wide_path(folder);
  char *path = narrow_text(wide);
  memory_free(wide);
  return path;
}
