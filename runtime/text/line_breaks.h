// Where a line may end, by Unicode Standard Annex 14, with its strict rules for Japanese and its
// tailoring that keeps "$(12.50)" whole.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For each code point, whether a new line may start with it.
void line_breaks_find(const uint32_t *codes, size_t count, bool *may_start);
