#include "platform/clock.h"

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

// Windows counts in tenths of a microsecond.
static const double units_per_second = 1e7;

// Windows 10 has it, and MinGW's headers do not.
enum {
  HIGH_RESOLUTION_TIMER = 2
};

double clock_now(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER frequency;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&frequency);
  return (double)count.QuadPart / (double)frequency.QuadPart;
}

static double seconds_in(FILETIME time) {
  return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / units_per_second;
}

double clock_processor_time(void) {
  FILETIME created;
  FILETIME ended;
  FILETIME kernel;
  FILETIME user;
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  return seconds_in(kernel) + seconds_in(user);
}

// Sleep alone may be 15 ms late, which is most of a frame.
void clock_sleep(double seconds) {
  if (!(seconds > 0)) {
    return;
  }
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
  LARGE_INTEGER from_now = {.QuadPart = -(int64_t)(seconds * units_per_second)};
  if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, false)) {
    WaitForSingleObject(timer, INFINITE);
  } else {
    Sleep((DWORD)(seconds * 1000));
  }
  if (timer) {
    CloseHandle(timer);
  }
}
