// The Windows build is self-contained, so a packed game needs none of the system's libraries.
#include "platform/libraries.h"

#include <stddef.h>

const char *library_path(const char *name) {
  (void)name;
  return NULL;
}

const char *library_need(const char *name, int index) {
  (void)name;
  (void)index;
  return NULL;
}
