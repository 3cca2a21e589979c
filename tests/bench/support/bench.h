// What a benchmark's C or C++ program needs: a clock, and a way to hand figures to the harness.
#pragma once

#include <stdio.h>
#include <time.h>

// Seconds of CPU that this process has used, which other work on the machine barely changes.
static inline double bench_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline void bench_report(const char *figure, double value) {
  printf("%s=%.17g\n", figure, value);
}
