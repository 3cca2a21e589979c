// A block is a 16-bit mask of the lanes that change within the window, and then for each of those
// a byte (the order in the top two bits, width below) and CODEC_BLOCK differences of that width.
#include "recall/codec.h"

#include <endian.h>
#include <string.h>

enum {
  ORDERS = CODEC_CONTEXT, // of the polynomial: constant, line, parabola and cubic
  WIDTH_BITS = 6,
};

typedef uint32_t Quad __attribute__((vector_size(16)));

// One field of every sample in a window.
typedef union Lane {
  float values[CODEC_WINDOW];
  uint32_t bits[CODEC_WINDOW];
} Lane;

typedef struct BitWriter {
  uint8_t *bytes;
  uint64_t pending; // bits that do not fill a byte yet
  uint32_t pending_bits;
} BitWriter;

static uint32_t field_bits(const Sample *sample, size_t lane) {
  uint32_t bits;
  memcpy(&bits, (const char *)sample + lane * sizeof bits, sizeof bits);
  return bits;
}

// The bits of value i as the values after it predict them. Extrapolating the floats, not their
// bits, stays accurate where a value crosses a power of two. A count is treated as a float too.
static inline uint32_t predict(const Lane *lane, size_t i, uint32_t order) {
  if (order == 0) {
    return lane->bits[i + 1];
  }
  const float *later = &lane->values[i + 1];
  float step = later[0] - later[1];
  float step_before = later[1] - later[2];
  float bend = step - step_before;
  float jerk = bend - (step_before - (later[2] - later[3]));
  float change = order == 1 ? step : step + (order == 2 ? bend : bend + jerk);
  float guess = later[0] + change;
  uint32_t bits;
  memcpy(&bits, &guess, sizeof bits);
  // A NaN's bits may depend on how it was computed, so it becomes 0, with no branch.
  return bits & (0U - (uint32_t)!isnan(guess));
}

// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small differences have few bits.
static uint32_t fold_sign(uint32_t difference) {
  return (difference << 1) ^ (0U - (difference >> 31));
}

static uint32_t unfold_sign(uint32_t folded) {
  return (folded >> 1) ^ (0U - (folded & 1));
}

// Adds up to 56 bits.
static inline void write_bits(BitWriter *writer, uint64_t value, uint32_t width) {
  writer->pending |= value << writer->pending_bits;
  writer->pending_bits += width;
  uint64_t word = htole64(writer->pending);
  memcpy(writer->bytes, &word, sizeof word);
  writer->bytes += writer->pending_bits / 8;
  writer->pending >>= writer->pending_bits & ~7U;
  writer->pending_bits %= 8;
}

// Sixteen values of any width fill whole bytes. Narrow ones are written four at a time.
static uint8_t *write_values(uint8_t *bytes, const uint32_t *values, uint32_t width) {
  BitWriter writer = {.bytes = bytes};
  if (4 * width <= 56) {
    for (size_t i = 0; i < CODEC_BLOCK; i += 4) {
      uint64_t low = values[i] | values[i + 1] << width;
      uint64_t high = values[i + 2] | values[i + 3] << width;
      write_bits(&writer, low | high << 2 * width, 4 * width);
    }
  } else {
    for (size_t i = 0; i < CODEC_BLOCK; i++) {
      write_bits(&writer, values[i], width);
    }
  }
  return writer.bytes;
}

// Tries every order, and writes the lane in the one with the narrowest differences.
static uint8_t *write_lane(uint8_t *bytes, const Lane *lane) {
  uint32_t differences[ORDERS][CODEC_BLOCK];
  uint32_t all_bits[ORDERS] = {0};
#pragma GCC unroll 1 // unrolled first, this loop would not be vectorised
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
#pragma GCC unroll 4
    for (uint32_t order = 0; order < ORDERS; order++) {
      differences[order][i] = fold_sign(lane->bits[i] - predict(lane, i, order));
      all_bits[order] |= differences[order][i];
    }
  }
  uint32_t best = 0;
  for (uint32_t order = 1; order < ORDERS; order++) {
    best = all_bits[order] < all_bits[best] ? order : best;
  }
  uint32_t width = all_bits[best] ? 32 - (uint32_t)__builtin_clz(all_bits[best]) : 0;
  *bytes = (uint8_t)(best << WIDTH_BITS | width);
  return write_values(bytes + 1, differences[best], width);
}

static const uint8_t *read_lane(const uint8_t *bytes, Lane *lane) {
  uint32_t order = *bytes >> WIDTH_BITS;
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

// Four lanes of a sample, from `first` on.
static inline Quad quad_at(const Sample *sample, size_t first) {
  Quad quad;
  memcpy(&quad, (const char *)sample + first * sizeof(uint32_t), sizeof quad);
  return quad;
}

static uint16_t changing_lanes(const Sample *window, size_t stride) {
  const size_t firsts[] = {0, 4, CODEC_LANES - 4};
  unsigned mask = 0;
  for (size_t part = 0; part < 3; part++) {
    Quad following = quad_at(&window[CODEC_BLOCK * stride], firsts[part]);
    Quad changes = {0};
    for (size_t i = 0; i < CODEC_BLOCK; i++) {
      changes |= quad_at(&window[i * stride], firsts[part]) ^ following;
    }
    Quad bits = (Quad)(changes != 0) & (Quad){1, 2, 4, 8};
    mask |= (bits[0] | bits[1] | bits[2] | bits[3]) << firsts[part];
  }
  return (uint16_t)mask;
}

static void gather(const Sample *window, size_t stride, size_t index, Lane *lane) {
#pragma GCC unroll 20
  for (size_t i = 0; i < CODEC_WINDOW; i++) {
    lane->bits[i] = field_bits(&window[i * stride], index);
  }
}

size_t codec_pack(const Sample *window, size_t stride, uint8_t *bytes) {
  uint16_t mask = changing_lanes(window, stride);
  memcpy(bytes, &mask, sizeof mask);
  // Gathering every lane first spares the processor from waiting on each one's stores.
  Lane lanes[CODEC_LANES];
  for (size_t index = 0; index < CODEC_LANES; index++) {
    if (mask >> index & 1) {
      gather(window, stride, index, &lanes[index]);
    }
  }
  uint8_t *end = bytes + sizeof mask;
  for (size_t index = 0; index < CODEC_LANES; index++) {
    if (mask >> index & 1) {
      end = write_lane(end, &lanes[index]);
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
