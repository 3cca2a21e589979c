// Joins a letter and its accent into one character, which is how fonts draw them best.
#pragma once

#include <stdint.h>

// The character that Unicode's normal form C has for the pair, or 0. It knows the Latin, Greek,
// Cyrillic, kana and Hangul pairs.
uint32_t compose_pair(uint32_t letter, uint32_t mark);
