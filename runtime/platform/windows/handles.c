#include "platform/windows/handles.h"

#include "base/memory.h"
#include "wide.h"

enum {
  MOST_TRIES = 10, // with longer and longer waits, half a second in all
  WAIT_STEP_MILLISECONDS = 10,
};

HANDLE open_shared(const char *path, DWORD access, DWORD creation) {
  wchar_t *name = wide_path(path);
  HANDLE file = CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  DWORD reason = GetLastError();
  memory_free(name);
  SetLastError(reason);
  return file;
}

bool wait_for_holder(int *tries) {
  DWORD reason = GetLastError();
  bool may_be_held = reason == ERROR_SHARING_VIOLATION || reason == ERROR_LOCK_VIOLATION ||
                     reason == ERROR_ACCESS_DENIED || reason == ERROR_DIR_NOT_EMPTY;
  if (!may_be_held || *tries == MOST_TRIES) {
    return false;
  }
  Sleep(++*tries * WAIT_STEP_MILLISECONDS);
  return true;
}

bool is_process_running(int id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, false, (DWORD)id);
  if (!process) {
    return GetLastError() == ERROR_ACCESS_DENIED; // another user's
  }
  bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return is_running;
}
