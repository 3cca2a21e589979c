// Recording: which ticks become samples, and when old ones are forgotten.
#include "recall/journal.h"
#include "recall/track.h"
#include "world/marks.h"

static inline bool stands_at(const World *world, uint32_t slot, const Stance *stance) {
  const Float3 *position = &world->position[slot];
  return position->x == stance->position.x && position->y == stance->position.y &&
         position->z == stance->position.z && world->angle[slot] == stance->angle;
}

bool track_has_moved(const History *history, const Track *track) {
  return !stands_at(history->world, track->slot, &track->seen);
}

// A rewind brings expired samples back into reach, so they are kept for that much longer.
static void forget_expired(History *history, Track *track) {
  SampleBuffer *buffer = &track->buffer;
  int32_t grace = history->journal.reach;
  buffer_forget(buffer, &history->pool, buffer->count - track->settings.max_samples - grace,
                buffer->clock - track->settings.max_ticks - grace);
}

// Samples the object as it stood at the end of the tick.
static inline void take_sample(History *history, Track *track, Stance stance, int32_t tick) {
  Progress *progress = &track->progress;
  if (buffer_is_full(&track->buffer) && buffer_close_block(&track->buffer, &history->pool)) {
    forget_expired(history, track);
  }
  int32_t moving_ticks = progress->unsampled;
  if (moving_ticks > 1) {
    progress->uneven_until = track->buffer.count;
  }
  *buffer_extend(&track->buffer, moving_ticks) = (Sample){
      .position = stance.position,
      .angle = stance.angle,
      .velocity = history->world->velocity[track->slot],
      .spin = history->world->spin[track->slot],
      .moving_ticks = (uint32_t)moving_ticks,
      .resting_ticks = (uint32_t)later_of(0, tick - progress->sampled_at - moving_ticks),
  };
  progress->unsampled = 0;
  progress->sampled_at = tick;
}

static void take_first_sample(History *history, Track *track) {
  track_look(history, track);
  for (int32_t i = 0; i <= track->stagger; i++) {
    track->progress.unsampled = 1;
    track->progress.sampled_at = history->now;
    take_sample(history, track, track->seen, history->now);
  }
  track->progress.oldest = track->stagger;
}

static inline bool is_sample_due(const Track *track) {
  const HistorySettings *settings = &track->settings;
  if (track->progress.unsampled >= settings->max_ticks) {
    return true; // any later, and the newest sample would itself be too old
  }
  if (track->progress.unsampled < settings->interval) {
    return false;
  }
  if (settings->min_distance == 0) {
    return true;
  }
  Float3 from = buffer_recent(&track->buffer, 0)->position;
  double x = (double)track->seen.position.x - from.x;
  double y = (double)track->seen.position.y - from.y;
  double z = (double)track->seen.position.z - from.z;
  return sqrt(x * x + y * y + z * z) >= settings->min_distance;
}

static void sample_last_seen(History *history, Track *track) {
  if (track->progress.unsampled > 0) {
    take_sample(history, track, track->seen, track->progress.moved_at);
  }
}

// Both ends of a jump are sampled, however sparse the rest is.
static void sample_teleport(History *history, Track *track, int32_t tick) {
  sample_last_seen(history, track);
  track_look(history, track);
  track->progress.moved_at = tick;
  track->progress.unsampled = 1;
  sample_last_seen(history, track);
  buffer_recent(&track->buffer, 0)->teleported = true;
}

// Counts the tick as a moving one if the object has moved, and returns whether it has.
static inline bool observe(History *history, Track *track, int32_t tick) {
  const World *world = history->world;
  uint32_t slot = track->slot;
  if (stands_at(world, slot, &track->seen)) {
    track->teleports = world->teleports[slot];
    return false;
  }
  Progress *progress = &track->progress;
  if (progress->moved_at != tick - 1) {
    journal_save_state(history, track);
  }
  if (world->teleports[slot] != track->teleports) {
    sample_teleport(history, track, tick);
    return true;
  }
  Stance stance = {world->position[slot], world->angle[slot]};
  track->seen = stance;
  progress->moved_at = tick;
  progress->unsampled++;
  if (is_sample_due(track)) {
    take_sample(history, track, stance, tick);
  }
  return true;
}

bool track_sample_present(History *history, Track *track) {
  if (track->buffer.count == 0) {
    take_first_sample(history, track);
  }
  bool moved = observe(history, track, history->now + history->before_playback);
  sample_last_seen(history, track);
  track->progress.moved_at = NEVER;
  return moved;
}

void history_take_first_samples(History *history) {
  for (size_t i = 0; i < history->unstarted.count; i++) {
    Track *track = history->track_of[history->unstarted.items[i]];
    if (track && track->buffer.count == 0) {
      take_first_sample(history, track);
    }
  }
  history->unstarted.count = 0;
}

void history_begin_tick(History *history) {
  history_take_first_samples(history);
  history->before_playback = true;
}

static void observe_marked(History *history, uint16_t required_flags) {
  World *world = history->world;
  SlotList marked = world_take_marks(world, MARK_HISTORY);
  for (uint32_t i = 0; i < marked.count; i++) {
    uint32_t slot = marked.slots[i];
    Track *track = history->track_of[slot];
    if (!track || world_has_flag(world, slot, OBJECT_RECALLING)) {
      continue;
    }
    if ((world->flags[slot] & required_flags) == required_flags) {
      observe(history, track, history->now);
    } else {
      world_mark_for(world, slot, MARK_HISTORY); // for when its time runs again
    }
  }
}

void history_record(History *history, uint16_t required_flags) {
  history_take_first_samples(history);
  if (history->groups.count > 0) {
    observe_marked(history, required_flags);
  }
  history->recorded = history->now;
  journal_expire(history);
}

void history_clear(History *history, uint32_t slot) {
  Track *track = history->track_of[slot];
  if (!track || track->buffer.count == 0) {
    return;
  }
  journal_save_state(history, track);
  track_sample_present(history, track);
  track->progress.oldest = track->buffer.count - 1;
  if (history->journal.reach == 0) {
    buffer_forget_blocks(&track->buffer, &history->pool);
  }
}
