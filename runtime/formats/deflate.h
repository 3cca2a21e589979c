// Compression for the zip and gzip files that `retrace pack` writes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

// Compresses at most 2 GB. Parts that are put one after another, up to one that is the last, make
// one raw deflate stream. The caller frees packed->data.
void deflate_part(const char *bytes, size_t size, bool is_last, Bytes *packed);

// The CRC-32 of some bytes after those whose CRC is given, which is 0 for none.
uint32_t deflate_checksum(uint32_t so_far, const char *bytes, size_t size);
