#include "rewind/log.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "rewind/series.h"

enum {
  FIRST_CAPACITY = 4096
};

typedef enum NumberForm {
  NUMBER_FLOAT,
  NUMBER_DOUBLE,
  NUMBER_WHOLE, // and up: the form is this plus the number
} NumberForm;

typedef struct Frame {
  uint32_t size, charge;
} Frame;

struct RewindLog {
  uint8_t *ring;
  size_t capacity, first, size;
  LIST(Frame) frames; // closed ones; those before `oldest` have been dropped
  size_t oldest;
  Frame open;
  bool open_is_lost;
  size_t charges;
  uint32_t max_frames;
  size_t max_bytes;

  LIST(Series) series;
  // Scratch room for columns.
  RewindColumn column;
  LIST(uint32_t) slots;
  LIST(uint64_t) values;
  LIST(uint8_t) packed;
};

RewindLog *rewind_log_create(void) {
  return memory_new(1, sizeof(RewindLog));
}

void rewind_log_clear(RewindLog *log) {
  for (size_t i = 0; i < log->series.count; i++) {
    LIST_FREE(log->series.items[i].tops);
  }
  LIST_FREE(log->series);
  LIST_FREE(log->slots);
  LIST_FREE(log->values);
  LIST_FREE(log->packed);
  memory_free(log->ring);
  LIST_FREE(log->frames);
  *log = (RewindLog){0};
}

void rewind_log_destroy(RewindLog *log) {
  rewind_log_clear(log);
  memory_free(log);
}

// The ring is written as it lies, so that what has not changed since the last keyframe is shared.
void rewind_log_save(const RewindLog *log, Snapshot *snapshot) {
  size_t end = log->first + log->size;
  snapshot_write(snapshot, log, sizeof *log);
  snapshot_write(snapshot, log->ring, end < log->capacity ? end : log->capacity);
  SNAPSHOT_WRITE_LIST(snapshot, log->frames);
  for (size_t i = 0; i < log->series.count; i++) {
    SNAPSHOT_WRITE_LIST(snapshot, log->series.items[i].tops);
  }
}

static Series *series_numbered(RewindLog *log, size_t number) {
  while (log->series.count <= number) {
    LIST_PUSH(log->series, (Series){0});
  }
  return &log->series.items[number];
}

void rewind_log_load(RewindLog *log, Snapshot *snapshot) {
  RewindLog saved;
  snapshot_read(snapshot, &saved);
  // The ring is used again, since fresh memory is slow to touch.
  uint8_t *ring = NULL;
  if (saved.capacity > 0) {
    ring = memory_resize(log->ring, saved.capacity, 1);
    log->ring = NULL;
  }
  rewind_log_clear(log);
  *log = (RewindLog){
      .ring = ring,
      .capacity = saved.capacity,
      .first = saved.first,
      .size = saved.size,
      .oldest = saved.oldest,
      .open = saved.open,
      .open_is_lost = saved.open_is_lost,
      .charges = saved.charges,
      .max_frames = saved.max_frames,
      .max_bytes = saved.max_bytes,
  };
  snapshot_read(snapshot, log->ring);
  SNAPSHOT_READ_LIST(snapshot, log->frames);
  for (size_t i = 0; i < saved.series.count; i++) {
    Series *series = series_numbered(log, i);
    SNAPSHOT_READ_LIST(snapshot, series->tops);
  }
}

uint32_t rewind_log_frame_count(const RewindLog *log) {
  return (uint32_t)(log->frames.count - log->oldest);
}

size_t rewind_log_bytes(const RewindLog *log) {
  return log->size + log->charges + rewind_log_frame_count(log) * sizeof(Frame);
}

bool rewind_log_is_open_frame_empty(const RewindLog *log) {
  return log->open.size == 0;
}

static void drop(RewindLog *log, Frame frame) {
  log->first = frame.size > 0 ? (log->first + frame.size) % log->capacity : log->first;
  log->size -= frame.size;
  log->charges -= frame.charge;
}

static void drop_oldest(RewindLog *log) {
  drop(log, log->frames.items[log->oldest++]);
  if (log->oldest > log->frames.count / 2) {
    log->frames.count -= log->oldest;
    memmove(log->frames.items, log->frames.items + log->oldest, log->frames.count * sizeof(Frame));
    log->oldest = 0;
  }
}

// Drops frames until this many more bytes fit, and returns whether they do.
static bool make_room(RewindLog *log, size_t bytes) {
  while (rewind_log_bytes(log) + bytes > log->max_bytes && rewind_log_frame_count(log) > 0) {
    drop_oldest(log);
  }
  if (rewind_log_bytes(log) + bytes > log->max_bytes) {
    drop(log, log->open);
    log->open = (Frame){0};
    log->open_is_lost = true;
  }
  return !log->open_is_lost;
}

// Where a run of bytes that starts this far into the log lies: the rest wraps to the ring's start.
static size_t locate(const RewindLog *log, size_t offset, size_t size, size_t *at) {
  *at = log->first + offset;
  *at -= *at >= log->capacity ? log->capacity : 0;
  return size < log->capacity - *at ? size : log->capacity - *at;
}

static void copy_out(const RewindLog *log, size_t offset, uint8_t *bytes, size_t size) {
  size_t at;
  size_t run = locate(log, offset, size, &at);
  if (size > 0) {
    memcpy(bytes, log->ring + at, run);
    memcpy(bytes + run, log->ring, size - run);
  }
}

