// LuaJIT's compiler turns x^2 into x * x, while its interpreter calls pow, and the two can differ
// in the last bit. This pow takes the place of the C library's, so that a run gives the same
// numbers whichever of them happens to be running.
#include <dlfcn.h>
#include <math.h>

static double (*library_pow)(double, double);

__attribute__((constructor)) static void find_library_pow(void) {
  *(void **)&library_pow = dlsym(RTLD_NEXT, "pow");
}

double pow(double x, double y) {
  // A shared library's constructor may get here before ours has run.
  if (!library_pow) {
    find_library_pow();
  }
  return y == 2 ? x * x : library_pow(x, y);
}
