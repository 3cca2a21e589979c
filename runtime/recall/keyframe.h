// Copies every history for a keyframe, and puts them back.
#pragma once

#include "base/snapshot.h"
#include "recall/history.h"

void history_save(const History *history, Snapshot *snapshot);

// Takes what history_save wrote for this same History, whose tracks never move.
void history_load(History *history, Snapshot *snapshot);
