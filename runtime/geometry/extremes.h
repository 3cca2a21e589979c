// The lesser and the greater of two numbers.
#pragma once

// Unlike fmin and fmax, these compile to one instruction. With a NaN they give `b`.
static inline double lesser(double a, double b) {
  return a < b ? a : b;
}

static inline double greater(double a, double b) {
  return a > b ? a : b;
}
