// Packs the old values of one field, for many objects at once, into very few bytes.
//
// Each slot's values form a stack, of which the series keeps the top and the step that led to it.
// The bytes say only how each step differs from the one before, so steady change takes one a value.
// Nothing here depends on the world, which a designer may have changed by the time of unpacking.
#pragma once

#include <stdint.h>

#include "base/memory.h"

typedef struct SeriesTop {
  uint64_t value, step;
} SeriesTop;

// All zeros is an empty series.
typedef struct Series {
  LIST(SeriesTop) tops; // by slot
} Series;

enum {
  SERIES_MOST_BYTES = 16 // for one value
};

// Writes up to SERIES_MOST_BYTES for each value, and returns how many in all. No slot comes twice.
size_t series_pack(Series *series, const uint32_t *slots, const uint64_t *values, uint32_t count,
                   uint8_t *bytes);

// Undoes the last series_pack that has not been undone, and gives back what it was given.
void series_unpack(Series *series, const uint8_t *bytes, uint32_t count, uint32_t *slots,
                   uint64_t *values);
