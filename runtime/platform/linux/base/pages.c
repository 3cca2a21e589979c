#include "base/pages.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const uint64_t luajit_address_limit = UINT64_C(1) << 47;

static void *map_within_limit(uintptr_t hint, size_t bytes) {
  void *start =
      mmap((void *)hint, bytes, PROT_READ | PROT_WRITE, // NOLINT(performance-no-int-to-ptr)
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    return NULL;
  }
  if ((uint64_t)(uintptr_t)start + bytes > luajit_address_limit) {
    munmap(start, bytes);
    return NULL;
  }
  return start;
}

// On ARM64 the kernel's own choice has 48 bits, so lower places are suggested to it.
void *pages_reserve(size_t bytes) {
  const uint64_t step = luajit_address_limit / 16;
  for (uint64_t hint = 0; hint < luajit_address_limit; hint += step) {
    void *start = map_within_limit((uintptr_t)hint, bytes);
    if (start) {
      return start;
    }
  }
  return NULL;
}

void pages_prefer_huge(void *start, size_t bytes) {
  madvise(start, bytes, MADV_HUGEPAGE);
}

typedef struct Range {
  char *start, *end;
} Range;

// Adding nothing, atomically, is a write that cannot lose one of the game's. MADV_POPULATE_WRITE
// would hold a lock that the game needs whenever it maps memory.
static void *touch_pages(void *data) {
  Range *range = data;
  long page_bytes = sysconf(_SC_PAGESIZE);
  for (char *at = range->start; at < range->end; at += page_bytes) {
    __atomic_fetch_add((volatile char *)at, 0, __ATOMIC_RELAXED);
  }
  free(range);
  return NULL;
}

static bool has_second_core(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1;
}

// If this fails, the pages are backed as they are written.
void pages_prepare(void *start, size_t bytes) {
  Range *range = has_second_core() ? malloc(sizeof *range) : NULL;
  if (!range) {
    return;
  }
  *range = (Range){start, (char *)start + bytes};
  pthread_t thread;
  if (pthread_create(&thread, NULL, touch_pages, range) == 0) {
    pthread_detach(thread);
  } else {
    free(range);
  }
}

// The C library maps a large block afresh, and Linux backs a page only once it is touched.
void *pages_allocate(size_t count, size_t item_size) {
  return calloc(count, item_size);
}

void pages_free(void *block) {
  free(block);
}
