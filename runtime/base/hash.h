// A running 64-bit digest, for telling states apart. It is no defence against forgery.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Spreads every bit of the value over the whole result. No two values give the same result.
uint64_t hash_scramble(uint64_t value);

// Each of these returns the digest with one more thing folded in. Start from 0.
uint64_t hash_integer(uint64_t digest, uint64_t value);
uint64_t hash_bytes(uint64_t digest, const void *bytes, size_t size);

// 0 and -0 count as one number, and so do all NaNs.
uint64_t hash_number(uint64_t digest, double value);
