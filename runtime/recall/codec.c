// A block is a 16-bit mask of the lanes that change, and then for each of those a byte (the order
// in the top two bits, the width below) and CODEC_BLOCK differences of that width.
//
// The four quarters of a block are packed side by side, one in each element of a vector, so the
// differences are stored in the order 0, 4, 8, 12, 1, 5...
#include "recall/codec.h"

#include <endian.h>
#include <string.h>

enum {
  ORDERS = CODEC_CONTEXT, // of the polynomial: constant, line, parabola and cubic
  QUARTER = CODEC_BLOCK / 4,
  WIDTH_BITS = 6,
};

typedef uint32_t Quad __attribute__((vector_size(16)));
typedef float FloatQuad __attribute__((vector_size(16)));

typedef struct BitWriter {
  uint8_t *bytes;
  uint64_t pending; // bits that do not fill a byte yet
  uint32_t pending_bits;
} BitWriter;

static inline uint32_t field_bits(const Sample *sample, size_t lane) {
  uint32_t bits;
  memcpy(&bits, (const char *)sample + lane * sizeof bits, sizeof bits);
  return bits;
}

// The bits of a value as the four after it predict them. Extrapolating the floats, not their bits,
// stays accurate where a value crosses a power of two. A count is treated as a float too.
static inline Quad predict(const Quad *later, uint32_t order) {
  if (order == 0) {
    return later[0];
  }
  FloatQuad step = (FloatQuad)later[0] - (FloatQuad)later[1];
  FloatQuad step_before = (FloatQuad)later[1] - (FloatQuad)later[2];
  FloatQuad bend = step - step_before;
  FloatQuad jerk = bend - (step_before - ((FloatQuad)later[2] - (FloatQuad)later[3]));
  FloatQuad change = order == 1 ? step : step + (order == 2 ? bend : bend + jerk);
  FloatQuad guess = (FloatQuad)later[0] + change;
  // A NaN's bits may depend on how it was computed, so it becomes 0.
  return (Quad)guess & (Quad)(guess <= INFINITY);
}

// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small differences have few bits.
static inline Quad fold_sign(Quad difference) {
  return (difference << 1) ^ -(difference >> 31);
}

static inline uint32_t unfold_sign(uint32_t folded) {
  return (folded >> 1) ^ -(folded & 1);
}

// Noise is best predicted by its last value, and often changes sign. At that order the sign is
// compared as the lowest bit, where a change costs little.
static inline Quad difference_from(Quad value, Quad guess, uint32_t order) {
  if (order == 0) {
    return fold_sign((value << 1 | value >> 31) - (guess << 1 | guess >> 31));
  }
  return fold_sign(value - guess);
}

static inline uint32_t value_from(uint32_t difference, uint32_t guess, uint32_t order) {
  if (order == 0) {
    uint32_t turned = (guess << 1 | guess >> 31) + unfold_sign(difference);
    return turned >> 1 | turned << 31;
  }
  return guess + unfold_sign(difference);
}

