// A block is a 16-bit mask of the lanes that change within the window, and then for each of those
// a byte (order - 1 in the top two bits, width below) and CODEC_BLOCK differences of that width.
#include "recall/codec.h"

#include <endian.h>
#include <string.h>

enum {
  FLOAT_LANES = offsetof(Sample, spin) / sizeof(float) + 1, // the lanes after these are counts
  WIDTH_BITS = 6,
};

// One field of every sample in a window.
typedef union Lane {
  float values[CODEC_WINDOW];
  uint32_t bits[CODEC_WINDOW];
} Lane;

typedef struct Differences {
  uint32_t values[CODEC_BLOCK];
  uint32_t order, width;
} Differences;

static uint32_t field_bits(const Sample *sample, size_t lane) {
  uint32_t bits;
  memcpy(&bits, (const char *)sample + lane * sizeof bits, sizeof bits);
  return bits;
}

// The bits of value i as the `order` values after it predict them. Extrapolating the floats, not
// their bits, stays accurate where a value crosses a power of two.
static inline uint32_t predict(const Lane *lane, size_t i, uint32_t order) {
  if (order == 1) {
    return lane->bits[i + 1];
  }
  const float *later = &lane->values[i + 1];
  float step = later[0] - later[1];
  float step_before = later[1] - later[2];
  float bend = step - step_before;
  float jerk = bend - (step_before - (later[2] - later[3]));
  float change = order == 2 ? step : step + (order == 3 ? bend : bend + jerk);
  float guess = later[0] + change;
  guess = isnan(guess) ? 0 : guess; // a NaN's bits may depend on how it was computed
  uint32_t bits;
  memcpy(&bits, &guess, sizeof bits);
  return bits;
}

// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small differences have few bits.
static uint32_t fold_sign(uint32_t difference) {
  return (difference << 1) ^ (0U - (difference >> 31));
}

static uint32_t unfold_sign(uint32_t folded) {
  return (folded >> 1) ^ (0U - (folded & 1));
}

static inline void find_differences(const Lane *lane, uint32_t order, Differences *found) {
  uint32_t all = 0;
#pragma GCC unroll 1 // unrolled first, this loop would not be vectorised
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
    found->values[i] = fold_sign(lane->bits[i] - predict(lane, i, order));
    all |= found->values[i];
  }
  found->order = order;
  found->width = all ? 32 - (uint32_t)__builtin_clz(all) : 0;
}

static const Differences *narrowest(const Lane *lane, bool is_float, Differences *tried) {
  find_differences(lane, 1, &tried[0]);
  if (!is_float) {
    return &tried[0];
  }
  find_differences(lane, 2, &tried[1]);
  find_differences(lane, 3, &tried[2]);
  find_differences(lane, 4, &tried[3]);
  const Differences *best = &tried[0];
  for (size_t i = 1; i < CODEC_CONTEXT; i++) {
    best = tried[i].width < best->width ? &tried[i] : best;
  }
  return best;
}

// Sixteen values of any width fill whole bytes.
static uint8_t *write_differences(uint8_t *bytes, const Differences *differences) {
  uint32_t width = differences->width;
  *bytes++ = (uint8_t)((differences->order - 1) << WIDTH_BITS | width);
  uint64_t pending = 0;
  uint32_t pending_bits = 0;
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
    pending |= (uint64_t)differences->values[i] << pending_bits;
    pending_bits += width;
    uint64_t word = htole64(pending);
    memcpy(bytes, &word, sizeof word);
    bytes += pending_bits / 8;
    pending >>= pending_bits & ~7U;
    pending_bits %= 8;
  }
  return bytes;
}

static const uint8_t *read_lane(const uint8_t *bytes, Lane *lane) {
  uint32_t order = (*bytes >> WIDTH_BITS) + 1U;
  size_t width = *bytes & ((1U << WIDTH_BITS) - 1);
  bytes++;
  for (size_t i = CODEC_BLOCK; i-- > 0;) {
    uint64_t word;
    memcpy(&word, bytes + i * width / 8, sizeof word);
    uint64_t folded = (le64toh(word) >> (i * width % 8)) & ((UINT64_C(1) << width) - 1);
    lane->bits[i] = predict(lane, i, order) + unfold_sign((uint32_t)folded);
  }
  return bytes + CODEC_BLOCK * width / 8;
}

static uint16_t changing_lanes(const Sample *window, size_t stride) {
  uint32_t changes[CODEC_LANES] = {0};
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
    for (size_t lane = 0; lane < CODEC_LANES; lane++) {
      changes[lane] |=
          field_bits(&window[i * stride], lane) ^ field_bits(&window[CODEC_BLOCK * stride], lane);
    }
  }
  uint16_t mask = 0;
  for (size_t lane = 0; lane < CODEC_LANES; lane++) {
    mask |= (uint16_t)((changes[lane] != 0) << lane);
  }
  return mask;
}

static void gather(const Sample *window, size_t stride, size_t index, Lane *lane) {
  for (size_t i = 0; i < CODEC_WINDOW; i++) {
    lane->bits[i] = field_bits(&window[i * stride], index);
  }
}

size_t codec_pack(const Sample *window, size_t stride, uint8_t *bytes) {
  uint16_t mask = changing_lanes(window, stride);
  memcpy(bytes, &mask, sizeof mask);
  uint8_t *end = bytes + sizeof mask;
  for (size_t index = 0; index < CODEC_LANES; index++) {
    if (mask >> index & 1) {
      Lane lane;
      Differences tried[CODEC_CONTEXT];
      gather(window, stride, index, &lane);
      end = write_differences(end, narrowest(&lane, index < FLOAT_LANES, tried));
    }
  }
  return (size_t)(end - bytes);
}

void codec_unpack(const uint8_t *bytes, Sample *window, size_t stride) {
  uint16_t mask;
  memcpy(&mask, bytes, sizeof mask);
  bytes += sizeof mask;
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
    window[i * stride] = window[CODEC_BLOCK * stride];
  }
  for (size_t index = 0; index < CODEC_LANES; index++) {
    if (mask >> index & 1) {
      Lane lane;
      gather(window, stride, index, &lane);
      bytes = read_lane(bytes, &lane);
      for (size_t i = 0; i < CODEC_BLOCK; i++) {
        memcpy((char *)&window[i * stride] + index * sizeof *lane.bits, &lane.bits[i],
               sizeof *lane.bits);
      }
    }
  }
}
