// Writing, moving and deleting files.
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/process.h"
#include "platform/windows/handles.h"
#include "wide.h"

// How temporary names start. A process id follows.
#define DRAFT_PREFIX ".retrace-"
#define FOLDER_PREFIX "retrace-run-"

enum {
  LARGEST_WRITE = 1 << 26,
  TEMPORARY_NAME_SIZE = 64,
};

static char *folder_of(const char *full) {
  const char *slash = strrchr(full, '/');
  return memory_copy(full, slash ? (size_t)(slash - full) : 0);
}

// After a colon Windows would write a hidden stream of another file, and report no error.
static bool check_name(const char *full, Error *error) {
  if (strlen(full) > 2 && strchr(full + 2, ':')) {
    SetLastError(ERROR_INVALID_NAME);
    return fail_with_last_error(error);
  }
  return true;
}

// Deletes the temporary files or folders of processes that were killed.
static void remove_leftovers(const char *folder, const char *prefix) {
  char *pattern = files_join(folder, prefix);
  wchar_t *wide = wide_path(pattern);
  wide = wcscat(memory_resize(wide, wcslen(wide) + 2, sizeof *wide), L"*");
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(wide, &entry);
  for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;
       has_entry = FindNextFileW(search, &entry)) {
    char *name = narrow_text(entry.cFileName);
    int id = strlen(name) > strlen(prefix) ? atoi(name + strlen(prefix)) : 0;
    if (id > 0 && !is_process_running(id)) {
      char *path = files_join(folder, name);
      Error ignored; // it is tried again next time
      files_remove_tree(path, &ignored);
      memory_free(path);
    }
    memory_free(name);
  }
  FindClose(search);
  memory_free(wide);
  memory_free(pattern);
}

static bool write_all(HANDLE file, const char *bytes, size_t size) {
  for (DWORD written = 0; size > 0; bytes += written, size -= written) {
    if (!WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &written,
                   NULL)) {
      return false;
    }
  }
  return true;
}

static bool write_directly(const char *path, DWORD creation, Bytes bytes, Error *error) {
  HANDLE file = open_shared(path, GENERIC_WRITE, creation);
  if (file == INVALID_HANDLE_VALUE) {
    return fail_with_last_error(error);
  }
  bool ok = (write_all(file, bytes.data, bytes.size) &&
             (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file))) ||
            fail_with_last_error(error);
  CloseHandle(file);
  return ok;
}

// Windows will not replace a file that anyone has open, and says only that access is denied.
static bool is_held_open(const wchar_t *name) {
  HANDLE file = CreateFileW(name, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) {
    return GetLastError() == ERROR_SHARING_VIOLATION;
  }
  CloseHandle(file);
  return false;
}

bool files_rename(const char *from, const char *to, Error *error) {
  wchar_t *old_name = wide_path(from);
  wchar_t *new_name = wide_path(to);
  bool is_moved = false;
  int tries = 0;
  do {
    is_moved = MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
  } while (!is_moved && wait_for_holder(&tries));
  if (!is_moved) {
    DWORD reason = GetLastError();
    SetLastError(is_held_open(new_name) ? ERROR_SHARING_VIOLATION : reason);
    fail_with_last_error(error);
  }
  memory_free(old_name);
  memory_free(new_name);
  return is_moved;
}

static bool replace_file(const char *path, Bytes bytes, Error *error) {
  char *folder = folder_of(path);
  remove_leftovers(folder, DRAFT_PREFIX);
  char name[TEMPORARY_NAME_SIZE];
  snprintf(name, sizeof name, DRAFT_PREFIX "%d.tmp", process_id());
  char *draft = files_join(folder, name);
  bool ok = write_directly(draft, CREATE_ALWAYS, bytes, error) && files_rename(draft, path, error);
  if (!ok) {
    Error ignored;
    files_remove_tree(draft, &ignored);
  }
  memory_free(draft);
  memory_free(folder);
  return ok;
}

// NUL is asked for on purpose. But to Windows nul.json is that device too, and would keep nothing.
static bool is_device_by_accident(const char *path) {
  char *full = absolute_path(path);
  bool is_device = strncmp(full, "//./", 4) == 0 && !strchr(full + 4, '/');
  memory_free(full);
  const char *dot = strrchr(path, '.');
  return is_device && dot && !strpbrk(dot, "/\\");
}

