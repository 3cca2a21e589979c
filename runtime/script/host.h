// The Lua state, and the few calls that C makes into the runtime's Lua half (retrace/boot.lua).
// Everything else goes the other way, through the FFI.
#pragma once

#include <stdbool.h>

typedef struct Host Host;

// What host_run_command returns when the command has started a game for the caller to pace.
enum {
  HOST_GAME_STARTED = -1
};

// There is one host, and it lasts as long as the process. Lua runs on the calling thread alone.
// A fault in the runtime's own Lua, in any call here, is reported and exits with status 1.
Host *host_create(void);

// Runs the command line, without the program's name. Returns an exit status or HOST_GAME_STARTED.
int host_run_command(Host *host, int count, char **arguments);

// Gathers input and file changes. Returns how fast game time runs: 1 as a rule, 0 while it is held.
double host_begin_frame(Host *host);
void host_tick(Host *host);

// Draws, alpha of the way through the last tick. Returns the shortest time a frame should take.
double host_end_frame(Host *host, double alpha);

bool host_is_running(Host *host);

// Ends the game, and returns the exit status.
int host_finish(Host *host);
