#include "script/blind_spot.h"

#include "script/layout.h"

// The compiler takes no short cut to a node that is further than this into its table.
static const size_t FARTHEST_BYTES = 65536 * sizeof(Node);

static uint32_t spot_start, spot_size;

void blind_spot_set(uintptr_t start, size_t size) {
  spot_start = (uint32_t)start;
  spot_size = (uint32_t)size;
}

bool blind_spot_touches(const void *block, size_t size) {
  uint32_t start = (uint32_t)(uintptr_t)block;
  uint32_t up_to_spot = spot_start - start, into_spot = start - spot_start; // both wrap round
  bool holds_its_start = up_to_spot < size && up_to_spot < FARTHEST_BYTES;
  return spot_size > 0 && (holds_its_start || into_spot < spot_size);
}
