#include "app/loop.h"

#include "app/pacer.h"
#include "platform/clock.h"
#include "platform/process.h"

// When ticks are slow, the game slows down rather than starve its window and its file watcher.
static const double tick_budget_seconds = 0.04;

static void run_ticks(Host *host, int count) {
  double deadline = clock_now() + tick_budget_seconds;
  for (int i = 0; i < count && clock_now() < deadline; i++) {
    host_tick(host);
  }
}

int loop_run(Host *host) {
  process_catch_stop_requests();
  Pacer pacer = {0};
  double last_frame = clock_now();
  while (!process_is_asked_to_stop() && host_is_running(host)) {
    double frame = clock_now();
    double speed = host_begin_frame(host);
    run_ticks(host, pacer_advance(&pacer, frame - last_frame, speed));
    double shortest_frame = host_end_frame(host, speed > 0 ? pacer.progress : 1);
    clock_sleep(frame + shortest_frame - clock_now());
    last_frame = frame;
  }
  return host_finish(host);
}
