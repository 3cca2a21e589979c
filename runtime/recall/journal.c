#include "recall/journal.h"

#include <string.h>

typedef enum EntryKind {
  ENTRY_STATE,
  ENTRY_SAMPLE,
  ENTRY_ATTACHED,
  ENTRY_DETACHED,
} EntryKind;

typedef struct JournalEntry {
  EntryKind kind;
  int32_t tick;
  Track *track;
  uint32_t slot;
  int32_t count; // the buffer's
  bool is_final; // no rewind undoes it
  union {
    Sample sample;
    struct {
      Progress progress;
      Playback playback;
      HistorySettings settings;
    } state;
  };
} JournalEntry;

static bool is_rewound(const History *history, uint32_t slot) {
  return history->journal.reach > 0 && !world_has_flag(history->world, slot, OBJECT_IGNORES_REWIND);
}

// A change between two ticks belongs to the second.
static int32_t tick_in_progress(const History *history) {
  return history->recorded + 1;
}

static JournalEntry *add_entry(History *history, EntryKind kind, Track *track) {
  Journal *journal = &history->journal;
  LIST_PUSH(journal->entries, (JournalEntry){.kind = kind,
                                             .tick = tick_in_progress(history),
                                             .track = track,
                                             .slot = track->slot,
                                             .count = track->buffer.count});
  return &journal->entries.items[journal->entries.count - 1];
}

void journal_save_state(History *history, Track *track) {
  if (!is_rewound(history, track->slot) || track->progress.saved_at == tick_in_progress(history)) {
    return;
  }
  JournalEntry *entry = add_entry(history, ENTRY_STATE, track);
  entry->state.progress = track->progress;
  entry->state.playback = track->playback;
  entry->state.settings = track->settings;
  track->progress.saved_at = entry->tick;
}

void journal_keep_sample(History *history, Track *track, const Sample *sample) {
  if (is_rewound(history, track->slot)) {
    add_entry(history, ENTRY_SAMPLE, track)->sample = *sample;
  }
}

void journal_note_attached(History *history, Track *track) {
  if (is_rewound(history, track->slot)) {
    add_entry(history, ENTRY_ATTACHED, track);
  }
}

bool journal_keep_detached(History *history, Track *track) {
  // Even a timeless object's track waits here, since older entries may point to it.
  if (history->journal.reach > 0) {
    add_entry(history, ENTRY_DETACHED, track)->is_final = !is_rewound(history, track->slot);
  }
  return history->journal.reach > 0;
}

static void expire_until(History *history, int32_t tick) {
  Journal *journal = &history->journal;
  JournalEntry *entries = journal->entries.items;
  while (journal->expired < journal->entries.count && entries[journal->expired].tick <= tick) {
    const JournalEntry *entry = &entries[journal->expired++];
    if (entry->kind == ENTRY_DETACHED) {
      track_free(history, entry->track);
    }
  }
  if (journal->expired > journal->entries.count / 2) {
    journal->entries.count -= journal->expired;
    memmove(entries, entries + journal->expired, journal->entries.count * sizeof *entries);
    journal->expired = 0;
  }
}

void journal_expire(History *history) {
  expire_until(history, history->recorded - history->journal.reach);
}

size_t journal_bytes(const Journal *journal) {
  return (journal->entries.count - journal->expired) * sizeof(JournalEntry);
}

void history_allow_rewind(History *history, int32_t ticks) {
  history->journal.reach = ticks;
  if (ticks == 0) {
    expire_until(history, INT32_MAX);
  }
}

// Settings that were tightened meanwhile may have let go of samples, so one is always left.
static bool can_pop(const Track *track) {
  return track->buffer.count - 1 > track->buffer.kept_from;
}

static void truncate_to(History *history, Track *track, int32_t count) {
  while (track->buffer.count > count && track->buffer.count > track->buffer.kept_from) {
    buffer_pop(&track->buffer, &history->pool);
  }
}

