// One playing of a sound: decoded as it goes, looped, and resampled to the mixer's rate.
#pragma once

#include "sound/sound.h"

enum {
  STREAM_BLOCK = 128, // the most frames that one read gives
};

typedef struct Stream Stream;

// Times are in seconds. With a loop_end of 0 it plays once. It takes a reference to the sound.
Stream *stream_create(Sound *sound, int32_t rate, double from, double loop_start, double loop_end);
void stream_destroy(Stream *stream);

// Fills all the frames, with silence after the end. Returns false once nothing more will come.
bool stream_read(Stream *stream, double pitch, Stereo *frames, int32_t count);
