#include "base/number.h"
#include "base/random.h"
#include "unit.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *written(double value) {
  static char text[NUMBER_TEXT_SIZE];
  size_t size = number_format(value, text);
  assert_int_equal(size, strlen(text));
  return text;
}

TEST(numbers_are_written_as_briefly_as_they_can_be) {
  assert_string_equal(written(-0.0), "-0");
  assert_string_equal(written(120), "120");
  assert_string_equal(written(0.1 + 0.2), "0.30000000000000004");
  assert_string_equal(written(-0.000001), "-0.000001");
  assert_string_equal(written(1.5e-7), "1.5e-7");
  assert_string_equal(written(1e20), "100000000000000000000");
  assert_string_equal(written(1e21), "1e21");
  assert_string_equal(written(5e-324), "5e-324");
  assert_string_equal(written(-DBL_MAX), "-1.7976931348623157e308");
  assert_string_equal(written(number_shorten_float(0.1F)), "0.1");
  assert_string_equal(written(number_shorten_float(FLT_MAX)), "3.4028235e38");
}

TEST(parsing_takes_just_the_number) {
  double value = 0;
  assert_int_equal(number_parse("-1.5e2,3", 8, &value), 6);
  assert_near(value, -150, 0);
  assert_int_equal(number_parse("45e", 3, &value), 2);
  assert_int_equal(number_parse("1234", 2, &value), 2);
  assert_near(value, 12, 0);
  assert_int_equal(number_parse("-.", 2, &value), 0);
  assert_int_equal(number_parse("inf", 3, &value), 0);
  number_parse("1e99999999999999999999", 22, &value);
  assert_true(isinf(value));
}

TEST(a_distant_digit_still_breaks_a_tie) {
  char text[1000] = "9007199254740993.";
  size_t size = strlen(text);
  memset(text + size, '0', sizeof text - size);
  double value = 0;
  number_parse(text, sizeof text, &value);
  assert_near(value, 9007199254740992.0, 0);
  text[sizeof text - 1] = '1';
  number_parse(text, sizeof text, &value);
  assert_near(value, 9007199254740994.0, 0);
}

// The C library's digits, which are the fewest from 15 on that read back.
static void format_with_printf(double value, char *text) {
  for (int count = 15; count <= 17; count++) {
    snprintf(text, NUMBER_TEXT_SIZE, "%.*g", count, value);
    if (strtod(text, NULL) == value) {
      return;
    }
  }
}

TEST(everyday_numbers_get_the_digits_that_printf_gives) {
  Random random = {2};
  for (int i = 0; i < 20000; i++) {
    double power = pow(10, (int)random_below(&random, 18) - 3);
    double choices[] = {random_between(&random, 0.1, 1) * power, nextafter(power, 0), power,
                        (float)(random_between(&random, 0.1, 1) * power),
                        (random_below(&random, 9000) + 1000) / 10000.0 * power};
    char text[NUMBER_TEXT_SIZE], expected[NUMBER_TEXT_SIZE];
    number_format(choices[i % 5], text);
    format_with_printf(choices[i % 5], expected);
    assert_string_equal(text, expected);
  }
}

TEST(any_number_reads_back_the_same) {
  Random random = {1};
  for (int i = 0; i < 20000; i++) {
    double value = ldexp(random_between(&random, -1, 1), (int)random_below(&random, 260) - 140);
    const char *text = written(value);
    double read = 0;
    assert_int_equal(number_parse(text, strlen(text), &read), strlen(text));
    assert_true(read == value && strtod(text, NULL) == value);
    assert_true((float)number_shorten_float((float)value) == (float)value);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_written_as_briefly_as_they_can_be),
      cmocka_unit_test(parsing_takes_just_the_number),
      cmocka_unit_test(a_distant_digit_still_breaks_a_tie),
      cmocka_unit_test(everyday_numbers_get_the_digits_that_printf_gives),
      cmocka_unit_test(any_number_reads_back_the_same),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
