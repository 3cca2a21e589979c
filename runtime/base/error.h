// How a C function explains a failure: it fills in the caller's Error and returns false or NULL.
#pragma once

#include <stdbool.h>

typedef struct Error {
  char message[1024]; // UTF-8, for the user: the place, the bad value and the remedy
} Error;

// Formats the message, cutting it to fit. Returns false, so that a failure is one statement.
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
