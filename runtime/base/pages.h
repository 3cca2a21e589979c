// Ranges of addresses that cost memory only where they are touched. Each system's version is under
// platform/.
#pragma once

#include <stddef.h>

// Zeroed room that lasts as long as the process, or NULL. It lies within the 47 bits that LuaJIT
// has for a pointer.
void *pages_reserve(size_t bytes);

// Says that a part of such room, if it is used at all, will be used densely.
void pages_prefer_huge(void *start, size_t bytes);

// Says that a part of such room will soon be written. The system may then back it with memory on
// another core, which spares the writer the wait. Its contents do not change.
void pages_prepare(void *start, size_t bytes);

// Like calloc. Use memory_new_sparse, which checks the result.
void *pages_allocate(size_t count, size_t item_size);

// Frees a block from pages_allocate or from malloc.
void pages_free(void *block);
