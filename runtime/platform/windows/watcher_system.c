#include "platform/watcher_system.h"

#include "base/memory.h"
#include "platform/windows/handles.h"
#include "wide.h"

bool watches_cover_subfolders(void) {
  return true;
}

bool is_file_locked(const char *path) {
  HANDLE file = open_shared(path, GENERIC_READ, OPEN_EXISTING);
  if (file == INVALID_HANDLE_VALUE) {
    return GetLastError() == ERROR_SHARING_VIOLATION;
  }
  CloseHandle(file);
  return false;
}

// libuv takes a path of over 260 characters only in its \\?\ form.
char *watchable_path(const char *folder) {
  wchar_t *wide = wide_path(folder);
  char *path = narrow_text(wide);
  memory_free(wide);
  return path;
}
