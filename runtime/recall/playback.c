// Recall: moving objects back along their samples, and using those up.
#include "recall/journal.h"
#include "recall/track.h"
#include "world/marks.h"
#include "world/transform.h"

// Speeds that should add up to a whole tick may fall short of it by this much.
static const double SUM_ERROR = 1e-9;

static float blend(float from, float to, double share) {
  return (float)(from + ((double)to - from) * share);
}

static Float3 blend3(Float3 from, Float3 to, double share) {
  return (Float3){blend(from.x, to.x, share), blend(from.y, to.y, share),
                  blend(from.z, to.z, share)};
}

// The rate, a second, of a change over some ticks. One too great for a float counts as a jump.
static float rate(float from, float to, double ticks) {
  float result = (float)(((double)to - from) * WORLD_TICKS_PER_SECOND / ticks);
  return isfinite(result) ? result : 0;
}

static Float3 rate3(Float3 from, Float3 to, double ticks) {
  return (Float3){rate(from.x, to.x, ticks), rate(from.y, to.y, ticks), rate(from.z, to.z, ticks)};
}

static Float3 motion_between(const Sample *older, const Sample *newer) {
  return newer->teleported ? (Float3){0}
                           : rate3(older->position, newer->position, newer->moving_ticks);
}

static bool is_at_oldest(const History *history, const Track *track) {
  return track->buffer.count - 1 <= track_oldest(history, track);
}

// The moment that playback has reached, as a sample that could follow the one before the newest.
static Sample sample_reached(const Track *track) {
  Sample sample = *buffer_recent(&track->buffer, 0);
  if (track->playback.behind == 0 || sample.teleported) {
    return sample;
  }
  const Sample *older = buffer_recent(&track->buffer, 1);
  double share = track->playback.behind / sample.moving_ticks;
  sample.position = blend3(sample.position, older->position, share);
  sample.angle = blend(sample.angle, older->angle, share);
  sample.velocity = blend3(sample.velocity, older->velocity, share);
  sample.spin = blend(sample.spin, older->spin, share);
  sample.moving_ticks -= (uint32_t)track->playback.behind;
  return sample;
}

static Sample use_up_newest(History *history, Track *track) {
  Sample sample = buffer_pop(&track->buffer, &history->pool);
  journal_keep_sample(history, track, &sample);
  return sample;
}

// Goes back one tick's worth. Returns whether that passed a teleport.
static bool step_back(History *history, Track *track) {
  Playback *playback = &track->playback;
  const SampleBuffer *buffer = &track->buffer;
  bool teleported = false;
  playback->behind += playback->speed + playback->skips_one;
  playback->skips_one = false;
  while (!is_at_oldest(history, track) &&
         playback->behind >= buffer_recent(buffer, 0)->moving_ticks - SUM_ERROR) {
    Sample passed = use_up_newest(history, track);
    playback->behind -= passed.moving_ticks;
    playback->undone += (int32_t)(passed.moving_ticks + passed.resting_ticks);
    playback->motion = motion_between(buffer_recent(buffer, 0), &passed);
    teleported |= passed.teleported;
  }
  if (is_at_oldest(history, track) || playback->behind < SUM_ERROR) {
    playback->behind = 0;
  } else {
    playback->motion = motion_between(buffer_recent(buffer, 1), buffer_recent(buffer, 0));
  }
  return teleported;
}

static void play_track(History *history, Track *track) {
  World *world = history->world;
  uint32_t slot = track->slot;
  journal_save_state(history, track);
  bool teleported = step_back(history, track);
  Sample sample = sample_reached(track);
  world->velocity[slot] =
      teleported ? (Float3){0} : rate3(world->position[slot], sample.position, 1);
  world->spin[slot] = teleported ? 0 : rate(world->angle[slot], sample.angle, 1);
  world->position[slot] = sample.position;
  world->angle[slot] = sample.angle;
  world_mark(world, slot);
  if (teleported) {
    world_note_teleport(world, slot);
  }
  if (is_at_oldest(history, track)) {
    LIST_PUSH(history->arrivals, slot);
  }
}

