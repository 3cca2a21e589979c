#include "sound/adpcm.h"

enum {
  IMA_HEADER = 4, // bytes for each channel, as are the next two
  IMA_GROUP = 4,
  MICROSOFT_HEADER = 7,
  IMA_LAST_STEP = 88,
};

static const int16_t IMA_STEPS[IMA_LAST_STEP + 1] = {
    7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
    25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
    88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
    307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
    1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
    3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
static const int16_t IMA_STEP_CHANGES[8] = {-1, -1, -1, -1, 2, 4, 6, 8};
static const int16_t MICROSOFT_ADAPTATION[16] = {230, 230, 230, 230, 307, 409, 512, 614,
                                                 768, 614, 512, 409, 307, 230, 230, 230};

static int32_t clamp(int64_t value, int32_t low, int32_t high) {
  if (value < low) {
    return low;
  }
  return value > high ? high : (int32_t)value;
}

static int16_t signed_at(Span span, size_t at) {
  return (int16_t)span_number(span, at, 2);
}

int32_t adpcm_ima_frames(size_t size, int channels) {
  int32_t groups = (int32_t)size / (IMA_GROUP * channels);
  return groups == 0 ? 0 : 1 + (groups - 1) * 2 * IMA_GROUP;
}

int32_t adpcm_microsoft_frames(size_t size, int channels) {
  int32_t data = (int32_t)size - MICROSOFT_HEADER * channels;
  return data < 0 ? 0 : 2 + data * 2 / channels;
}

static int32_t ima_difference(int32_t step, int code) {
  int32_t size = step >> 3;
  size += code & 4 ? step : 0;
  size += code & 2 ? step >> 1 : 0;
  size += code & 1 ? step >> 2 : 0;
  return code & 8 ? -size : size;
}

void adpcm_ima_decode(Span block, int channels, int16_t *samples) {
  size_t frames = (size_t)adpcm_ima_frames(block.size, channels);
  size_t stride = (size_t)channels;
  for (size_t channel = 0; channel < stride && frames > 0; channel++) {
    int32_t level = signed_at(block, channel * IMA_HEADER);
    int32_t step = clamp(block.bytes[channel * IMA_HEADER + 2], 0, IMA_LAST_STEP);
    samples[channel] = (int16_t)level;
    for (size_t nth = 0; nth + 1 < frames; nth++) {
      size_t group = (1 + nth / 8) * stride + channel;
      int code = (block.bytes[group * IMA_GROUP + nth % 8 / 2] >> (nth % 2 * 4)) & 15;
      level = clamp(level + ima_difference(IMA_STEPS[step], code), INT16_MIN, INT16_MAX);
      step = clamp(step + IMA_STEP_CHANGES[code & 7], 0, IMA_LAST_STEP);
      samples[(nth + 1) * stride + channel] = (int16_t)level;
    }
  }
}

void adpcm_microsoft_decode(Span block, int channels, Span coefficients, int16_t *samples) {
  size_t frames = (size_t)adpcm_microsoft_frames(block.size, channels);
  size_t stride = (size_t)channels;
  for (size_t channel = 0; channel < stride && frames > 0; channel++) {
    size_t pair = (size_t)block.bytes[channel] * 4;
    int64_t last_weight = signed_at(coefficients, pair);
    int64_t older_weight = signed_at(coefficients, pair + 2);
    int64_t delta = (int64_t)span_number(block, stride + 2 * channel, 2);
    samples[stride + channel] = signed_at(block, 3 * stride + 2 * channel);
    samples[channel] = signed_at(block, 5 * stride + 2 * channel);
    for (size_t at = 2 * stride + channel; at < frames * stride; at += stride) {
      size_t nth = at - 2 * stride;
      int code = (block.bytes[MICROSOFT_HEADER * stride + nth / 2] >> (nth % 2 ? 0 : 4)) & 15;
      int64_t guess = samples[at - stride] * last_weight + samples[at - 2 * stride] * older_weight;
      int64_t level = guess / 256 + delta * (code < 8 ? code : code - 16);
      samples[at] = (int16_t)clamp(level, INT16_MIN, INT16_MAX);
      delta = clamp(delta * MICROSOFT_ADAPTATION[code] / 256, 16, UINT16_MAX);
    }
  }
}