static inline uint32_t any_bits(Quad quad) {
  return quad[0] | quad[1] | quad[2] | quad[3];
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
static uint8_t *write_values(BitWriter writer, const Quad *quads, uint32_t width) {
  for (size_t i = 0; i < QUARTER; i++) {
    if (4 * width <= 56) {
      uint64_t low = quads[i][0] | quads[i][1] << width;
      uint64_t high = quads[i][2] | quads[i][3] << width;
      write_bits(&writer, low | high << 2 * width, 4 * width);
      continue;
    }
    for (size_t quarter = 0; quarter < 4; quarter++) {
      write_bits(&writer, quads[i][quarter], width);
    }
  }
  return writer.bytes;
}

// Tries every order, and writes the lane in the one with the narrowest differences.
static uint8_t *write_lane(uint8_t *bytes, const Sample *window, size_t stride, size_t lane) {
  Quad values[QUARTER + CODEC_CONTEXT];
  size_t quarter = QUARTER * stride;
  for (size_t i = 0; i < QUARTER; i++) {
    const Sample *first = &window[i * stride];
    values[i] =
        (Quad){field_bits(first, lane), field_bits(first + quarter, lane),
               field_bits(first + 2 * quarter, lane), field_bits(first + 3 * quarter, lane)};
    values[QUARTER + i] =
        (Quad){values[i][1], values[i][2], values[i][3], field_bits(first + 4 * quarter, lane)};
  }

  Quad differences[ORDERS][QUARTER];
  uint32_t best = 0;
  uint32_t best_bits = UINT32_MAX;
#pragma GCC unroll 4
  for (uint32_t order = 0; order < ORDERS; order++) {
    Quad all = {0};
    for (size_t i = 0; i < QUARTER; i++) {
      differences[order][i] = difference_from(values[i], predict(&values[i + 1], order), order);
      all |= differences[order][i];
    }
    best = any_bits(all) < best_bits ? order : best;
    best_bits = any_bits(all) < best_bits ? any_bits(all) : best_bits;
  }
  uint32_t width = best_bits ? 32 - (uint32_t)__builtin_clz(best_bits) : 0;
  *bytes = (uint8_t)(best << WIDTH_BITS | width);
  return write_values((BitWriter){.bytes = bytes + 1}, differences[best], width);
}

static uint32_t read_value(const uint8_t *bytes, size_t place, size_t width) {
  uint64_t word;
  memcpy(&word, bytes + place * width / 8, sizeof word);
  return (uint32_t)((le64toh(word) >> (place * width % 8)) & ((UINT64_C(1) << width) - 1));
}

// Each value needs those after it, so this works on one element of the vectors.
static const uint8_t *read_lane(const uint8_t *bytes, Sample *window, size_t stride, size_t lane) {
  uint32_t order = *bytes >> WIDTH_BITS;
  size_t width = *bytes & ((1U << WIDTH_BITS) - 1);
  bytes++;
  Quad values[CODEC_WINDOW];
  for (size_t i = CODEC_BLOCK; i < CODEC_WINDOW; i++) {
    values[i] = (Quad){field_bits(&window[i * stride], lane)};
  }
  for (size_t i = CODEC_BLOCK; i-- > 0;) {
    uint32_t difference = read_value(bytes, i % QUARTER * 4 + i / QUARTER, width);
    uint32_t bits = value_from(difference, predict(&values[i + 1], order)[0], order);
    values[i] = (Quad){bits};
    memcpy((char *)&window[i * stride] + lane * sizeof bits, &bits, sizeof bits);
  }
  return bytes + CODEC_BLOCK * width / 8;
}

// Four lanes of a sample, from `first` on.
static inline Quad quad_at(const Sample *sample, size_t first) {
  Quad quad;
  memcpy(&quad, (const char *)sample + first * sizeof(uint32_t), sizeof quad);
  return quad;
}

static inline unsigned lane_mask(Quad changes, size_t first) {
  return any_bits((Quad)(changes != 0) & (Quad){1, 2, 4, 8}) << first;
}

// The lanes in which the block differs from the sample after it.
static uint16_t changing_lanes(const Sample *window, size_t stride) {
  const size_t firsts[] = {0, 4, CODEC_LANES - 4};
  Quad changes[3] = {{0}};
  for (size_t i = 0; i < CODEC_BLOCK; i++) {
    for (size_t part = 0; part < 3; part++) {
      changes[part] |= quad_at(&window[i * stride], firsts[part]) ^
                       quad_at(&window[CODEC_BLOCK * stride], firsts[part]);
    }
  }
  return (uint16_t)(lane_mask(changes[0], firsts[0]) | lane_mask(changes[1], firsts[1]) |
                    lane_mask(changes[2], firsts[2]));
}

size_t codec_pack(const Sample *window, size_t stride, uint8_t *bytes) {
  uint16_t mask = changing_lanes(window, stride);
  memcpy(bytes, &mask, sizeof mask);
  uint8_t *end = bytes + sizeof mask;
  for (size_t lane = 0; mask >> lane; lane++) {
    if (mask >> lane & 1) {
      end = write_lane(end, window, stride, lane);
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
  for (size_t lane = 0; mask >> lane; lane++) {
    if (mask >> lane & 1) {
      bytes = read_lane(bytes, window, stride, lane);
    }
  }
}
