#include "base/number.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  EXACT_DIGITS = 15,     // a double holds any whole number with this many digits
  KEPT_DIGITS = 780,     // later digits matter only in being zero or not
  EXPONENT_CAP = 1 << 28 // far beyond any double, and any count of digits
};

static const double EXACT_POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// digits x 10^exponent. Having no point, it reads the same in every locale.
typedef struct Decimal {
  char digits[KEPT_DIGITS + NUMBER_TEXT_SIZE];
  int count;
  long exponent;
} Decimal;

static bool is_digit(const char *text, size_t size, size_t at) {
  return at < size && text[at] >= '0' && text[at] <= '9';
}

static bool is_sign(const char *text, size_t size, size_t at) {
  return at < size && (text[at] == '-' || text[at] == '+');
}

static void add_digit(Decimal *decimal, char digit) {
  if (decimal->count == KEPT_DIGITS) {
    decimal->exponent++;
    if (digit != '0') {
      decimal->digits[KEPT_DIGITS - 1] = '1';
    }
  } else if (decimal->count > 0 || digit != '0') {
    decimal->digits[decimal->count++] = digit;
  }
}

static size_t read_exponent(const char *text, size_t size, size_t at, Decimal *decimal) {
  size_t end = at + 1 + is_sign(text, size, at + 1);
  if (!is_digit(text, size, end) || (text[at] != 'e' && text[at] != 'E')) {
    return at;
  }
  long exponent = 0;
  for (; is_digit(text, size, end); end++) {
    exponent = exponent < EXPONENT_CAP ? exponent * 10 + (text[end] - '0') : exponent;
  }
  decimal->exponent += text[at + 1] == '-' ? -exponent : exponent;
  return end;
}

static double decimal_value(Decimal *decimal) {
  size_t power = (size_t)labs(decimal->exponent);
  if (decimal->count <= EXACT_DIGITS && power < sizeof EXACT_POWERS / sizeof *EXACT_POWERS) {
    // Both operands are exact, so the one rounding is the right one.
    int64_t whole = 0;
    for (int i = 0; i < decimal->count; i++) {
      whole = whole * 10 + (decimal->digits[i] - '0');
    }
    return decimal->exponent < 0 ? (double)whole / EXACT_POWERS[power]
                                 : (double)whole * EXACT_POWERS[power];
  }
  snprintf(decimal->digits + decimal->count, NUMBER_TEXT_SIZE, "e%ld", decimal->exponent);
  return strtod(decimal->digits, NULL);
}

size_t number_parse(const char *text, size_t size, double *value) {
  Decimal decimal;
  decimal.count = 0;
  decimal.exponent = 0;
  size_t at = is_sign(text, size, 0);
  if (!is_digit(text, size, at) && !(is_digit(text, size, at + 1) && text[at] == '.')) {
    return 0;
  }
  for (; is_digit(text, size, at); at++) {
    add_digit(&decimal, text[at]);
  }
  if (at < size && text[at] == '.') {
    for (at++; is_digit(text, size, at); at++) {
      add_digit(&decimal, text[at]);
      decimal.exponent--;
    }
  }
  at = read_exponent(text, size, at, &decimal);
  double magnitude = decimal_value(&decimal);
  *value = text[0] == '-' ? -magnitude : magnitude;
  return at;
}

// Rounds a positive value to so many digits, and drops the zeros at their end.
static void round_to_digits(double value, int count, Decimal *decimal) {
  char text[2 * NUMBER_TEXT_SIZE];
  snprintf(text, sizeof text, "%.*e", count - 1, value);
  const char *exponent = strrchr(text, 'e');
  decimal->digits[0] = text[0];
  memcpy(decimal->digits + 1, exponent - (count - 1), (size_t)count - 1);
  while (count > 1 && decimal->digits[count - 1] == '0') {
    count--;
  }
  decimal->count = count;
  decimal->exponent = strtol(exponent + 1, NULL, 10) - (count - 1);
}

static void find_shortest(double value, bool single, Decimal *decimal) {
  // Any text shorter than the type's sure digits shows up as trailing zeros, so the search can
  // start there. Subnormal numbers have fewer sure digits.
  int count = single ? FLT_DIG : DBL_DIG;
  if (value < (single ? FLT_MIN : DBL_MIN)) {
    count = 1;
  }
  for (; count <= DBL_DECIMAL_DIG; count++) {
    round_to_digits(value, count, decimal);
    double read_back = decimal_value(decimal);
    if ((single ? (double)(float)read_back : read_back) == value) {
      return;
    }
  }
}

static int write_decimal(const Decimal *decimal, char *text, size_t room) {
  static const char zeros[] = "00000000000000000000";
  const char *digits = decimal->digits;
  int count = decimal->count;
  int point = count + (int)decimal->exponent;
  if (point > 21 || point < -5) {
    return snprintf(text, room, "%c%s%.*se%d", digits[0], count > 1 ? "." : "", count - 1,
                    digits + 1, point - 1);
  }
  if (point <= 0) {
    return snprintf(text, room, "0.%.*s%.*s", -point, zeros, count, digits);
  }
  if (point >= count) {
    return snprintf(text, room, "%.*s%.*s", count, digits, point - count, zeros);
  }
  return snprintf(text, room, "%.*s.%.*s", point, digits, count - point, digits + point);
}

static bool is_small_whole(double value) {
  return fabs(value) < 1e7 && value == floor(value);
}

size_t number_format(double value, char *text) {
  if (isnan(value)) {
    return (size_t)snprintf(text, NUMBER_TEXT_SIZE, "nan");
  }
  size_t sign = signbit(value) ? 1 : 0;
  size_t room = NUMBER_TEXT_SIZE - sign;
  text[0] = '-';
  if (isinf(value)) {
    return sign + (size_t)snprintf(text + sign, room, "inf");
  }
  if (is_small_whole(value)) {
    return sign + (size_t)snprintf(text + sign, room, "%d", (int)fabs(value));
  }
  Decimal decimal;
  find_shortest(fabs(value), false, &decimal);
  return sign + (size_t)write_decimal(&decimal, text + sign, room);
}

double number_shorten_float(float value) {
  if (!isfinite(value) || is_small_whole(value)) {
    return value;
  }
  Decimal decimal;
  find_shortest(fabsf(value), true, &decimal);
  return copysign(decimal_value(&decimal), value);
}
