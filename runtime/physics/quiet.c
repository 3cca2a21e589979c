// Keeps a debug build of Chipmunk from talking to the user.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "physics/internal.h"

// It greets stdout with its first space, and stdout is for results.
cpSpace *new_space_quietly(void) {
  (void)fflush(stdout);
  int saved = dup(STDOUT_FILENO);
  int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (saved >= 0 && sink >= 0) {
    dup2(sink, STDOUT_FILENO);
  }
  cpSpace *space = cpSpaceNew();
  (void)fflush(stdout);
  if (saved >= 0) {
    dup2(saved, STDOUT_FILENO);
    close(saved);
  }
  if (sink >= 0) {
    close(sink);
  }
  return space;
}

// Takes the place of the library's own. Its warnings are about searches that ran long, as between
// two ellipses, which no user can act on. An error is followed by an abort, so it is shown.
// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
void cpMessage(const char *condition, const char *file, int line, int is_error, int is_hard,
               const char *message, ...) {
  (void)is_hard;
  if (is_error) {
    (void)fprintf(stderr, "retrace: Chipmunk failed at %s:%d (%s): %s\n", file, line, condition,
                  message);
  }
}
