#include "platform/clock.h"

#include <time.h>

static double read_clock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double clock_now(void) {
  return read_clock(CLOCK_MONOTONIC);
}

double clock_processor_time(void) {
  return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void clock_sleep(double seconds) {
  if (seconds > 0) {
    struct timespec time = {.tv_sec = (time_t)seconds};
    time.tv_nsec = (long)((seconds - (double)time.tv_sec) * 1e9);
    nanosleep(&time, NULL);
  }
}
