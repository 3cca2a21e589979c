// The addresses at which LuaJIT's compiler would misread a table, for the allocators to avoid.
//
// A key that a table lacks is found at a shared nil, which lies in the state's own block. Debian
// 12's LuaJIT asks whether that is among the table's nodes with a 32-bit difference. So it says yes
// for nodes that lie a multiple of 4 GB away, and compiles code in which the key is nil for ever.
// Later builds have the fix, "LJ_GC64: Fix HREFK optimization".
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Takes the state's block. Until then there is no blind spot.
void blind_spot_set(uintptr_t start, size_t size);

// Whether a table's nodes must not be put in this block.
bool blind_spot_touches(const void *block, size_t size);
