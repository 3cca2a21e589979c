// The program: hands the command line to Lua, and paces the game if the command starts one.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/loop.h"
#include "script/host.h"

// Lua limits its own stack but not the C stack under it. A script that recurses through
// string.gsub or table.sort must reach Lua's limit first, where it gets an error and not a crash.
static const size_t stack_bytes = (size_t)256 << 20;

typedef struct CommandLine {
  int count;
  char **arguments;
} CommandLine;

static void *run(void *data) {
  const CommandLine *line = data;
  Host *host = host_create();
  int status = host_run_command(host, line->count, line->arguments);
  exit(status == HOST_GAME_STARTED ? loop_run(host) : status);
}

int main(int argc, char **argv) {
  // A closed pipe or a full quota is a failed write, which the writer reports.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

  CommandLine line = {argc - 1, argv + 1};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, run, &line) != 0) {
    run(&line);
  }
  pthread_join(thread, NULL);
  return EXIT_FAILURE;
}
