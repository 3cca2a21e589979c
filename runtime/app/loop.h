// The real-time loop.
#pragma once

#include "script/host.h"

// Runs frames until the game ends or the process is asked to stop, and returns the exit status.
int loop_run(Host *host);
