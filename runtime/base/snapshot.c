#include "base/snapshot.h"

#include <stdint.h>
#include <string.h>

enum {
  CHUNK_BYTES = 2048
};

typedef struct Chunk {
  uint32_t users, size;
  uint8_t bytes[];
} Chunk;

typedef struct Run {
  size_t size, first_chunk;
} Run;

struct Snapshot {
  const Snapshot *earlier;
  LIST(Run) runs;
  LIST(Chunk *) chunks;
  size_t runs_read;
};

static size_t total_bytes;

Snapshot *snapshot_create(const Snapshot *earlier) {
  Snapshot *snapshot = memory_new(1, sizeof *snapshot);
  snapshot->earlier = earlier;
  return snapshot;
}

void snapshot_destroy(Snapshot *snapshot) {
  for (size_t i = 0; i < snapshot->chunks.count; i++) {
    Chunk *chunk = snapshot->chunks.items[i];
    total_bytes -= sizeof(Chunk *);
    if (--chunk->users == 0) {
      total_bytes -= sizeof *chunk + chunk->size;
      memory_free(chunk);
    }
  }
  LIST_FREE(snapshot->chunks);
  LIST_FREE(snapshot->runs);
  memory_free(snapshot);
}

// The earlier snapshot's chunk at this place in the run that is being written, or NULL.
static Chunk *earlier_chunk(const Snapshot *snapshot, size_t offset) {
  const Snapshot *earlier = snapshot->earlier;
  size_t run = snapshot->runs.count - 1;
  if (!earlier || run >= earlier->runs.count || offset >= earlier->runs.items[run].size) {
    return NULL;
  }
  return earlier->chunks.items[earlier->runs.items[run].first_chunk + offset / CHUNK_BYTES];
}

static Chunk *new_chunk(const uint8_t *bytes, size_t size) {
  Chunk *chunk = memory_resize(NULL, 1, sizeof *chunk + size);
  chunk->users = 0;
  chunk->size = (uint32_t)size;
  memcpy(chunk->bytes, bytes, size);
  total_bytes += sizeof *chunk + size;
  return chunk;
}

void snapshot_write(Snapshot *snapshot, const void *bytes, size_t size) {
  LIST_PUSH(snapshot->runs, (Run){size, snapshot->chunks.count});
  for (size_t offset = 0; offset < size; offset += CHUNK_BYTES) {
    const uint8_t *part = (const uint8_t *)bytes + offset;
    size_t part_size = size - offset < CHUNK_BYTES ? size - offset : CHUNK_BYTES;
    Chunk *chunk = earlier_chunk(snapshot, offset);
    if (!chunk || chunk->size != part_size || memcmp(chunk->bytes, part, part_size) != 0) {
      chunk = new_chunk(part, part_size);
    }
    chunk->users++;
    total_bytes += sizeof(Chunk *);
    LIST_PUSH(snapshot->chunks, chunk);
  }
}

void snapshot_begin_reading(Snapshot *snapshot) {
  snapshot->runs_read = 0;
}

size_t snapshot_next_size(const Snapshot *snapshot) {
  return snapshot->runs.items[snapshot->runs_read].size;
}

void snapshot_read(Snapshot *snapshot, void *bytes) {
  Run run = snapshot->runs.items[snapshot->runs_read++];
  for (size_t offset = 0; offset < run.size; offset += CHUNK_BYTES) {
    const Chunk *chunk = snapshot->chunks.items[run.first_chunk + offset / CHUNK_BYTES];
    memcpy((uint8_t *)bytes + offset, chunk->bytes, chunk->size);
  }
}

size_t snapshot_total_bytes(void) {
  return total_bytes;
}
