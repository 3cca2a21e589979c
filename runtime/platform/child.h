// Runs other programs, with no shell: each argument arrives as it is.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/memory.h"

// Runs words[0], found on the PATH, and waits for it. The list ends with NULL. What it wrote to
// stdout is the caller's to free, and its stderr is dropped. False if it could not be started.
bool child_run(const char **words, Bytes *output, Error *error);