bool history_play(History *history, uint16_t required_flags) {
  history->now += (required_flags & (OBJECT_IGNORES_PAUSE | OBJECT_IGNORES_REWIND)) == 0;
  history->before_playback = false;
  history->arrivals.count = 0;
  size_t kept = 0;
  for (size_t i = 0; i < history->playing.count; i++) {
    Track *track = history->playing.items[i];
    track->is_listed = track_is_recalling(track) && track_is_linked(history, track);
    if (!track->is_listed) {
      continue;
    }
    history->playing.items[kept++] = track;
    if ((history->world->flags[track->slot] & required_flags) == required_flags) {
      play_track(history, track);
    }
  }
  history->playing.count = kept;
  if (history->arrivals.count > 1) {
    world_sort_by_spawn(history->world, history->arrivals.items, (uint32_t)history->arrivals.count);
  }
  return history->arrivals.count > 0;
}

SlotList history_arrivals(const History *history) {
  return (SlotList){history->arrivals.items, (uint32_t)history->arrivals.count};
}

static bool is_past_newest(const History *history, const Track *track) {
  return !track_is_recalling(track) &&
         (track->progress.unsampled > 0 || track_has_moved(history, track));
}

bool history_start_recall(History *history, uint32_t slot, double speed) {
  Track *track = history->track_of[slot];
  if (!track || track->buffer.count == 0) {
    return false;
  }
  if (!track_is_recalling(track) && is_at_oldest(history, track) &&
      !is_past_newest(history, track)) {
    return false;
  }
  journal_save_state(history, track);
  if (!track_is_recalling(track)) {
    track->progress.oldest = track_oldest(history, track);
    bool moved = track_sample_present(history, track);
    track->playback = (Playback){
        .undone = later_of(0, history->now - track->progress.sampled_at),
        .skips_one = moved && history->before_playback,
    };
  }
  track->playback.speed = speed;
  track_show_playback(history, track);
  return true;
}

bool history_stop_recall(History *history, uint32_t slot, bool keep_velocity, RecallEnd *end) {
  Track *track = history->track_of[slot];
  if (!track || !track_is_recalling(track)) {
    return false;
  }
  journal_save_state(history, track);
  Sample sample = sample_reached(track);
  if (track->playback.behind > 0) {
    use_up_newest(history, track);
    buffer_push(&track->buffer, &history->pool, &sample);
  }
  end->seconds = (track->playback.undone + track->playback.behind) / WORLD_TICKS_PER_SECOND;
  end->motion = track->playback.motion;

  World *world = history->world;
  world->velocity[slot] = keep_velocity ? sample.velocity : (Float3){0};
  world->spin[slot] = keep_velocity ? sample.spin : 0;
  world_mark(world, slot);
  track->seen = (Stance){sample.position, sample.angle};
  track->teleports = world->teleports[slot];
  track->progress.sampled_at = history->now;
  track->playback = (Playback){0};
  track_show_playback(history, track);
  return true;
}

static void append_samples(History *history, const Track *track, uint32_t limit) {
  SampleReader reader;
  buffer_start_reading(&track->buffer, &history->pool, &reader);
  int32_t count = track->buffer.count - track_oldest(history, track);
  if (!is_past_newest(history, track)) {
    // The present stands for the newest sample.
    history->path.items[0].teleported = buffer_read(&reader)->teleported;
    count--;
  }
  for (; count > 0 && history->path.count < limit; count--) {
    const Sample *sample = buffer_read(&reader);
    LIST_PUSH(history->path, (PathPoint){sample->position, sample->angle, sample->teleported});
  }
}

const PathPoint *history_path(History *history, uint32_t slot, uint32_t limit, uint32_t *count) {
  const World *world = history->world;
  const Track *track = history->track_of[slot];
  history->path.count = 0;
  LIST_PUSH(history->path, (PathPoint){world->position[slot], world->angle[slot], false});
  if (track && track->buffer.count > 0) {
    append_samples(history, track, limit);
  }
  *count = (uint32_t)history->path.count;
  return history->path.items;
}
