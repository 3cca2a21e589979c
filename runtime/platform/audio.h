// The sound device: effects, which are decoded whole and overlap, and one piece of music, which is
// decoded as it plays. Volumes run from 0 to 1. Only one Audio can be open at a time.
//
// Nothing here tells what is playing, so the simulation cannot come to depend on the device.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

enum {
  AUDIO_VOICES = 32, // effects at once; one more takes the place of the oldest
  AUDIO_SAMPLES_A_SECOND = 44100,
};

typedef struct Audio Audio;
typedef struct Sound Sound;

typedef struct SoundOptions {
  double volume;
  double pitch; // a factor on the speed, from 1/4 to 4
  double pan;   // -1 is left, and 1 is right
  bool loop;
} SoundOptions;

// Returns NULL when the machine has no sound device.
Audio *audio_open(Error *error);

// Stops everything, and frees every Sound that is still loaded.
void audio_close(Audio *audio);

// Decodes a file that has passed sound_file_check.
Sound *audio_load(Audio *audio, const char *bytes, size_t size, Error *error);
void audio_unload(Audio *audio, Sound *sound);

// Unloads a sound, and starts the replacement wherever it was looping.
void audio_replace(Audio *audio, Sound *sound, const Sound *replacement);

void audio_play(Audio *audio, const Sound *sound, const SoundOptions *options);

// Stops the sound wherever it plays, or every effect if it is NULL.
void audio_stop(Audio *audio, const Sound *sound);
void audio_stop_loops(Audio *audio);

// Replaces the music, keeping a copy of the bytes. If they cannot be decoded, the old plays on.
bool audio_play_music(Audio *audio, const char *bytes, size_t size, bool loop, double fade_seconds,
                      Error *error);
void audio_stop_music(Audio *audio, double fade_seconds);

// Scales all effects, and the music, at once.
void audio_set_volumes(Audio *audio, double effects, double music);
