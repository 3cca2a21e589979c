#include "recall/pages.h"

#include <string.h>

enum {
  SLAB_PAGES = 4096
};

static Page *page_at(const PagePool *pool, uint32_t number) {
  return &pool->slabs.items[number / SLAB_PAGES][number % SLAB_PAGES];
}

static uint32_t take_page(PagePool *pool) {
  pool->in_use++;
  uint32_t number = pool->first_free;
  if (number) {
    pool->first_free = page_at(pool, number)->newer;
    return number;
  }
  number = ++pool->issued;
  if (number / SLAB_PAGES == pool->slabs.count) {
    LIST_PUSH(pool->slabs, memory_new(SLAB_PAGES, sizeof(Page)));
  }
  return number;
}

static void give_page(PagePool *pool, uint32_t number) {
  pool->in_use--;
  page_at(pool, number)->newer = pool->first_free;
  pool->first_free = number;
}

void pages_free_pool(PagePool *pool) {
  for (size_t i = 0; i < pool->slabs.count; i++) {
    memory_free(pool->slabs.items[i]);
  }
  LIST_FREE(pool->slabs);
  *pool = (PagePool){0};
}

static void add_page(PagePool *pool, PageRun *run) {
  uint32_t number = take_page(pool);
  page_at(pool, number)->older = run->newest;
  if (run->newest) {
    page_at(pool, run->newest)->newer = number;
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
    Page *page = page_at(pool, run->newest);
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
  page_at(pool, run->oldest)->older = 0;
  give_page(pool, number);
}

void pages_save(const PagePool *pool, Snapshot *snapshot) {
  snapshot_write(snapshot, pool, sizeof *pool);
  for (size_t first = 0; pool->issued > 0 && first <= pool->issued; first += SLAB_PAGES) {
    size_t count = pool->issued + 1 - first;
    snapshot_write(snapshot, page_at(pool, (uint32_t)first),
                   (count < SLAB_PAGES ? count : SLAB_PAGES) * sizeof(Page));
  }
}

// Slabs are never given up, so the pool has all that it had then.
void pages_load(PagePool *pool, Snapshot *snapshot) {
  PagePool saved;
  snapshot_read(snapshot, &saved);
  pool->issued = saved.issued;
  pool->first_free = saved.first_free;
  pool->in_use = saved.in_use;
  for (size_t first = 0; pool->issued > 0 && first <= pool->issued; first += SLAB_PAGES) {
    snapshot_read(snapshot, page_at(pool, (uint32_t)first));
  }
}
