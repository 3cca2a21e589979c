#include "base/number.h"

#include "base/memory.h"

#include <float.h>
#include <inttypes.h>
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
  int64_t exponent;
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
  int64_t exponent = 0;
  for (; is_digit(text, size, end); end++) {
    exponent = exponent < EXPONENT_CAP ? exponent * 10 + (text[end] - '0') : exponent;
  }
  decimal->exponent += text[at + 1] == '-' ? -exponent : exponent;
  return end;
}

static double decimal_value(Decimal *decimal) {
  size_t power = (size_t)llabs(decimal->exponent);
  // 9 x 10^15 is just under 2^53.
  bool is_exact = decimal->count <= EXACT_DIGITS ||
                  (decimal->count == EXACT_DIGITS + 1 && decimal->digits[0] < '9');
  if (is_exact && power < sizeof EXACT_POWERS / sizeof *EXACT_POWERS) {
    // Both operands are exact, so the one rounding is the right one.
    int64_t whole = 0;
    for (int i = 0; i < decimal->count; i++) {
      whole = whole * 10 + (decimal->digits[i] - '0');
    }
    return decimal->exponent < 0 ? (double)whole / EXACT_POWERS[power]
                                 : (double)whole * EXACT_POWERS[power];
  }
  snprintf(decimal->digits + decimal->count, NUMBER_TEXT_SIZE, "e%" PRId64, decimal->exponent);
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

static void write_digits(uint64_t whole, int count, char *digits) {
  for (int at = count - 1; at >= 0; at--, whole /= 10) {
    digits[at] = (char)('0' + whole % 10);
  }
}

// Writes no zero after the digits, and returns how many there are.
static int write_whole(uint64_t whole, char *digits) {
  int count = 1;
  for (uint64_t rest = whole; rest >= 10; rest /= 10) {
    count++;
  }
  write_digits(whole, count, digits);
  return count;
}

__extension__ typedef unsigned __int128 Wide;

// The nearest whole number to value x 10^power, and the even one of two, with no error.
static uint64_t scale_exactly(double value, int power) {
  int exponent;
  uint64_t mantissa = (uint64_t)(frexp(value, &exponent) * 0x1p53);
  int shift = DBL_MANT_DIG - exponent;
  int half_power = power / 2; // each half fits in 64 bits
  Wide product = (Wide)mantissa * (uint64_t)EXACT_POWERS[half_power] *
                 (uint64_t)EXACT_POWERS[power - half_power];
  Wide half = (Wide)1 << (shift - 1), rest = product & (2 * half - 1);
  uint64_t whole = (uint64_t)(product >> shift);
  return whole + (rest > half || (rest == half && whole % 2 == 1));
}

// The power of ten of a value's first digit, from -4 to 14. For a value under 1 it may be one too
// high.
static int magnitude_of(double value) {
  int magnitude = 0;
  while (value >= EXACT_POWERS[magnitude + 1]) {
    magnitude++;
  }
  while (magnitude <= 0 && value * EXACT_POWERS[-magnitude] < 1) {
    magnitude--;
  }
  return magnitude;
}

// Does what printf would for values of everyday size, several times as fast, or returns false.
static bool round_with_integers(double value, int count, Decimal *decimal) {
  if (value < 1e-4 || value >= 1e15) {
    return false;
  }
  int power = count - 1 - magnitude_of(value);
  if (power < 0) {
    return false;
  }
  uint64_t whole = scale_exactly(value, power);
  // A magnitude that is too high would cost a digit, and rounding up may add one.
  if (whole <= (uint64_t)EXACT_POWERS[count - 1] || whole >= (uint64_t)EXACT_POWERS[count]) {
    return false;
  }
  write_digits(whole, count, decimal->digits);
  decimal->count = count;
  decimal->exponent = -power;
  return true;
}

static void round_with_printf(double value, int count, Decimal *decimal) {
  char text[2 * NUMBER_TEXT_SIZE];
  snprintf(text, sizeof text, "%.*e", count - 1, value);
  const char *exponent = strrchr(text, 'e');
  decimal->digits[0] = text[0];
  memcpy(decimal->digits + 1, exponent - (count - 1), (size_t)count - 1);
  decimal->count = count;
  decimal->exponent = strtol(exponent + 1, NULL, 10) - (count - 1);
}

// Rounds a positive value to so many digits, and drops the zeros at their end.
static void round_to_digits(double value, int count, Decimal *decimal) {
  if (!round_with_integers(value, count, decimal)) {
    round_with_printf(value, count, decimal);
  }
  while (decimal->count > 1 && decimal->digits[decimal->count - 1] == '0') {
    decimal->count--;
    decimal->exponent++;
  }
}

static void find_shortest(double value, bool single, Decimal *decimal) {
  // Any text shorter than the type's sure digits shows up as trailing zeros, so the search can
  // start there. Subnormal numbers have fewer sure digits.
  int count = single ? FLT_DIG : DBL_DIG;
  if (value < (single ? FLT_MIN : DBL_MIN)) {
    count = 1;
  }
  for (; count < DBL_DECIMAL_DIG; count++) {
    round_to_digits(value, count, decimal);
    double read_back = decimal_value(decimal);
    if ((single ? (double)(float)read_back : read_back) == value) {
      return;
    }
  }
  round_to_digits(value, DBL_DECIMAL_DIG, decimal); // which always reads back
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
  memcpy(text, digits, (size_t)point);
  text[point] = '.';
  memcpy(text + point + 1, digits + point, (size_t)(count - point));
  text[count + 1] = '\0';
  return count + 1;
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
    size_t size = sign + (size_t)write_whole((uint64_t)fabs(value), text + sign);
    text[size] = '\0';
    return size;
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
