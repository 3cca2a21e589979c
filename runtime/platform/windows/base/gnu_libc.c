// Makes MinGW's C library enough like glibc. The linker sends every call of NAME, the libraries'
// too, to __wrap_NAME: see cmake/windows.cmake.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "base/memory.h"
#include "wide.h"

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
  for (size_t at = 0; at + part_size <= size; at++) {
    if (memcmp((const char *)bytes + at, part, part_size) == 0) {
      return (char *)bytes + at;
    }
  }
  return NULL;
}

char *stpcpy(char *to, const char *from) {
  size_t length = strlen(from);
  return (char *)memcpy(to, from, length + 1) + length;
}

void *reallocarray(void *block, size_t count, size_t item_size) {
  size_t bytes = 0;
  return __builtin_mul_overflow(count, item_size, &bytes) ? NULL : realloc(block, bytes);
}

static void (*exit_function)(int status, void *data);
static void *exit_data;

int on_exit(void (*function)(int status, void *data), void *data) {
  exit_function = function;
  exit_data = data;
  return 0;
}

void __real_exit(int status) __attribute__((noreturn));

void __wrap_exit(int status) {
  void (*function)(int, void *) = exit_function;
  exit_function = NULL;
  if (function) {
    function(status, exit_data);
  }
  __real_exit(status);
}

typedef struct Sort {
  size_t item_size;
  int (*compare)(const void *, const void *, void *);
  void *context;
  char *scratch;
} Sort;

static void merge_sort(const Sort *sort, char *items, size_t count) {
  if (count < 2) {
    return;
  }
  char *middle = items + count / 2 * sort->item_size;
  const char *end = items + count * sort->item_size;
  merge_sort(sort, items, count / 2);
  merge_sort(sort, middle, count - count / 2);

  // What is left of the second half when the first runs out is already in its place.
  const char *first = items;
  const char *second = middle;
  char *merged = sort->scratch;
  for (; first < middle; merged += sort->item_size) {
    bool is_first_next = second == end || sort->compare(first, second, sort->context) <= 0;
    const char **next = is_first_next ? &first : &second;
    memcpy(merged, *next, sort->item_size);
    *next += sort->item_size;
  }
  memcpy(items, sort->scratch, (size_t)(merged - sort->scratch));
}

void qsort_r(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *, void *), void *context) {
  Sort sort = {item_size, compare, context, memory_resize(NULL, count, item_size)};
  merge_sort(&sort, items, count);
  memory_free(sort.scratch);
}

typedef int Compare(const void *, const void *);

static int compare_without_context(const void *first, const void *second, void *compare) {
  return (*(Compare **)compare)(first, second);
}

// Windows' own orders equal items differently, which a replay would show.
void __wrap_qsort(void *items, size_t count, size_t item_size, Compare *compare) {
  qsort_r(items, count, item_size, compare_without_context, &compare);
}

// With this, Lua's io.open and FreeType take long paths, whatever the code page.
FILE *__wrap_fopen(const char *path, const char *mode) {
  wchar_t *name = wide_path(path);
  wchar_t *wide_mode = wide_text(mode);
  FILE *file = _wfopen(name, wide_mode);
  int reason = errno;
  memory_free(name);
  memory_free(wide_mode);
  errno = reason;
  return file;
}

// With this, Lua's os.rename replaces a file, as it does on Linux.
int __wrap_rename(const char *from, const char *to) {
  wchar_t *old_name = wide_path(from);
  wchar_t *new_name = wide_path(to);
  bool is_moved = MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING);
  DWORD code = GetLastError();
  memory_free(old_name);
  memory_free(new_name);
  errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
  return is_moved ? 0 : -1;
}

// And os.remove removes an empty folder.
int __wrap_remove(const char *path) {
  wchar_t *name = wide_path(path);
  int status = _wremove(name) == 0 ? 0 : _wrmdir(name);
  int reason = errno;
  memory_free(name);
  errno = reason;
  return status;
}
