#include "app/loop.h"

#include <signal.h>
#include <unistd.h>

#include "app/pacer.h"
#include "platform/clock.h"

// When ticks are slow, the game slows down rather than starve its window and its file watcher.
static const double tick_budget_seconds = 0.04;

// A game that is stuck, and so never sees the request to stop, is ended by an alarm.
static const unsigned seconds_to_stop = 10;

static volatile sig_atomic_t asked_to_stop;

static void on_stop_signal(int signal) {
  (void)signal;
  asked_to_stop = 1;
  alarm(seconds_to_stop);
}

// A second signal of the same kind ends the process at once.
static void catch_stop_signals(void) {
  struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

static void run_ticks(Host *host, int count) {
  double deadline = clock_now() + tick_budget_seconds;
  for (int i = 0; i < count && clock_now() < deadline; i++) {
    host_tick(host);
  }
}

int loop_run(Host *host) {
  catch_stop_signals();
  Pacer pacer = {0};
  double last_frame = clock_now();
  while (!asked_to_stop && host_is_running(host)) {
    double frame = clock_now();
    double speed = host_begin_frame(host);
    run_ticks(host, pacer_advance(&pacer, frame - last_frame, speed));
    double shortest_frame = host_end_frame(host, speed > 0 ? pacer.progress : 1);
    clock_sleep(frame + shortest_frame - clock_now());
    last_frame = frame;
  }
  return host_finish(host);
}
