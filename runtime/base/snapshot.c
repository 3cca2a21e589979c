#include "base/snapshot.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
  CHUNK_BYTES = 2048,
  WORD_BYTES = sizeof(uint32_t),
  CHUNK_WORDS = CHUNK_BYTES / WORD_BYTES,
  MASK_BYTES = CHUNK_WORDS / 8,
  MOST_PATCH_BYTES = CHUNK_BYTES * 2 / 3,
};

// With a base, it is a patch: a bit for each word that differs from the base's, and then those
// words. A base is never a patch, and both stand for CHUNK_BYTES.
typedef struct Chunk {
  struct Chunk *base;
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

static void release_chunk(Chunk *chunk) {
  while (chunk && --chunk->users == 0) {
    Chunk *base = chunk->base;
    total_bytes -= sizeof *chunk + chunk->size;
    memory_free(chunk);
    chunk = base;
  }
}

void snapshot_destroy(Snapshot *snapshot) {
  for (size_t i = 0; i < snapshot->chunks.count; i++) {
    total_bytes -= sizeof(Chunk *);
    release_chunk(snapshot->chunks.items[i]);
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

static Chunk *new_chunk(Chunk *base, const uint8_t *bytes, size_t size) {
  Chunk *chunk = memory_resize(NULL, 1, sizeof *chunk + size);
  *chunk = (Chunk){.base = base, .size = (uint32_t)size};
  memcpy(chunk->bytes, bytes, size);
  total_bytes += sizeof *chunk + size;
  if (base) {
    base->users++;
  }
  return chunk;
}

// Returns the patch's size. Each word is written, and kept only if it differs: a branch on that
// could not be predicted.
static size_t write_patch(const uint8_t *base, const uint8_t *bytes, uint8_t *patch) {
  size_t size = MASK_BYTES;
  for (size_t group = 0; group < MASK_BYTES; group++) {
    unsigned mask = 0;
    for (size_t bit = 0; bit < 8; bit++) {
      size_t at = (group * 8 + bit) * WORD_BYTES;
      unsigned differs = memcmp(base + at, bytes + at, WORD_BYTES) != 0;
      memcpy(patch + size, bytes + at, WORD_BYTES);
      size += (size_t)differs * WORD_BYTES;
      mask |= differs << bit;
    }
    patch[group] = (uint8_t)mask;
  }
  return size;
}

static void read_chunk(const Chunk *chunk, uint8_t *bytes) {
  const Chunk *whole = chunk->base ? chunk->base : chunk;
  memcpy(bytes, whole->bytes, whole->size);
  size_t from = MASK_BYTES;
  for (size_t word = 0; chunk->base && word < CHUNK_WORDS; word++) {
    if (chunk->bytes[word / 8] >> (word % 8) & 1) {
      memcpy(bytes + word * WORD_BYTES, chunk->bytes + from, WORD_BYTES);
      from += WORD_BYTES;
    }
  }
}

static bool has_bytes(const Chunk *chunk, const uint8_t *bytes, size_t size) {
  return chunk->size == size && memcmp(chunk->bytes, bytes, size) == 0;
}

// A chunk that stands for these bytes, and shares what it can with `earlier`, which may be NULL.
static Chunk *chunk_for(const uint8_t *bytes, size_t size, Chunk *earlier) {
  Chunk *base = earlier && earlier->base ? earlier->base : earlier;
  if (base && has_bytes(base, bytes, size)) {
    return base;
  }
  if (base && base->size == CHUNK_BYTES && size == CHUNK_BYTES) {
    uint8_t patch[MASK_BYTES + CHUNK_BYTES];
    size_t patch_size = write_patch(base->bytes, bytes, patch);
    if (earlier->base && has_bytes(earlier, patch, patch_size)) {
      return earlier;
    }
    if (patch_size <= MOST_PATCH_BYTES) {
      return new_chunk(base, patch, patch_size);
    }
  }
  return new_chunk(NULL, bytes, size);
}

void snapshot_write(Snapshot *snapshot, const void *bytes, size_t size) {
  LIST_PUSH(snapshot->runs, (Run){size, snapshot->chunks.count});
  for (size_t offset = 0; offset < size; offset += CHUNK_BYTES) {
    const uint8_t *part = (const uint8_t *)bytes + offset;
    size_t part_size = size - offset < CHUNK_BYTES ? size - offset : CHUNK_BYTES;
    Chunk *chunk = chunk_for(part, part_size, earlier_chunk(snapshot, offset));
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
    read_chunk(chunk, (uint8_t *)bytes + offset);
  }
}

size_t snapshot_total_bytes(void) {
  return total_bytes;
}
