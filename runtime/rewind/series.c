// A value is one byte if it is in the slot after the last and its step has hardly changed.
// Otherwise it is ESCAPE, and then the distance from that slot and the change, seven bits a byte.
#include "rewind/series.h"

#include <string.h>

enum {
  ESCAPE = 255
};

// Small differences of either sign become small numbers.
static uint64_t fold_sign(uint64_t difference) {
  return (difference << 1) ^ (0 - (difference >> 63));
}

static uint64_t unfold_sign(uint64_t folded) {
  return (folded >> 1) ^ (0 - (folded & 1));
}

static uint8_t *write_count(uint8_t *bytes, uint64_t count) {
  for (; count >= 0x80; count >>= 7) {
    *bytes++ = (uint8_t)(0x80 | (count & 0x7f));
  }
  *bytes++ = (uint8_t)count;
  return bytes;
}

static const uint8_t *read_count(const uint8_t *bytes, uint64_t *count) {
  *count = 0;
  for (int shift = 0;; shift += 7) {
    *count |= (uint64_t)(*bytes & 0x7f) << shift;
    if (*bytes++ < 0x80) {
      return bytes;
    }
  }
}

static void grow(Series *series, uint32_t slot) {
  size_t old = series->tops.count;
  series->tops.count = (size_t)slot + 1;
  LIST_RESERVE(series->tops, series->tops.count);
  memset(series->tops.items + old, 0, (series->tops.count - old) * sizeof(SeriesTop));
}

size_t series_pack(Series *series, const uint32_t *slots, const uint64_t *values, uint32_t count,
                   uint8_t *bytes) {
  uint8_t *end = bytes;
  uint64_t expected_slot = 1;
  for (uint32_t i = 0; i < count; i++) {
    if (slots[i] >= series->tops.count) {
      grow(series, slots[i]);
    }
    SeriesTop *top = &series->tops.items[slots[i]];
    uint64_t step = values[i] - top->value;
    uint64_t change = fold_sign(step - top->step);
    *top = (SeriesTop){values[i], step};
    if (slots[i] == expected_slot && change < ESCAPE) {
      *end++ = (uint8_t)change;
    } else {
      *end++ = ESCAPE;
      end = write_count(write_count(end, fold_sign(slots[i] - expected_slot)), change);
    }
    expected_slot = (uint64_t)slots[i] + 1;
  }
  return (size_t)(end - bytes);
}

void series_unpack(Series *series, const uint8_t *bytes, uint32_t count, uint32_t *slots,
                   uint64_t *values) {
  uint64_t slot = 1;
  for (uint32_t i = 0; i < count; i++, slot++) {
    uint64_t change = *bytes++;
    if (change == ESCAPE) {
      uint64_t distance;
      bytes = read_count(read_count(bytes, &distance), &change);
      slot += unfold_sign(distance);
    }
    SeriesTop *top = &series->tops.items[slot];
    slots[i] = (uint32_t)slot;
    values[i] = top->value;
    *top = (SeriesTop){top->value - top->step, top->step - unfold_sign(change)};
  }
}
