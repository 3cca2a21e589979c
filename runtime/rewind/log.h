// The world's log of changes: a stack of bytes, cut into one frame for each tick.
//
// Subsystems and Lua push what it takes to undo a change onto the open frame, and pop it in the
// opposite order to go back. The oldest frames are dropped to keep within two hard limits.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/snapshot.h"

typedef struct RewindLog RewindLog;

// An empty log that keeps nothing until it is given limits.
RewindLog *rewind_log_create(void);
void rewind_log_destroy(RewindLog *log);

// Makes it as it was when it was created.
void rewind_log_clear(RewindLog *log);

// For keyframes.
void rewind_log_save(const RewindLog *log, Snapshot *snapshot);
void rewind_log_load(RewindLog *log, Snapshot *snapshot);

// Takes effect at once.
void rewind_log_set_limits(RewindLog *log, uint32_t max_frames, size_t max_bytes);

// A frame that is too large by itself is lost, and so is everything before it.
void rewind_log_push(RewindLog *log, const void *bytes, size_t size);
void rewind_log_push_count(RewindLog *log, uint32_t count); // one byte if it is below 128
void rewind_log_push_number(RewindLog *log, double number); // shorter if it is whole or a float

// Each takes back what the matching push put on the open frame.
void rewind_log_pop(RewindLog *log, void *bytes, size_t size);
uint32_t rewind_log_pop_count(RewindLog *log);
double rewind_log_pop_number(RewindLog *log);

// The old values of one field, as their bits, for some objects.
typedef struct RewindColumn {
  uint32_t *slots;
  uint64_t *values;
  uint32_t count;
} RewindColumn;

// Room to gather a column of up to this many values in. It is valid until the next call, or pop.
RewindColumn *rewind_log_column(RewindLog *log, uint32_t capacity);

// Pushes a column (rewind/series.h). `series` is a small number that stands for the field.
void rewind_log_push_column(RewindLog *log, uint32_t series, const RewindColumn *column);
const RewindColumn *rewind_log_pop_column(RewindLog *log, uint32_t series);

// Counts memory elsewhere that the open frame keeps alive against the limit.
void rewind_log_charge(RewindLog *log, size_t bytes);

// Closes the open frame, and opens an empty one.
void rewind_log_commit(RewindLog *log);

// Opens the newest closed frame again, once the open one is empty. False if there is none.
bool rewind_log_reopen(RewindLog *log);

bool rewind_log_is_open_frame_empty(const RewindLog *log);
uint32_t rewind_log_frame_count(const RewindLog *log);

// All that counts against the limit.
size_t rewind_log_bytes(const RewindLog *log);
