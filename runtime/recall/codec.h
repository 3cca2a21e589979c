// Lossless packing of a block of samples.
//
// Each 32-bit field of a sample is a lane. A value is predicted by a polynomial through up to four
// of the values after it, and only the difference between its bits and the prediction's is kept,
// in as few bits as the block's largest difference needs. Predicting from later samples means that
// a block needs no starting values, and unpacks in the order that Recall plays it: newest first.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"

// An object's motion at the end of a tick, and the time since the sample before it.
typedef struct Sample {
  Float3 position;
  float angle;
  Float3 velocity;
  float spin;
  uint32_t moving_ticks : 31; // at least 1
  uint32_t teleported : 1;    // it jumped here, so nothing lies between the two
  uint32_t resting_ticks;
} Sample;

enum {
  CODEC_BLOCK = 16,  // samples packed together
  CODEC_CONTEXT = 4, // later samples that predict them
  CODEC_WINDOW = CODEC_BLOCK + CODEC_CONTEXT,
  CODEC_LANES = sizeof(Sample) / sizeof(uint32_t),
  // Room for the worst block, and for the whole words that are read and written at its end.
  CODEC_ROOM = 2 + CODEC_LANES + CODEC_BLOCK * sizeof(Sample) + sizeof(uint64_t),
};

// Both take a window of CODEC_WINDOW samples, oldest first, each `stride` samples after the last,
// and CODEC_ROOM bytes.

// Packs the window's first CODEC_BLOCK samples, and returns the size.
size_t codec_pack(const Sample *window, size_t stride, uint8_t *bytes);

// Fills in the window's first CODEC_BLOCK samples. The rest must be as they were when it was
// packed.
void codec_unpack(const uint8_t *bytes, Sample *window, size_t stride);
