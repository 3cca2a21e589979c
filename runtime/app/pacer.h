// Turns real time into fixed ticks.
#pragma once

// After a stall, time beyond this many ticks is dropped rather than caught up.
enum {
  PACER_MAX_TICKS = 6
};

// Zeroed, it is at the start of a tick.
typedef struct Pacer {
  double progress; // how far real time is into the next tick, from 0 to 1
} Pacer;

// How many ticks are due now that these seconds have passed, with game time at this speed.
int pacer_advance(Pacer *pacer, double seconds, double speed);
