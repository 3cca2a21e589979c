#include "base/random.h"

#include "base/hash.h"

static const uint64_t stride = 0x9e3779b97f4a7c15U;

uint64_t random_bits(Random *random) {
  random->state += stride;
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

double random_nth(double seed, double n) {
  Random random = {hash_number(0, seed) + (uint64_t)n * stride};
  return random_unit(&random);
}
