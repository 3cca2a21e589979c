// The motion that objects have recorded, and Recall, which plays it backwards.
//
// A tick in which an object's position or angle changed is a moving tick. Only those are recorded,
// and every length of time here counts only those. Transforms are relative to the parent.
//
// Each tick calls, in order: history_begin_tick before any script, history_play just before
// physics, history_stop_recall after physics for each of history_arrivals, and history_record
// last. `required_flags` are those that an object needs in order to run in the tick. Time stands
// still for the rest when they include OBJECT_IGNORES_PAUSE or OBJECT_IGNORES_REWIND.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"
#include "world/world.h"

enum {
  HISTORY_MAX_TICKS = 3600 * WORLD_TICKS_PER_SECOND
};

typedef struct History History;

typedef struct HistorySettings {
  int32_t max_ticks;   // how far back it reaches, from 0 to HISTORY_MAX_TICKS
  int32_t max_samples; // from 1 to HISTORY_MAX_TICKS + 1
  int32_t interval;    // the fewest ticks between samples, from 1
  float min_distance;  // the least distance between samples
} HistorySettings;

typedef struct PathPoint {
  Float3 position;
  float angle;
  bool teleported; // it jumped here from the next point of the path
} PathPoint;

// The moment that a Recall ended on.
typedef struct RecallEnd {
  double seconds; // how long before the Recall began, time at rest included
  Float3 motion;  // how the object was moving on from there, in pixels a second
} RecallEnd;

typedef struct HistoryStats {
  uint64_t samples; // that a Recall could reach
  uint64_t bytes;   // in use, with every overhead
} HistoryStats;

History *history_create(World *world);
void history_destroy(History *history);

// Starts recording an object, or changes how it is recorded, keeping its samples.
void history_attach(History *history, uint32_t slot, const HistorySettings *settings);

// Stops recording it, and any Recall. Call this before its slot is released.
void history_detach(History *history, uint32_t slot);

// Gives newly attached objects their first sample. history_begin_tick does this too.
void history_take_first_samples(History *history);

void history_begin_tick(History *history);
void history_record(History *history, uint16_t required_flags);

// Leaves the present as the only sample. The object is not being recalled.
void history_clear(History *history, uint32_t slot);

// Starts a Recall at `speed` (above 0) ticks a tick, or changes the speed of one in progress.
// Returns false, changing nothing, with no earlier sample.
bool history_start_recall(History *history, uint32_t slot, double speed);

// Moves every recalled object, and gives it the velocity and spin of that move. Returns whether
// there are any arrivals.
bool history_play(History *history, uint16_t required_flags);

// The objects that history_play took to their oldest sample, in spawn order.
SlotList history_arrivals(const History *history);

// Ends a Recall, at rest or with the velocity of that moment. Returns false if there is none.
bool history_stop_recall(History *history, uint32_t slot, bool keep_velocity, RecallEnd *end);

// The way that a Recall would take, from the present back, cut to `limit` points (at least 1).
// Valid until the next call.
const PathPoint *history_path(History *history, uint32_t slot, uint32_t limit, uint32_t *count);

// The objects in play that have a history, in spawn order. Valid until the next call of either.
SlotList history_objects(History *history);

// The shown one whose shape is nearest to the point, the topmost of equals. 0 if none is in reach.
// The object in the slot `except` does not count.
uint32_t history_nearest(History *history, double x, double y, double reach, uint32_t except);

void history_stats(const History *history, HistoryStats *stats);

// Keeps what is needed to undo this many ticks from now on. With 0, nothing is kept.
void history_allow_rewind(History *history, int32_t ticks);

// Puts every history and Recall back as it was, but for objects that ignore rewind. Call this once
// the store has been put back.
void history_rewind(History *history, int32_t ticks);