static void resize(RewindLog *log, size_t wanted) {
  size_t capacity = wanted < log->max_bytes ? wanted : log->max_bytes;
  uint8_t *ring = memory_resize(NULL, capacity, 1);
  copy_out(log, 0, ring, log->size);
  memory_free(log->ring);
  log->ring = ring;
  log->capacity = capacity;
  log->first = 0;
}

static void keep_to_limits(RewindLog *log) {
  while (rewind_log_frame_count(log) > log->max_frames) {
    drop_oldest(log);
  }
  make_room(log, 0);
}

void rewind_log_set_limits(RewindLog *log, uint32_t max_frames, size_t max_bytes) {
  log->max_frames = max_frames;
  log->max_bytes = max_bytes < UINT32_MAX ? max_bytes : UINT32_MAX;
  keep_to_limits(log);
  if (log->capacity > log->max_bytes) {
    resize(log, log->max_bytes);
  }
}

void rewind_log_push(RewindLog *log, const void *bytes, size_t size) {
  if (size == 0 || !make_room(log, size)) {
    return;
  }
  if (log->size + size > log->capacity) {
    resize(log, 2 * (log->size + size) + FIRST_CAPACITY);
  }
  size_t at;
  size_t run = locate(log, log->size, size, &at);
  memcpy(log->ring + at, bytes, run);
  memcpy(log->ring, (const uint8_t *)bytes + run, size - run);
  log->size += size;
  log->open.size += (uint32_t)size;
}

void rewind_log_pop(RewindLog *log, void *bytes, size_t size) {
  log->size -= size;
  log->open.size -= (uint32_t)size;
  copy_out(log, log->size, bytes, size);
}

// Seven bits a byte, highest last. The top bit says that another byte lies below.
void rewind_log_push_count(RewindLog *log, uint32_t count) {
  uint8_t bytes[5] = {count & 0x7f};
  size_t size = 1;
  for (count >>= 7; count > 0; count >>= 7) {
    bytes[size++] = 0x80 | (count & 0x7f);
  }
  rewind_log_push(log, bytes, size);
}

uint32_t rewind_log_pop_count(RewindLog *log) {
  uint32_t count = 0;
  uint8_t byte = 0;
  do {
    rewind_log_pop(log, &byte, 1);
    count = count << 7 | (byte & 0x7f);
  } while (byte & 0x80);
  return count;
}

void rewind_log_push_number(RewindLog *log, double number) {
  float narrow = fabs(number) < 1e38 ? (float)number : 0;
  if (!signbit(number) && number < 0x1p28 && number == floor(number)) {
    rewind_log_push_count(log, NUMBER_WHOLE + (uint32_t)number);
  } else if (narrow == number) {
    rewind_log_push(log, &narrow, sizeof narrow);
    rewind_log_push_count(log, NUMBER_FLOAT);
  } else {
    rewind_log_push(log, &number, sizeof number);
    rewind_log_push_count(log, NUMBER_DOUBLE);
  }
}

double rewind_log_pop_number(RewindLog *log) {
  uint32_t form = rewind_log_pop_count(log);
  if (form == NUMBER_FLOAT) {
    float narrow;
    rewind_log_pop(log, &narrow, sizeof narrow);
    return narrow;
  }
  if (form == NUMBER_DOUBLE) {
    double number;
    rewind_log_pop(log, &number, sizeof number);
    return number;
  }
  return form - NUMBER_WHOLE;
}

RewindColumn *rewind_log_column(RewindLog *log, uint32_t capacity) {
  LIST_RESERVE(log->slots, capacity);
  LIST_RESERVE(log->values, capacity);
  log->column = (RewindColumn){log->slots.items, log->values.items, 0};
  return &log->column;
}

void rewind_log_push_column(RewindLog *log, uint32_t series, const RewindColumn *column) {
  LIST_RESERVE(log->packed, (size_t)column->count * SERIES_MOST_BYTES);
  size_t size = series_pack(series_numbered(log, series), column->slots, column->values,
                            column->count, log->packed.items);
  rewind_log_push(log, log->packed.items, size);
  rewind_log_push_count(log, (uint32_t)size);
  rewind_log_push_count(log, column->count);
}

const RewindColumn *rewind_log_pop_column(RewindLog *log, uint32_t series) {
  uint32_t count = rewind_log_pop_count(log);
  uint32_t size = rewind_log_pop_count(log);
  RewindColumn *column = rewind_log_column(log, count);
  column->count = count;
  LIST_RESERVE(log->packed, size);
  rewind_log_pop(log, log->packed.items, size);
  series_unpack(series_numbered(log, series), log->packed.items, count, column->slots,
                column->values);
  return column;
}

void rewind_log_charge(RewindLog *log, size_t bytes) {
  if (make_room(log, bytes)) {
    log->open.charge += (uint32_t)bytes;
    log->charges += bytes;
  }
}

void rewind_log_commit(RewindLog *log) {
  if (make_room(log, sizeof(Frame))) {
    LIST_PUSH(log->frames, log->open);
  }
  log->open = (Frame){0};
  log->open_is_lost = false;
  keep_to_limits(log);
}

bool rewind_log_reopen(RewindLog *log) {
  log->charges -= log->open.charge;
  log->open = (Frame){0};
  log->open_is_lost = false;
  if (rewind_log_frame_count(log) == 0) {
    return false;
  }
  log->open = log->frames.items[--log->frames.count];
  return true;
}
