// What the files of this module share: the History itself, and the track that it keeps for each
// recorded object.
#pragma once

#include "recall/buffer.h"
#include "recall/history.h"

enum {
  NEVER = INT32_MIN / 2
}; // a tick before all others

// Where an object stands. It is at rest while this stays the same.
typedef struct Stance {
  Float3 position;
  float angle;
} Stance;

// How far recording has got. Ticks are those of History.now.
typedef struct Progress {
  int32_t unsampled;    // moving ticks since the newest sample
  int32_t sampled_at;   // the tick of the newest sample
  int32_t moved_at;     // the last moving tick
  int32_t saved_at;     // the last tick for which the journal holds this track's state
  int32_t oldest;       // no Recall goes past this sample, even if the settings would allow it
  int32_t uneven_until; // each sample after this one is one moving tick after the last
} Progress;

// A Recall in progress. Samples are popped as it passes them.
typedef struct Playback {
  double speed;   // 0 with no Recall
  double behind;  // moving ticks before the newest sample: fewer than that sample has
  int32_t undone; // ticks, moving or not, from the newest sample to the start of the Recall
  Float3 motion;
  bool skips_one; // the newest sample is of a tick that had not finished, and is not to be shown
} Playback;

typedef struct Track {
  SampleBuffer buffer;
  Stance seen;        // at the last look, sampled or not
  uint32_t teleports; // the object's count at the last look
  uint32_t slot;      // 0 while the track is free
  HistorySettings settings;
  Progress progress;
  Playback playback;
  uint8_t stagger; // padding before the first sample, so that blocks close on different ticks
  bool is_listed;  // in History.playing
} Track;

typedef struct TrackGroup {
  Track tracks[BUFFER_STRIDE];
  Sample open[CODEC_WINDOW][BUFFER_STRIDE];
} TrackGroup;

// What a rewind has to undo, oldest first (recall/journal.h).
typedef struct Journal {
  LIST(struct JournalEntry) entries;
  size_t expired; // how many at the front are no longer needed
  int32_t reach;  // in ticks
} Journal;

struct History {
  World *world;
  Track **track_of; // by slot
  LIST(TrackGroup *) groups;
  LIST(Track *) free_tracks;
  PagePool pool;
  Journal journal;

  int32_t now;      // counts ordinary ticks, rising when each reaches its playback
  int32_t recorded; // the last tick that has finished
  bool before_playback;

  LIST(uint32_t) unstarted; // slots that may lack a first sample
  LIST(Track *) playing;    // tracks that may be in a Recall
  LIST(uint32_t) arrivals;
  LIST(uint32_t) found;
  LIST(PathPoint) path;
};

// An empty track, linked to the slot.
Track *track_new(History *history, uint32_t slot);

// Frees a track that is linked to no slot.
void track_free(History *history, Track *track);

// Takes the track off its slot, whose object is then not being recalled.
void track_unlink(History *history, Track *track);

// Makes the object's flag and the list of playing tracks agree with the track's playback.
void track_show_playback(History *history, Track *track);

// Takes the object as it now is for the last one seen.
void track_look(const History *history, Track *track);

// Whether the object stands elsewhere than at the last look.
bool track_has_moved(const History *history, const Track *track);

// Makes the newest sample the present, out of turn. Returns whether the object had moved.
bool track_sample_present(History *history, Track *track);

// The number of the oldest sample that the settings let a Recall reach.
int32_t track_oldest(const History *history, const Track *track);

// Whether an object has it now. A free track has none, nor has one that waits in the journal.
static inline bool track_is_linked(const History *history, const Track *track) {
  return history->track_of[track->slot] == track;
}

static inline bool track_is_recalling(const Track *track) {
  return track->playback.speed > 0;
}

static inline int32_t later_of(int32_t a, int32_t b) {
  return a > b ? a : b;
}
