#include "wide.h"

#include <string.h>
#include <windows.h>

#include "base/memory.h"

static const wchar_t drive_prefix[] = L"\\\\?\\";
static const wchar_t share_prefix[] = L"\\\\?\\UNC\\";
static const wchar_t device_prefix[] = L"\\\\.\\";

wchar_t *wide_text(const char *text) {
  int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = memory_new((size_t)count + 1, sizeof *wide);
  MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
  return wide;
}

char *narrow_text(const wchar_t *text) {
  int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *narrow = memory_new((size_t)size + 1, 1);
  WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
  return narrow;
}

static bool starts_with(const wchar_t *text, const wchar_t *prefix) {
  return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

static wchar_t *joined(const wchar_t *first, const wchar_t *second) {
  wchar_t *both = memory_new(wcslen(first) + wcslen(second) + 1, sizeof *both);
  return wcscat(wcscpy(both, first), second);
}

static wchar_t *full_path(const char *path) {
  wchar_t *given = wide_text(path);
  DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
  wchar_t *full = memory_new((size_t)count + 1, sizeof *full);
  GetFullPathNameW(given, count + 1, full, NULL);
  memory_free(given);
  return full;
}

wchar_t *wide_path(const char *path) {
  wchar_t *full = full_path(path);
  if (!full[0] || starts_with(full, drive_prefix) || starts_with(full, device_prefix)) {
    return full;
  }
  bool is_on_share = starts_with(full, L"\\\\");
  wchar_t *prefixed = is_on_share ? joined(share_prefix, full + 2) : joined(drive_prefix, full);
  memory_free(full);
  return prefixed;
}

char *narrow_path(const wchar_t *path) {
  wchar_t *bare = NULL;
  if (starts_with(path, share_prefix)) {
    bare = joined(L"//", path + wcslen(share_prefix));
  } else {
    bare = joined(L"", path + (starts_with(path, drive_prefix) ? wcslen(drive_prefix) : 0));
  }
  char *plain = narrow_text(bare);
  memory_free(bare);
  for (char *slash = strchr(plain, '\\'); slash; slash = strchr(slash, '\\')) {
    *slash = '/';
  }
  return plain;
}

char *absolute_path(const char *path) {
  wchar_t *full = wide_path(path);
  char *plain = narrow_path(full);
  memory_free(full);
  return plain;
}

// The common reasons are worded as on Linux, and so in the language of the rest of the message.
static const char *common_reason(DWORD code) {
  switch (code) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
    return "No such file or directory";
  case ERROR_ACCESS_DENIED:
    return "Permission denied";
  case ERROR_ALREADY_EXISTS:
  case ERROR_FILE_EXISTS:
    return "File exists";
  case ERROR_DIRECTORY:
    return "Not a directory";
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
    return "No space left on device";
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION:
    return "another program is holding it open; close it there";
  case ERROR_INVALID_NAME:
    return "Windows allows no such name; leave out < > : \" | ? and *";
  default:
    return NULL;
  }
}

bool fail_with_last_error(Error *error) {
  DWORD code = GetLastError();
  if (common_reason(code)) {
    return error_set(error, "%s", common_reason(code));
  }
  wchar_t wide[256] = L"";
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                     FORMAT_MESSAGE_MAX_WIDTH_MASK,
                 NULL, code, 0, wide, ARRAYSIZE(wide), NULL);
  char *message = narrow_text(wide);
  error_set(error, "%s(Windows error %lu)", message, code);
  memory_free(message);
  return false;
}
