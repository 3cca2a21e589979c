#include "platform/process.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Launch {
  ProcessMain *program;
  int count;
  char **arguments;
} Launch;

static void *launch_and_exit(void *data) {
  const Launch *launch = data;
  exit(launch->program(launch->count, launch->arguments));
}

void process_run(int argc, char **argv, ProcessMain *program) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

  Launch launch = {program, argc - 1, argv + 1};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PROCESS_STACK_BYTES);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, launch_and_exit, &launch) != 0) {
    launch_and_exit(&launch);
  }
  pthread_join(thread, NULL);
  exit(EXIT_FAILURE);
}

int process_id(void) {
  return getpid();
}

bool process_change_folder(const char *path, Error *error) {
  return chdir(path) == 0 || error_set(error, "%s", strerror(errno));
}

static volatile sig_atomic_t is_asked_to_stop;

static void on_stop_signal(int signal) {
  (void)signal;
  is_asked_to_stop = 1;
  alarm(PROCESS_SECONDS_TO_STOP);
}

void process_catch_stop_requests(void) {
  struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

bool process_is_asked_to_stop(void) {
  return is_asked_to_stop;
}
