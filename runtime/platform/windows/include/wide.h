// Between the runtime's UTF-8 and the UTF-16 of Windows. Free each result with memory_free.
#pragma once

#include <stdbool.h>
#include <wchar.h>

#include "base/error.h"

wchar_t *wide_text(const char *text);
char *narrow_text(const wchar_t *text);

// The absolute \\?\ form of a path, which has no limit of 260 characters.
wchar_t *wide_path(const char *path);

// The plain form of such a path: C:/games or //server/share.
char *narrow_path(const wchar_t *path);

// A path in that plain form, however it was written.
char *absolute_path(const char *path);

// Explains what GetLastError says, and returns false.
bool fail_with_last_error(Error *error);
