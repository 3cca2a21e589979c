// A copy of some C state, for a keyframe: runs of bytes that are read back in the order of writing.
//
// Runs are kept in chunks, and a chunk that is the same as the one at its place in an earlier
// snapshot is shared with it; one that is much the same keeps only the words that differ. So state
// that changes little between snapshots costs little.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

enum {
  SNAPSHOT_CHUNK_BYTES = 2048
};

typedef struct Snapshot Snapshot;

// An empty snapshot. `earlier` may be NULL, and must last until the writing is done.
Snapshot *snapshot_create(const Snapshot *earlier);
void snapshot_destroy(Snapshot *snapshot);

void snapshot_write(Snapshot *snapshot, const void *bytes, size_t size);

// Goes back to the first run.
void snapshot_begin_reading(Snapshot *snapshot);

// The size of the next run.
size_t snapshot_next_size(const Snapshot *snapshot);

// Copies the next run out, and moves on.
void snapshot_read(Snapshot *snapshot, void *bytes);

// The same two for a large run of which little changes. It has a stamp for each chunk, and whoever
// writes in a chunk gives it a stamp that it never had before, from 1. Chunks that have kept their
// stamps are neither compared nor copied. Reading puts the stamps back too.
void snapshot_write_stamped(Snapshot *snapshot, const void *bytes, size_t size,
                            const uint64_t *stamps);
void snapshot_read_stamped(Snapshot *snapshot, void *bytes, uint64_t *stamps);

// What all snapshots together hold.
size_t snapshot_total_bytes(void);

#define SNAPSHOT_WRITE_LIST(snapshot, list)                                                        \
  snapshot_write((snapshot), (list).items, (list).count * sizeof *(list).items)

#define SNAPSHOT_READ_LIST(snapshot, list)                                                         \
  do {                                                                                             \
    (list).count = snapshot_next_size(snapshot) / sizeof *(list).items;                            \
    LIST_RESERVE(list, (list).count);                                                              \
    snapshot_read((snapshot), (list).items);                                                       \
  } while (0)
