// The pool of tracks, and what can be told from one.
#include "recall/track.h"

static void add_group(History *history) {
  TrackGroup *group = memory_new(1, sizeof *group);
  for (size_t i = BUFFER_STRIDE; i-- > 0;) {
    group->tracks[i].buffer.open = &group->open[0][i];
    group->tracks[i].stagger = (uint8_t)(history->groups.count % CODEC_BLOCK);
    LIST_PUSH(history->free_tracks, &group->tracks[i]);
  }
  LIST_PUSH(history->groups, group);
}

Track *track_new(History *history, uint32_t slot) {
  if (history->free_tracks.count == 0) {
    add_group(history);
  }
  Track *track = history->free_tracks.items[--history->free_tracks.count];
  track->slot = slot;
  track->progress = (Progress){.moved_at = NEVER, .saved_at = NEVER};
  history->track_of[slot] = track;
  return track;
}

void track_free(History *history, Track *track) {
  buffer_forget_blocks(&track->buffer, &history->pool);
  track->buffer = (SampleBuffer){.open = track->buffer.open};
  track->playback = (Playback){0};
  track->slot = 0;
  LIST_PUSH(history->free_tracks, track);
}

void track_unlink(History *history, Track *track) {
  history->track_of[track->slot] = NULL;
  if (world_has_flag(history->world, track->slot, OBJECT_RECALLING)) {
    world_set_flag(history->world, track->slot, OBJECT_RECALLING, false);
  }
}

void track_show_playback(History *history, Track *track) {
  bool recalling = track_is_recalling(track);
  if (world_has_flag(history->world, track->slot, OBJECT_RECALLING) != recalling) {
    world_set_flag(history->world, track->slot, OBJECT_RECALLING, recalling);
  }
  if (recalling && !track->is_listed) {
    track->is_listed = true;
    LIST_PUSH(history->playing, track);
  }
}

void track_look(const History *history, Track *track) {
  const World *world = history->world;
  track->seen = (Stance){world->position[track->slot], world->angle[track->slot]};
  track->teleports = world->teleports[track->slot];
}

// Counts back through samples that are unevenly spaced, no further than `limit`.
static int32_t oldest_within(const History *history, const Track *track, int32_t ticks,
                             int32_t limit) {
  SampleReader reader;
  buffer_start_reading(&track->buffer, &history->pool, &reader);
  int32_t oldest = track->buffer.count - 1;
  for (; oldest > limit; oldest--) {
    ticks -= (int32_t)buffer_read(&reader)->moving_ticks;
    if (ticks < 0) {
      break;
    }
  }
  return oldest;
}

int32_t track_oldest(const History *history, const Track *track) {
  const Progress *progress = &track->progress;
  int32_t oldest = later_of(progress->oldest, track->buffer.kept_from);
  if (track_is_recalling(track)) {
    return oldest;
  }
  int32_t count = track->buffer.count;
  int32_t ticks = later_of(0, track->settings.max_ticks - progress->unsampled);
  oldest = later_of(oldest, later_of(count - track->settings.max_samples, count - 1 - ticks));
  return progress->uneven_until <= oldest ? oldest : oldest_within(history, track, ticks, oldest);
}
