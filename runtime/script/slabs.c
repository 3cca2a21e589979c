#include "script/slabs.h"

#include <stdint.h>

#include "base/pages.h"
#include "platform/clock.h"
#include "script/blind_spot.h"

enum {
  GRAIN = 16,
  SIZES = SLABS_LARGEST / GRAIN + 1,
  SLAB_BYTES = 65536,
  MAX_SLABS = 262144, // 16 GB of addresses, which take memory only where they are used
  WORDS = SLAB_BYTES / GRAIN / 64,
  LOOK_AHEAD = 1024, // bytes
  PLAIN_SLABS = 128, // a small heap is spared the cost of clearing huge pages
  HUGE_PAGE_BYTES = 2 << 20,
};

static const double BURST_SECONDS = 0.04; // in which a heap that grows fast fills a huge page

// Slabs are numbered from 1. These records are kept apart from the blocks, to stay in the cache.
typedef struct Slab {
  uint32_t block_size, free_count, block_count;
  uint32_t first_word; // no word before it has a free block
  uint32_t previous, next;
  uint32_t *list;       // that it is on while it has room
  uint64_t free[WORDS]; // a bit for each block
} Slab;

static struct {
  char *memory;
  Slab *slabs;
  bool is_unavailable;
  uint32_t issued;
  double grown_at; // when the heap reached its last huge page
  uint32_t arena;
  uint32_t empty;                          // a list of slabs that anything may take
  uint32_t with_room[SLABS_ARENAS][SIZES]; // lists; blocks come from the first slab of each
} pool;

void slabs_use_arena(uint32_t arena) {
  pool.arena = arena % SLABS_ARENAS;
}

static bool open_pool(void) {
  pool.slabs = pages_reserve(MAX_SLABS * sizeof(Slab));
  pool.memory = pool.slabs ? pages_reserve((size_t)MAX_SLABS * SLAB_BYTES) : NULL;
  pool.is_unavailable = !pool.memory;
  return !pool.is_unavailable;
}

// Huge pages make a large world quicker to go through, but clearing one can take milliseconds. That
// is lost in a burst of growth, and would be a hitch in a game whose heap only creeps.
static void choose_pages(uint32_t fresh_slab) {
  char *start = pool.memory + (size_t)fresh_slab * SLAB_BYTES;
  size_t gap = -(uintptr_t)start % HUGE_PAGE_BYTES;
  if (gap >= SLAB_BYTES) {
    return;
  }
  double now = clock_now();
  bool has_room = fresh_slab + HUGE_PAGE_BYTES / SLAB_BYTES < MAX_SLABS;
  if (fresh_slab >= PLAIN_SLABS && has_room && now - pool.grown_at < BURST_SECONDS) {
    pages_prefer_huge(start + gap, HUGE_PAGE_BYTES);
  }
  pool.grown_at = now;
}

static void join(uint32_t *list, uint32_t number) {
  pool.slabs[number].previous = 0;
  pool.slabs[number].next = *list;
  pool.slabs[*list].previous = number;
  *list = number;
}

static void leave(uint32_t *list, uint32_t number) {
  const Slab *slab = &pool.slabs[number];
  *(slab->previous ? &pool.slabs[slab->previous].next : list) = slab->next;
  pool.slabs[slab->next].previous = slab->previous;
}

// The number of a slab that is on no list, or 0 if there is none left.
static uint32_t take_slab(void) {
  if (pool.empty) {
    uint32_t number = pool.empty;
    leave(&pool.empty, number);
    return number;
  }
  while (pool.issued + 1 < MAX_SLABS) {
    choose_pages(++pool.issued);
    if (!blind_spot_touches(pool.memory + (size_t)pool.issued * SLAB_BYTES, SLAB_BYTES)) {
      return pool.issued;
    }
  }
  return 0;
}

__attribute__((noinline)) static bool add_slab(uint32_t *list, uint32_t grains) {
  bool is_open = !pool.is_unavailable && (pool.memory || open_pool());
  uint32_t number = is_open ? take_slab() : 0;
  if (!number) {
    return false;
  }
  Slab *slab = &pool.slabs[number];
  uint32_t count = SLAB_BYTES / (grains * GRAIN + (uint32_t)sizeof(uint64_t));
  *slab = (Slab){.block_size = grains * GRAIN, .free_count = count, .block_count = count};
  slab->list = list;
  for (uint32_t first = 0; first < count; first += 64) {
    slab->free[first / 64] =
        count - first >= 64 ? UINT64_MAX : (UINT64_C(1) << (count - first)) - 1;
  }
  join(list, number);
  return true;
}

// The blocks' stamps lie together at the end of their slab, and so leave the blocks packed.
static uint64_t *stamp_at(uint32_t number, size_t index) {
  return (uint64_t *)(void *)(pool.memory + ((size_t)number + 1) * SLAB_BYTES) - 1 - index;
}

void *slabs_allocate(size_t size, uint64_t stamp) {
  uint32_t grains = (uint32_t)(size + GRAIN - 1) / GRAIN;
  uint32_t *list = &pool.with_room[pool.arena][grains];
  if (!*list && !add_slab(list, grains)) {
    return NULL;
  }
  uint32_t number = *list;
  Slab *slab = &pool.slabs[number];
  while (!slab->free[slab->first_word]) {
    slab->first_word++;
  }
  uint64_t *word = &slab->free[slab->first_word];
  size_t index = slab->first_word * 64 + (size_t)__builtin_ctzll(*word);
  *word &= *word - 1;
  if (--slab->free_count == 0) {
    leave(list, number);
  }
  *stamp_at(number, index) = stamp;
  __builtin_prefetch(stamp_at(number, index) - 16);
  char *block = pool.memory + (size_t)number * SLAB_BYTES + index * slab->block_size;
  __builtin_prefetch(block + LOOK_AHEAD);
  return block;
}

bool slabs_own(const void *block) {
  return (uintptr_t)block - (uintptr_t)pool.memory < (uintptr_t)(pool.issued + 1) * SLAB_BYTES &&
         pool.memory;
}

uint64_t *slabs_stamp(const void *inside) {
  size_t offset = (size_t)((const char *)inside - pool.memory);
  uint32_t number = (uint32_t)(offset / SLAB_BYTES);
  return stamp_at(number, (uint32_t)(offset % SLAB_BYTES) / pool.slabs[number].block_size);
}

void slabs_free(void *block) {
  size_t offset = (size_t)((char *)block - pool.memory);
  uint32_t number = (uint32_t)(offset / SLAB_BYTES);
  Slab *slab = &pool.slabs[number];
  uint32_t index = (uint32_t)(offset % SLAB_BYTES) / slab->block_size;
  uint32_t *list = slab->list;
  __builtin_prefetch((char *)block - LOOK_AHEAD); // the collector sweeps from the newest back
  slab->free[index / 64] |= UINT64_C(1) << (index % 64);
  slab->first_word = index / 64 < slab->first_word ? index / 64 : slab->first_word;
  if (++slab->free_count == 1) {
    join(list, number);
  } else if (slab->free_count == slab->block_count && *list != number) {
    leave(list, number);
    join(&pool.empty, number);
  }
}
