// This process: how it starts, and how it is asked to stop.
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
  // Lua limits its own stack but not the C stack under it. A script that recurses through
  // string.gsub or table.sort must reach Lua's limit first, where it gets an error and not a crash.
  // On Windows the linker is told the same, in cmake/windows.cmake.
  PROCESS_STACK_BYTES = 256 << 20,

  PROCESS_SECONDS_TO_STOP = 10,
};

// Takes the command line without the program's name, and returns the exit status.
typedef int ProcessMain(int count, char **arguments);

// Readies the standard streams, runs the program on a large stack, and exits with its status.
// A closed pipe or a full quota is then a failed write, and not the end of the process.
void process_run(int argc, char **argv, ProcessMain *program) __attribute__((noreturn));

int process_id(void);

// Sets the working directory.
bool process_change_folder(const char *path, Error *error);

// From now on Ctrl+C and the like only ask the process to stop. A second request ends it at once,
// and so does being stuck for PROCESS_SECONDS_TO_STOP after the first.
void process_catch_stop_requests(void);
bool process_is_asked_to_stop(void);
