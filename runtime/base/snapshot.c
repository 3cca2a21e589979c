#include "base/snapshot.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/chunk_room.h"

enum {
  CHUNK_BYTES = SNAPSHOT_CHUNK_BYTES,
  WORD_BYTES = sizeof(uint64_t),
  GROUP_WORDS = 64, // that one word of the mask stands for
  GROUP_BYTES = GROUP_WORDS * WORD_BYTES,
  GROUPS = CHUNK_BYTES / GROUP_BYTES,
  MASK_BYTES = GROUPS * WORD_BYTES,
  MOST_PATCH_BYTES = CHUNK_BYTES * 2 / 3,
};

// With a base, it is a patch: a bit for each word that differs from the base's, and then those
// words. A base is never a patch, and both stand for CHUNK_BYTES.
typedef struct Chunk {
  struct Chunk *base;
  uint64_t stamp; // one that these bytes have had, or 0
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

static size_t list_bytes; // of all the lists of chunks

Snapshot *snapshot_create(const Snapshot *earlier) {
  Snapshot *snapshot = memory_new(1, sizeof *snapshot);
  snapshot->earlier = earlier;
  return snapshot;
}

static void release_chunk(Chunk *chunk) {
  while (chunk && --chunk->users == 0) {
    Chunk *base = chunk->base;
    chunk_room_give(chunk, sizeof *chunk + chunk->size);
    chunk = base;
  }
}

void snapshot_destroy(Snapshot *snapshot) {
  for (size_t i = 0; i < snapshot->chunks.count; i++) {
    list_bytes -= sizeof(Chunk *);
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
  Chunk *chunk = chunk_room_take(sizeof *chunk + size);
  *chunk = (Chunk){.base = base, .size = (uint32_t)size};
  memcpy(chunk->bytes, bytes, size);
  if (base) {
    base->users++;
  }
  return chunk;
}

// Returns the mask, and moves `words` on. Each word is written, and kept only if it differs: a
// branch on that could not be predicted.
static uint64_t write_differences(const uint8_t *base, const uint8_t *bytes, uint8_t **words) {
  uint64_t mask = 0;
  uint8_t *end = *words;
  for (size_t word = 0; word < GROUP_WORDS; word++) {
    uint64_t before;
    uint64_t now;
    memcpy(&before, base + word * WORD_BYTES, WORD_BYTES);
    memcpy(&now, bytes + word * WORD_BYTES, WORD_BYTES);
    memcpy(end, &now, WORD_BYTES);
    end += (size_t)(now != before) * WORD_BYTES;
    mask |= (uint64_t)(now != before) << word;
  }
  *words = end;
  return mask;
}

// Returns the patch's size.
static size_t write_patch(const uint8_t *base, const uint8_t *bytes, uint8_t *patch) {
  uint8_t *words = patch + MASK_BYTES;
  for (size_t group = 0; group < GROUPS; group++) {
    size_t at = group * GROUP_BYTES;
    bool is_same = memcmp(base + at, bytes + at, GROUP_BYTES) == 0;
    uint64_t mask = is_same ? 0 : write_differences(base + at, bytes + at, &words);
    memcpy(patch + group * WORD_BYTES, &mask, WORD_BYTES);
  }
  return (size_t)(words - patch);
}

static void apply_patch(const uint8_t *patch, uint8_t *bytes) {
  const uint8_t *words = patch + MASK_BYTES;
  for (size_t group = 0; group < GROUPS; group++) {
    uint64_t mask;
    memcpy(&mask, patch + group * WORD_BYTES, WORD_BYTES);
    for (; mask; mask &= mask - 1) {
      size_t word = group * GROUP_WORDS + (size_t)__builtin_ctzll(mask);
      memcpy(bytes + word * WORD_BYTES, words, WORD_BYTES);
      words += WORD_BYTES;
    }
  }
}

static void read_chunk(const Chunk *chunk, uint8_t *bytes) {
  const Chunk *whole = chunk->base ? chunk->base : chunk;
  memcpy(bytes, whole->bytes, whole->size);
  if (chunk->base) {
    apply_patch(chunk->bytes, bytes);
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

void snapshot_write_stamped(Snapshot *snapshot, const void *bytes, size_t size,
                            const uint64_t *stamps) {
  LIST_PUSH(snapshot->runs, (Run){size, snapshot->chunks.count});
  for (size_t offset = 0; offset < size; offset += CHUNK_BYTES) {
    uint64_t stamp = stamps ? stamps[offset / CHUNK_BYTES] : 0;
    Chunk *chunk = earlier_chunk(snapshot, offset);
    if (!chunk || !stamp || chunk->stamp != stamp) {
      size_t part_size = size - offset < CHUNK_BYTES ? size - offset : CHUNK_BYTES;
      chunk = chunk_for((const uint8_t *)bytes + offset, part_size, chunk);
      chunk->stamp = stamp;
    }
    chunk->users++;
    list_bytes += sizeof(Chunk *);
    LIST_PUSH(snapshot->chunks, chunk);
  }
}

void snapshot_write(Snapshot *snapshot, const void *bytes, size_t size) {
  snapshot_write_stamped(snapshot, bytes, size, NULL);
}

void snapshot_begin_reading(Snapshot *snapshot) {
  snapshot->runs_read = 0;
}

size_t snapshot_next_size(const Snapshot *snapshot) {
  return snapshot->runs.items[snapshot->runs_read].size;
}

void snapshot_read_stamped(Snapshot *snapshot, void *bytes, uint64_t *stamps) {
  Run run = snapshot->runs.items[snapshot->runs_read++];
  for (size_t at = 0; at * CHUNK_BYTES < run.size; at++) {
    const Chunk *chunk = snapshot->chunks.items[run.first_chunk + at];
    if (!stamps || !chunk->stamp || stamps[at] != chunk->stamp) {
      read_chunk(chunk, (uint8_t *)bytes + at * CHUNK_BYTES);
    }
    if (stamps) {
      stamps[at] = chunk->stamp;
    }
  }
}

void snapshot_read(Snapshot *snapshot, void *bytes) {
  snapshot_read_stamped(snapshot, bytes, NULL);
}

size_t snapshot_total_bytes(void) {
  return list_bytes + chunk_room_bytes();
}
