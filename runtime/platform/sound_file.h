// Checks a sound file's container without decoding it, so it needs no sound device.
// Decoders play what there is of a file that is cut short; a reload must refuse it instead.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

enum {
  SOUND_FILE_MAX_BYTES = 128 * 1024 * 1024,
};

// Whether the bytes are a whole WAV or Ogg file with some sound in it, and if so how long it plays.
bool sound_file_check(const char *bytes, size_t size, double *seconds, Error *error);