bool files_write(const char *path, const char *bytes, size_t size, Error *error) {
  Bytes contents = {(char *)bytes, size};
  if (is_device_by_accident(path)) {
    return error_set(error, "Windows keeps that name for a device; choose another");
  }
  FileKind kind = files_kind(path);
  if (kind == FILE_OTHER) {
    return write_directly(path, OPEN_EXISTING, contents, error);
  }
  if (kind == FILE_FOLDER) {
    return error_set(error, "Is a directory");
  }
  char *real = files_real_path(path);
  char *target = real ? real : absolute_path(path);
  bool ok = check_name(target, error) && replace_file(target, contents, error);
  memory_free(target);
  return ok;
}

bool files_make_executable(const char *path, Error *error) {
  (void)path;
  (void)error;
  return true;
}

static bool make_folder(const char *path, Error *error) {
  wchar_t *name = wide_path(path);
  bool ok = CreateDirectoryW(name, NULL) || fail_with_last_error(error);
  memory_free(name);
  return ok;
}

static bool make_folders_to(const char *full, Error *error) {
  if (files_kind(full) == FILE_FOLDER) {
    return true;
  }
  // A drive or a share that is missing cannot be made, and is the reason to give.
  char *parent = folder_of(full);
  bool has_parent = strlen(parent) > 2;
  bool ok = !has_parent || make_folders_to(parent, error);
  memory_free(parent);
  // Another process may make it meanwhile.
  return ok && (make_folder(full, error) || files_kind(full) == FILE_FOLDER);
}

bool files_make_folders(const char *path, Error *error) {
  char *full = absolute_path(path);
  bool ok = check_name(full, error) && make_folders_to(full, error);
  memory_free(full);
  return ok;
}

static bool remove_contents(const char *folder, Error *error) {
  Bytes names;
  if (!files_list(folder, &names, error)) {
    return false;
  }
  bool ok = true;
  for (char *name = names.data; ok && name < names.data + names.size; name += strlen(name) + 1) {
    char *path = files_join(folder, name);
    ok = files_remove_tree(path, error);
    memory_free(path);
  }
  memory_free(names.data);
  return ok;
}

static bool remove_entry(const wchar_t *name, DWORD attributes, Error *error) {
  if (attributes & FILE_ATTRIBUTE_READONLY) {
    SetFileAttributesW(name, attributes & ~FILE_ATTRIBUTE_READONLY);
  }
  int tries = 0;
  do {
    if (attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(name) : DeleteFileW(name)) {
      return true;
    }
  } while (wait_for_holder(&tries));
  return fail_with_last_error(error);
}

bool files_remove_tree(const char *path, Error *error) {
  wchar_t *name = wide_path(path);
  DWORD attributes = GetFileAttributesW(name);
  bool ok = true;
  if (attributes != INVALID_FILE_ATTRIBUTES) {
    bool has_contents =
        (attributes & FILE_ATTRIBUTE_DIRECTORY) && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    ok = (!has_contents || remove_contents(path, error)) && remove_entry(name, attributes, error);
  }
  memory_free(name);
  return ok;
}

char *files_temporary_root(void) {
  wchar_t wide[MAX_PATH + 2] = L".";
  GetTempPathW(ARRAYSIZE(wide), wide);
  char *given = narrow_path(wide);
  // The variable may have short names, such as MYNAME~1, which no other path here has.
  char *real = files_real_path(given);
  if (!real) {
    return given;
  }
  memory_free(given);
  return real;
}

// The user's temporary folder is private already.
char *files_make_temporary_folder(Error *error) {
  char *root = files_temporary_root();
  remove_leftovers(root, FOLDER_PREFIX);
  char *path = NULL;
  for (int number = 1; !path || files_kind(path) != FILE_MISSING; number++) {
    char name[TEMPORARY_NAME_SIZE];
    snprintf(name, sizeof name, FOLDER_PREFIX "%d-%d", process_id(), number);
    memory_free(path);
    path = files_join(root, name);
  }
  memory_free(root);
  if (!make_folder(path, error)) {
    memory_free(path);
    return NULL;
  }
  return path;
}
