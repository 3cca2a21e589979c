// LuaJIT's compiler turns x^2 into x * x, while its interpreter calls pow, and the two can differ
// in the last bit. With this pow, a run gives the same numbers whichever of them is running.
#include <math.h>

// musl's pow, which the build renames.
double musl_pow(double x, double y);

double pow(double x, double y) {
  return y == 2 ? x * x : musl_pow(x, y);
}
