// What a world rewind needs in order to put the tracks back.
//
// Steady motion is not journalled: a track that has moved in every tick since its last entry is
// put back by dropping that many moving ticks. Everything else saves the track's state first.
// None of these does anything unless rewinding is allowed and would affect the object.
#pragma once

#include "recall/track.h"

// Call before any change to a track other than one more tick of unbroken motion.
void journal_save_state(History *history, Track *track);

// Call after popping a sample.
void journal_keep_sample(History *history, Track *track, const Sample *sample);

void journal_note_attached(History *history, Track *track);

// Returns whether the journal took the unlinked track, which it then frees in time.
bool journal_keep_detached(History *history, Track *track);

// Lets go of the entries that no rewind can reach any more.
void journal_expire(History *history);

size_t journal_bytes(const Journal *journal);

// For keyframes.
void journal_save(const Journal *journal, Snapshot *snapshot);
void journal_load(Journal *journal, Snapshot *snapshot);
