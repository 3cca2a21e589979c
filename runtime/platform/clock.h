// Real time, for pacing and measuring. The simulation never reads it.
#pragma once

// Seconds since some fixed moment. It never goes backwards.
double clock_now(void);

// Seconds of processor time that this process has used.
double clock_processor_time(void);

// May wake early, on a signal.
void clock_sleep(double seconds);
