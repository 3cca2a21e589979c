#include "recall/keyframe.h"

#include <string.h>

#include "recall/journal.h"
#include "recall/track.h"

void history_save(const History *history, Snapshot *snapshot) {
  snapshot_write(snapshot, history, sizeof *history);
  size_t slots = history->groups.count > 0 ? history->world->slot_peak : 0;
  snapshot_write(snapshot, history->track_of, slots * sizeof(Track *));
  SNAPSHOT_WRITE_LIST(snapshot, history->free_tracks);
  SNAPSHOT_WRITE_LIST(snapshot, history->unstarted);
  SNAPSHOT_WRITE_LIST(snapshot, history->playing);
  journal_save(&history->journal, snapshot);
  for (size_t i = 0; i < history->groups.count; i++) {
    snapshot_write(snapshot, history->groups.items[i], sizeof(TrackGroup));
  }
  pages_save(&history->pool, snapshot);
}

// For a group that was made after the keyframe. Later keyframes may point into it, so it stays.
static void free_group(History *history, TrackGroup *group) {
  for (size_t i = BUFFER_STRIDE; i-- > 0;) {
    Track *track = &group->tracks[i];
    *track = (Track){.buffer.open = track->buffer.open, .stagger = track->stagger};
    LIST_PUSH(history->free_tracks, track);
  }
}

void history_load(History *history, Snapshot *snapshot) {
  History saved;
  snapshot_read(snapshot, &saved);
  if (history->groups.count > 0) {
    memset((void *)history->track_of, 0, history->world->slot_count * sizeof(Track *));
  }
  snapshot_read(snapshot, (void *)history->track_of);
  SNAPSHOT_READ_LIST(snapshot, history->free_tracks);
  SNAPSHOT_READ_LIST(snapshot, history->unstarted);
  SNAPSHOT_READ_LIST(snapshot, history->playing);
  journal_load(&history->journal, snapshot);
  for (size_t i = 0; i < history->groups.count; i++) {
    if (i < saved.groups.count) {
      snapshot_read(snapshot, history->groups.items[i]);
    } else {
      free_group(history, history->groups.items[i]);
    }
  }
  pages_load(&history->pool, snapshot);
  history->arrivals.count = 0;
  history->now = saved.now;
  history->recorded = saved.recorded;
  history->before_playback = saved.before_playback;
}
