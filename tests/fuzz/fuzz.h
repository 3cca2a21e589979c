// What every fuzz target includes.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// An assert that a release build keeps.
#define REQUIRE(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);                \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)

// Opens the function that libFuzzer calls with each input.
#define FUZZ(data, size) int LLVMFuzzerTestOneInput(const char *data, size_t size) // NOLINT
