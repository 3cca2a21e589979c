// Keeps a debug build of Chipmunk from talking to the user.
#include <stdio.h>

#include "base/mute.h"
#include "physics/internal.h"

// It greets stdout with its first space, and stdout is for results.
cpSpace *new_space_quietly(void) {
  int saved = mute_begin(stdout);
  cpSpace *space = cpSpaceNew();
  mute_end(stdout, saved);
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
