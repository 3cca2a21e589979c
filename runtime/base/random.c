#include "base/random.h"

#include "base/hash.h"

uint64_t random_bits(Random *random) {
  random->state += 0x9e3779b97f4a7c15U;
  return hash_scramble(random->state);
}

double random_unit(Random *random) {
  return (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_between(Random *random, double low, double high) {
  return low + (high - low) * random_unit(random);
}

uint32_t random_below(Random *random, uint32_t count) {
  return (uint32_t)(random_unit(random) * count);
}
