// What every C unit test includes: cmocka, after the headers that it needs first.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Opens a test that takes no fixture.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Compares in double precision, which cmocka's assert_float_equal does not.
#define assert_near(actual, expected, tolerance)                                                   \
  do {                                                                                             \
    double got_ = (actual);                                                                        \
    double wanted_ = (expected);                                                                   \
    if (!(fabs(got_ - wanted_) <= (tolerance))) {                                                  \
      fail_msg("%s is %.17g, not %.17g", #actual, got_, wanted_);                                  \
    }                                                                                              \
  } while (0)
