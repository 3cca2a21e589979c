#include "recall/pages.h"

#include <string.h>

enum {
  SLAB_PAGES = 4096,
  CHUNK_PAGES = SNAPSHOT_CHUNK_BYTES / sizeof(Page),
  SPARE_SHARE = 8, // with fewer than one page in this many free, a new round would scatter them
};

_Static_assert(SNAPSHOT_CHUNK_BYTES % sizeof(Page) == 0, "a page must lie within one chunk");

typedef struct PageSlab {
  Page pages[SLAB_PAGES];
  uint64_t stamps[SLAB_PAGES / CHUNK_PAGES];
} PageSlab;

static const Page *page_at(const PagePool *pool, uint32_t number) {
  return &pool->slabs.items[number / SLAB_PAGES]->pages[number % SLAB_PAGES];
}

static Page *page_to_write(PagePool *pool, uint32_t number) {
  PageSlab *slab = pool->slabs.items[number / SLAB_PAGES];
  slab->stamps[number % SLAB_PAGES / CHUNK_PAGES] = ++pool->last_stamp;
  return &slab->pages[number % SLAB_PAGES];
}

// The first free page from this one on, or 0.
static uint32_t find_free(const PagePool *pool, size_t from) {
  const uint8_t *pages = pool->is_taken.items;
  size_t count = pool->is_taken.count;
  const uint8_t *found = from < count ? memchr(pages + from, false, count - from) : NULL;
  return found ? (uint32_t)(found - pages) : 0;
}

static uint32_t extend_pool(PagePool *pool) {
  if (pool->is_taken.count == 0) {
    LIST_PUSH(pool->is_taken, true); // 0 is no page
  }
  uint32_t number = (uint32_t)pool->is_taken.count;
  LIST_PUSH(pool->is_taken, false);
  if (number / SLAB_PAGES == pool->slabs.count) {
    LIST_PUSH(pool->slabs, memory_new(1, sizeof(PageSlab)));
  }
  return number;
}

static uint32_t take_page(PagePool *pool) {
  uint32_t number = find_free(pool, pool->last_taken + 1);
  if (!number && pool->is_taken.count > pool->in_use + 1 + pool->in_use / SPARE_SHARE) {
    number = find_free(pool, 1);
  }
  pool->last_taken = number ? number : extend_pool(pool);
  pool->is_taken.items[pool->last_taken] = true;
  pool->in_use++;
  return pool->last_taken;
}

static void give_page(PagePool *pool, uint32_t number) {
  pool->is_taken.items[number] = false;
  pool->in_use--;
}

void pages_free_pool(PagePool *pool) {
  for (size_t i = 0; i < pool->slabs.count; i++) {
    memory_free(pool->slabs.items[i]);
  }
  LIST_FREE(pool->slabs);
  LIST_FREE(pool->is_taken);
  *pool = (PagePool){0};
}

static void add_page(PagePool *pool, PageRun *run) {
  uint32_t number = take_page(pool);
  page_to_write(pool, number)->older = run->newest;
  if (run->newest) {
    page_to_write(pool, run->newest)->newer = number;
  } else {
    run->oldest = number;
  }
  run->newest = number;
  run->used = 0;
}

bool pages_append(PagePool *pool, PageRun *run, const uint8_t *bytes, size_t size,
                  PageLabel label) {
  uint32_t newest_before = run->newest;
  while (size > 0) {
    if (!run->newest || run->used == PAGE_BYTES) {
      add_page(pool, run);
    }
    Page *page = page_to_write(pool, run->newest);
    size_t part = size < PAGE_BYTES - run->used ? size : PAGE_BYTES - run->used;
    memcpy(page->bytes + run->used, bytes, part);
    page->label = label;
    run->used += (uint32_t)part;
    bytes += part;
    size -= part;
  }
  return run->newest != newest_before;
}

void pages_read_back(const PagePool *pool, PageRun *view, uint8_t *bytes, size_t size) {
  while (size > 0) {
    const Page *page = page_at(pool, view->newest);
    size_t part = size < view->used ? size : view->used;
    size -= part;
    view->used -= (uint32_t)part;
    memcpy(bytes + size, page->bytes + view->used, part);
    if (view->used == 0) {
      view->newest = page->older;
      view->used = PAGE_BYTES;
    }
  }
}

void pages_truncate(PagePool *pool, PageRun *run, PageRun view) {
  while (run->newest != view.newest) {
    uint32_t number = run->newest;
    run->newest = page_at(pool, number)->older;
    give_page(pool, number);
  }
  *run = view.newest ? view : (PageRun){0};
}

PageLabel pages_oldest_label(const PagePool *pool, const PageRun *run) {
  return page_at(pool, run->oldest)->label;
}

void pages_drop_oldest(PagePool *pool, PageRun *run) {
  uint32_t number = run->oldest;
  run->oldest = page_at(pool, number)->newer;
  page_to_write(pool, run->oldest)->older = 0;
  give_page(pool, number);
}

void pages_save(const PagePool *pool, Snapshot *snapshot) {
  snapshot_write(snapshot, pool, sizeof *pool);
  SNAPSHOT_WRITE_LIST(snapshot, pool->is_taken);
  for (size_t first = 0; first < pool->is_taken.count; first += SLAB_PAGES) {
    size_t count = pool->is_taken.count - first;
    const PageSlab *slab = pool->slabs.items[first / SLAB_PAGES];
    snapshot_write_stamped(snapshot, slab->pages,
                           (count < SLAB_PAGES ? count : SLAB_PAGES) * sizeof(Page), slab->stamps);
  }
}

// Slabs are never given up, so the pool has all that it had then.
void pages_load(PagePool *pool, Snapshot *snapshot) {
  PagePool saved;
  snapshot_read(snapshot, &saved);
  pool->last_taken = saved.last_taken;
  pool->in_use = saved.in_use;
  SNAPSHOT_READ_LIST(snapshot, pool->is_taken);
  for (size_t first = 0; first < pool->is_taken.count; first += SLAB_PAGES) {
    PageSlab *slab = pool->slabs.items[first / SLAB_PAGES];
    snapshot_read_stamped(snapshot, slab->pages, slab->stamps);
  }
}
