// A small seeded generator (SplitMix64) whose whole state is one number, so it can be hashed,
// saved and rewound. The same seed gives the same numbers on every machine.
#pragma once

#include <stdint.h>

typedef struct Random {
  uint64_t state; // any value is a valid seed
} Random;

uint64_t random_bits(Random *random);

// Uniform in [0, 1).
double random_unit(Random *random);

// Uniform in [low, high).
double random_between(Random *random, double low, double high);

// Uniform in 0..count-1. count is above 0.
uint32_t random_below(Random *random, uint32_t count);

// The nth number in [0, 1) of the stream with this seed, for a caller that keeps only a count.
double random_nth(double seed, double n);
