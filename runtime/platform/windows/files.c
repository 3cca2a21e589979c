// Looking at files, and finding the well-known folders. file_changes.c has the rest.
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shlobj.h>

#include "platform/windows/handles.h"
#include "wide.h"

enum {
  LONGEST_PATH = 32768,
  LARGEST_READ = 1 << 26,
};

static FileKind kind_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION information;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &information)) {
    return FILE_OTHER;
  }
  return information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

static DWORD attributes_of(const char *path) {
  wchar_t *name = wide_path(path);
  DWORD attributes = GetFileAttributesW(name);
  memory_free(name);
  return attributes;
}

static bool is_device(const char *path) {
  wchar_t *name = wide_path(path);
  bool has_device_prefix = wcsncmp(name, L"\\\\.\\", 4) == 0;
  memory_free(name);
  return has_device_prefix;
}

// Opening a file is slow, so that is kept for following links.
FileKind files_kind(const char *path) {
  if (is_device(path)) {
    return FILE_OTHER;
  }
  DWORD attributes = attributes_of(path);
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    return FILE_MISSING;
  }
  if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
  }
  HANDLE file = open_shared(path, 0, OPEN_EXISTING);
  if (file == INVALID_HANDLE_VALUE) {
    return FILE_MISSING;
  }
  FileKind kind = kind_of(file);
  CloseHandle(file);
  return kind;
}

bool files_is_read_only(const char *path) {
  DWORD attributes = attributes_of(path);
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

bool files_has_exact_case(const char *path) {
  wchar_t *name = wide_path(path);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileExW(name, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
  memory_free(name);
  if (search == INVALID_HANDLE_VALUE) {
    return true; // a folder that may not be listed cannot say
  }
  FindClose(search);
  char *on_disk = narrow_text(entry.cFileName);
  const char *slash = strrchr(path, '/');
  bool is_exact = strcmp(on_disk, slash ? slash + 1 : path) == 0;
  memory_free(on_disk);
  return is_exact;
}

FileIdentity files_identity(const char *path) {
  BY_HANDLE_FILE_INFORMATION information = {0};
  HANDLE file = open_shared(path, 0, OPEN_EXISTING);
  if (file != INVALID_HANDLE_VALUE) {
    GetFileInformationByHandle(file, &information);
    CloseHandle(file);
  }
  return (FileIdentity){information.dwVolumeSerialNumber,
                        (uint64_t)information.nFileIndexHigh << 32 | information.nFileIndexLow};
}

static bool read_open_file(HANDLE file, size_t limit, Bytes *contents, Error *error) {
  LARGE_INTEGER length;
  if (kind_of(file) != FILE_REGULAR || !GetFileSizeEx(file, &length)) {
    return error_set(error, "it is not a regular file");
  }
  size_t size = (size_t)length.QuadPart;
  if (size > limit) {
    return error_set(error, "it is too large: %.1f MB, and the limit is %.4g MB",
                     (double)size / 1048576, (double)limit / 1048576);
  }
  *contents = (Bytes){memory_new(size + 1, 1), 0};
  for (DWORD got = 1; got > 0 && contents->size < size; contents->size += got) {
    size_t left = size - contents->size;
    DWORD wanted = left < LARGEST_READ ? (DWORD)left : LARGEST_READ;
    if (!ReadFile(file, contents->data + contents->size, wanted, &got, NULL)) {
      fail_with_last_error(error);
      memory_free(contents->data);
      return false;
    }
  }
  return true;
}

bool files_read(const char *path, size_t limit, Bytes *contents, Error *error) {
  HANDLE file = INVALID_HANDLE_VALUE;
  int tries = 0;
  do {
    file = open_shared(path, GENERIC_READ, OPEN_EXISTING);
  } while (file == INVALID_HANDLE_VALUE && wait_for_holder(&tries));
  if (file == INVALID_HANDLE_VALUE) {
    return fail_with_last_error(error);
  }
  bool ok = read_open_file(file, limit, contents, error);
  CloseHandle(file);
  return ok;
}

static int compare_names(const void *first, const void *second) {
  return strcmp(*(char *const *)first, *(char *const *)second);
}

// Takes over the names. They are sorted by their bytes, as on Linux.
static Bytes sorted_list(char **names, size_t count) {
  qsort(names, count, sizeof *names, compare_names);
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    size += strlen(names[i]) + 1;
  }
  Bytes list = {memory_new(size + 1, 1), size};
  char *next = list.data;
  for (size_t i = 0; i < count; i++) {
    next = stpcpy(next, names[i]) + 1;
    memory_free(names[i]);
  }
  return list;
}

static HANDLE search_folder(const char *path, WIN32_FIND_DATAW *entry) {
  char *pattern = files_join(path, "*");
  wchar_t *name = wide_path(pattern);
  HANDLE search = FindFirstFileExW(name, FindExInfoBasic, entry, FindExSearchNameMatch, NULL, 0);
  DWORD reason = GetLastError();
  memory_free(name);
  memory_free(pattern);
  SetLastError(reason);
  return search;
}

bool files_list(const char *path, Bytes *names, Error *error) {
  WIN32_FIND_DATAW entry;
  HANDLE search = search_folder(path, &entry);
  if (search == INVALID_HANDLE_VALUE) {
    return fail_with_last_error(error);
  }
  LIST(char *) found = {0};
  do {
    if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
      LIST_PUSH(found, narrow_text(entry.cFileName));
    }
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  *names = sorted_list(found.items, found.count);
  LIST_FREE(found);
  return true;
}

char *files_real_path(const char *path) {
  HANDLE file = open_shared(path, 0, OPEN_EXISTING);
  if (file == INVALID_HANDLE_VALUE) {
    return NULL;
  }
  wchar_t real[LONGEST_PATH];
  DWORD length = GetFinalPathNameByHandleW(file, real, LONGEST_PATH, VOLUME_NAME_DOS);
  CloseHandle(file);
  if (length > 0 && length < LONGEST_PATH) {
    return narrow_path(real);
  }
  // Some disks, such as those in memory, cannot say. They have no links either.
  return absolute_path(path);
}

char *files_program_path(void) {
  wchar_t path[LONGEST_PATH];
  return GetModuleFileNameW(NULL, path, LONGEST_PATH) > 0 ? narrow_path(path) : NULL;
}

static char *known_folder(const KNOWNFOLDERID *id) {
  wchar_t *wide = NULL;
  char *path = SUCCEEDED(SHGetKnownFolderPath(id, 0, NULL, &wide)) ? narrow_path(wide) : NULL;
  CoTaskMemFree(wide);
  return path;
}

char *files_home_folder(void) {
  return known_folder(&FOLDERID_Profile);
}

char *files_data_folder(void) {
  return known_folder(&FOLDERID_RoamingAppData);
}
