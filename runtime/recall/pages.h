// Runs of bytes that grow at the new end and are given up at either, kept in small pages from one
// pool. A page that one run gives up serves another, so full histories stop allocating.
//
// Pages are given out in turn, round and round the pool. So those that were written lately lie
// together, and a keyframe shares the rest with the one before.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/snapshot.h"

enum {
  PAGE_BYTES = 240
};

// Says how new a page's newest bytes are, so that it can expire unread.
typedef struct PageLabel {
  int32_t count, clock;
} PageLabel;

typedef struct Page {
  uint32_t older, newer; // page numbers; 0 for none
  PageLabel label;
  uint8_t bytes[PAGE_BYTES];
} Page;

// All zeros is an empty pool.
typedef struct PagePool {
  LIST(struct PageSlab *) slabs;
  LIST(uint8_t) is_taken; // for each page so far, by number
  uint32_t last_taken;
  uint32_t in_use;
  uint64_t last_stamp; // see snapshot_write_stamped
} PagePool;

// All zeros is an empty run.
typedef struct PageRun {
  uint32_t oldest, newest;
  uint32_t used; // bytes of the newest page
} PageRun;

void pages_free_pool(PagePool *pool);

// Appends bytes, labelling every page that they touch. Returns whether it took a page.
bool pages_append(PagePool *pool, PageRun *run, const uint8_t *bytes, size_t size, PageLabel label);

// Copies out the last bytes and shortens `view`, a copy of a run, leaving the run itself whole.
void pages_read_back(const PagePool *pool, PageRun *view, uint8_t *bytes, size_t size);

// Shortens the run to a view of it, or empties it given an empty one.
void pages_truncate(PagePool *pool, PageRun *run, PageRun view);

// These two need a run of more than one page.
PageLabel pages_oldest_label(const PagePool *pool, const PageRun *run);
void pages_drop_oldest(PagePool *pool, PageRun *run);

// For keyframes.
void pages_save(const PagePool *pool, Snapshot *snapshot);
void pages_load(PagePool *pool, Snapshot *snapshot);
