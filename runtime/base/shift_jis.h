// Shift-JIS as Windows has it, code page 932: what Japanese editors saved before UTF-8.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/memory.h"

// Whether bytes that are not UTF-8 are valid Shift-JIS, and likelier to be that than Western text.
bool shift_jis_is_likely(const char *bytes, size_t size);

// Converts valid Shift-JIS. The caller frees the data.
Bytes shift_jis_decode(const char *bytes, size_t size);

// The reverse. Fails if Shift-JIS lacks one of the characters.
bool shift_jis_encode(const char *utf8, size_t size, Bytes *bytes, Error *error);
