// Reads a WAV, Ogg Vorbis or Ogg Opus file from memory, a little at a time, as stereo floats.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum {
  SOUND_FILE_MAX_BYTES = 128 * 1024 * 1024,
  SOUND_MAX_RATE = 768000,
};

typedef struct Stereo {
  float left, right;
} Stereo;

typedef struct SoundInfo {
  int32_t rate; // frames a second
  int64_t frames;
  double seconds;
  int64_t loop_start, loop_end; // the frames that repeat, without the end; by default, all
  bool is_mono;                 // both sides are the same
  bool is_costly;               // to decode, so that a short sound is worth decoding just once
} SoundInfo;

typedef struct Decoder Decoder;

// What each format provides. Its own struct begins with this one.
struct Decoder {
  SoundInfo info;
  int32_t rate;    // of the frames last read: each part of a chained Ogg file has its own
  bool is_damaged; // something has been skipped
  int32_t (*read)(Decoder *decoder, Stereo *frames, int32_t count); // up to count; 0 at the end
  void (*seek)(Decoder *decoder, int64_t frame);
  void (*close)(Decoder *decoder);
};

// Reads only the headers. The bytes must outlive the decoder. A file that is cut short is refused,
// since a reload may meet one that is half written.
Decoder *decoder_open(const char *bytes, size_t size, Error *error);
