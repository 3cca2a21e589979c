// The sound device, which runs a mixer on a thread of its own. The game never waits for it.
#pragma once

#include "base/error.h"
#include "sound/mixer.h"

typedef struct Audio Audio;

// Returns NULL when the machine has no sound device.
Audio *audio_open(Error *error);
void audio_close(Audio *audio);

// Queues a command, and keeps its sound alive.
void audio_send(Audio *audio, const MixerCommand *command);

// Hands the queue to the mixer. Sounds that are handed over together start on the same sample.
void audio_flush(Audio *audio);