static bool can_undo(const History *history, const JournalEntry *entry) {
  const Track *expected = entry->kind == ENTRY_DETACHED ? NULL : entry->track;
  return !entry->is_final && is_rewound(history, entry->slot) &&
         history->track_of[entry->slot] == expected;
}

static void undo(History *history, const JournalEntry *entry) {
  Track *track = entry->track;
  switch (entry->kind) {
  case ENTRY_STATE:
    truncate_to(history, track, later_of(entry->count, track->buffer.kept_from + 1));
    track->progress = entry->state.progress;
    track->playback = entry->state.playback;
    track->settings = entry->state.settings;
    break;
  case ENTRY_SAMPLE:
    truncate_to(history, track, entry->count);
    buffer_push(&track->buffer, &history->pool, &entry->sample);
    break;
  case ENTRY_ATTACHED:
    track_unlink(history, track);
    track_free(history, track);
    break;
  case ENTRY_DETACHED:
    history->track_of[entry->slot] = track;
    break;
  }
}

// Drops the moving ticks since `now`, which followed one another without a break.
static void undo_steady_motion(History *history, Track *track) {
  Progress *progress = &track->progress;
  if (progress->moved_at <= history->now) {
    return;
  }
  progress->unsampled -= progress->moved_at - history->now;
  progress->moved_at = history->now;
  while (progress->unsampled < 0 && can_pop(track)) {
    Sample sample = buffer_pop(&track->buffer, &history->pool);
    progress->unsampled += (int32_t)sample.moving_ticks;
    progress->sampled_at -= (int32_t)(sample.moving_ticks + sample.resting_ticks);
  }
  progress->unsampled = later_of(0, progress->unsampled);
}

// Undoes the entries after `now`, newest first. Tracks that stay detached go on waiting.
static void undo_entries(History *history) {
  Journal *journal = &history->journal;
  JournalEntry *entries = journal->entries.items;
  size_t first = journal->entries.count;
  size_t kept_from = first;
  for (; first > journal->expired && entries[first - 1].tick > history->now; first--) {
    JournalEntry entry = entries[first - 1];
    if (can_undo(history, &entry)) {
      undo(history, &entry);
    } else if (entry.kind == ENTRY_DETACHED) {
      entry.tick = history->now;
      entry.is_final = true;
      entries[--kept_from] = entry;
    }
  }
  size_t kept = journal->entries.count - kept_from;
  if (kept > 0) {
    memmove(entries + first, entries + kept_from, kept * sizeof *entries);
  }
  journal->entries.count = first + kept;
}

static void settle(History *history, Track *track, int32_t ticks) {
  if (!is_rewound(history, track->slot)) {
    track->progress.sampled_at -= ticks; // its own time has not gone back
    track->progress.moved_at = NEVER;
    return;
  }
  undo_steady_motion(history, track);
  if (track->progress.oldest >= track->buffer.count) {
    track->progress.oldest = later_of(0, track->buffer.count - 1);
  }
  track_look(history, track);
  track_show_playback(history, track);
}

void history_rewind(History *history, int32_t ticks) {
  history->now = history->recorded = history->recorded - ticks;
  undo_entries(history);
  for (size_t group = 0; group < history->groups.count; group++) {
    for (size_t i = 0; i < BUFFER_STRIDE; i++) {
      Track *track = &history->groups.items[group]->tracks[i];
      if (track_is_linked(history, track)) {
        settle(history, track, ticks);
      }
    }
  }
}

void journal_save(const Journal *journal, Snapshot *snapshot) {
  snapshot_write(snapshot, journal, sizeof *journal);
  SNAPSHOT_WRITE_LIST(snapshot, journal->entries);
}

void journal_load(Journal *journal, Snapshot *snapshot) {
  Journal saved;
  snapshot_read(snapshot, &saved);
  journal->expired = saved.expired;
  journal->reach = saved.reach;
  SNAPSHOT_READ_LIST(snapshot, journal->entries);
}
