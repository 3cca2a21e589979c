// What the readers of the formats share.
#pragma once

#include "sound/decoder.h"

typedef struct Span {
  const unsigned char *bytes;
  size_t size;
} Span;

bool span_has_text(Span span, size_t at, const char *text);

// A little-endian number, or 0 past the end.
uint64_t span_number(Span span, size_t at, size_t width);

// As much of that part as there is.
Span span_part(Span span, size_t at, size_t size);

// Fills in the error and returns NULL.
Decoder *decoder_cut_short(Error *error);

enum {
  SURROUND_CHANNELS = 8,
};

// Folds one frame down to stereo. It is in WAV's order, with at most SURROUND_CHANNELS.
Stereo stereo_from_channels(const float *samples, int channels);

Decoder *wav_open(Span file, Error *error);
Decoder *ogg_open(Span file, Error *error);
