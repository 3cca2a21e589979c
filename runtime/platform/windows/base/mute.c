// No library prints lines of its own here.
#include "base/mute.h"

int mute_begin(FILE *stream) {
  (void)stream;
  return -1;
}

void mute_end(FILE *stream, int saved) {
  (void)stream;
  (void)saved;
}
