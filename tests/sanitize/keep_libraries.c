// Linked into the sanitized binary alone. Mesa's drivers are unloaded before the leak check, and
// what only their globals pointed to would then count as leaked. So nothing is ever unloaded.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
