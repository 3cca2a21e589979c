// Windows counts all the memory that a process commits against the machine's, touched or not. So
// these ranges are only reserved, and the first touch of each part faults into a handler that
// commits it. A process's addresses all have 47 bits here.
#include "base/pages.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum {
  PART_BYTES = 65536, // also what every range is aligned to
  MAX_RANGES = 4096,
};

typedef struct Range {
  char *start;
  size_t bytes;
} Range;

static struct {
  SRWLOCK lock;
  void *handler;
  Range ranges[MAX_RANGES];
  int count;
} reserved = {.lock = SRWLOCK_INIT};

// The caller holds the lock.
static Range *range_of(uintptr_t address) {
  for (int i = 0; i < reserved.count; i++) {
    if (address - (uintptr_t)reserved.ranges[i].start < reserved.ranges[i].bytes) {
      return &reserved.ranges[i];
    }
  }
  return NULL;
}

static LONG CALLBACK commit_on_touch(EXCEPTION_POINTERS *exception) {
  const EXCEPTION_RECORD *record = exception->ExceptionRecord;
  if (record->ExceptionCode != EXCEPTION_ACCESS_VIOLATION ||
      record->ExceptionInformation[0] == EXCEPTION_EXECUTE_FAULT) {
    return EXCEPTION_CONTINUE_SEARCH;
  }
  uintptr_t address = record->ExceptionInformation[1];
  AcquireSRWLockShared(&reserved.lock);
  bool is_ours = range_of(address) != NULL;
  ReleaseSRWLockShared(&reserved.lock);
  if (!is_ours) {
    return EXCEPTION_CONTINUE_SEARCH;
  }

  DWORD last_error = GetLastError();
  if (!VirtualAlloc((void *)(address - address % PART_BYTES), PART_BYTES, MEM_COMMIT,
                    PAGE_READWRITE)) {
    fputs("retrace: the machine is out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  SetLastError(last_error);
  return EXCEPTION_CONTINUE_EXECUTION;
}

void *pages_reserve(size_t bytes) {
  size_t whole_parts = (bytes + PART_BYTES - 1) / PART_BYTES * PART_BYTES;
  char *start = NULL;
  AcquireSRWLockExclusive(&reserved.lock);
  if (!reserved.handler) {
    reserved.handler = AddVectoredExceptionHandler(true, commit_on_touch);
  }
  if (reserved.handler && reserved.count < MAX_RANGES) {
    start = VirtualAlloc(NULL, whole_parts, MEM_RESERVE, PAGE_READWRITE);
  }
  if (start) {
    reserved.ranges[reserved.count++] = (Range){start, whole_parts};
  }
  ReleaseSRWLockExclusive(&reserved.lock);
  return start;
}

// Large pages need a privilege that a game does not have.
void pages_prefer_huge(void *start, size_t bytes) {
  (void)start;
  (void)bytes;
}

// Windows keeps pages zeroed ahead of need by itself.
void pages_prepare(void *start, size_t bytes) {
  (void)start;
  (void)bytes;
}

void *pages_allocate(size_t count, size_t item_size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, item_size, &bytes)) {
    return NULL;
  }
  void *block = bytes > PART_BYTES ? pages_reserve(bytes) : NULL;
  return block ? block : calloc(count, item_size);
}

static bool release(void *block) {
  AcquireSRWLockExclusive(&reserved.lock);
  Range *range = range_of((uintptr_t)block);
  if (range) {
    *range = reserved.ranges[--reserved.count];
    VirtualFree(block, 0, MEM_RELEASE);
  }
  ReleaseSRWLockExclusive(&reserved.lock);
  return range != NULL;
}

void pages_free(void *block) {
  bool may_be_a_range = block && (uintptr_t)block % PART_BYTES == 0;
  if (!may_be_a_range || !release(block)) {
    free(block);
  }
}
