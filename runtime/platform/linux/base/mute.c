#include "base/mute.h"

#include <fcntl.h>
#include <unistd.h>

int mute_begin(FILE *stream) {
  (void)fflush(stream);
  int saved = dup(fileno(stream));
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (saved >= 0 && nowhere >= 0) {
    dup2(nowhere, fileno(stream));
  }
  if (nowhere >= 0) {
    close(nowhere);
  }
  return saved;
}

void mute_end(FILE *stream, int saved) {
  (void)fflush(stream);
  if (saved >= 0) {
    dup2(saved, fileno(stream));
    close(saved);
  }
}
