// The program: hands the command line to Lua, and paces the game if the command starts one.
#include "app/loop.h"
#include "platform/process.h"
#include "script/host.h"

static int run(int count, char **arguments) {
  Host *host = host_create();
  int status = host_run_command(host, count, arguments);
  return status == HOST_GAME_STARTED ? loop_run(host) : status;
}

int main(int argc, char **argv) {
  process_run(argc, argv, run);
}
