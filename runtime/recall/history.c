// Which objects have a history, and what it all costs.
#include "recall/history.h"

#include "recall/journal.h"
#include "recall/track.h"

History *history_create(World *world) {
  History *history = memory_new(1, sizeof *history);
  history->world = world;
  history->track_of = world_new_column(world, sizeof(Track *));
  return history;
}

void history_destroy(History *history) {
  for (size_t i = 0; i < history->groups.count; i++) {
    memory_free(history->groups.items[i]);
  }
  pages_free_pool(&history->pool);
  LIST_FREE(history->groups);
  LIST_FREE(history->free_tracks);
  LIST_FREE(history->journal.entries);
  LIST_FREE(history->unstarted);
  LIST_FREE(history->playing);
  LIST_FREE(history->arrivals);
  LIST_FREE(history->found);
  LIST_FREE(history->path);
  memory_free(history->track_of);
  memory_free(history);
}

void history_attach(History *history, uint32_t slot, const HistorySettings *settings) {
  Track *track = history->track_of[slot];
  if (!track) {
    track = track_new(history, slot);
    journal_note_attached(history, track);
    LIST_PUSH(history->unstarted, slot);
  } else if (track->buffer.count > 0) {
    // Looser settings must not bring back samples that had expired.
    journal_save_state(history, track);
    track->progress.oldest = track_oldest(history, track);
  }
  track->settings = *settings;
}

void history_detach(History *history, uint32_t slot) {
  Track *track = history->track_of[slot];
  if (!track) {
    return;
  }
  track_unlink(history, track);
  if (!journal_keep_detached(history, track)) {
    track_free(history, track);
  }
}

void history_stats(const History *history, HistoryStats *stats) {
  size_t tracks = history->groups.count * BUFFER_STRIDE - history->free_tracks.count;
  size_t track_bytes = sizeof(TrackGroup) / BUFFER_STRIDE + 2 * sizeof(Track *);
  stats->bytes =
      tracks * track_bytes + history->pool.in_use * sizeof(Page) + journal_bytes(&history->journal);
  stats->samples = 0;
  for (size_t group = 0; group < history->groups.count; group++) {
    for (size_t i = 0; i < BUFFER_STRIDE; i++) {
      const Track *track = &history->groups.items[group]->tracks[i];
      if (track_is_linked(history, track)) {
        stats->samples += (uint64_t)(track->buffer.count - track_oldest(history, track));
      }
    }
  }
}
