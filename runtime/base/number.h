// Numbers to and from decimal text, with a point whatever the locale.
#pragma once

#include <stddef.h>

enum {
  NUMBER_TEXT_SIZE = 32, // room for any formatted number and its zero
};

// Reads the number that the text starts with: a sign, digits with or without a point, and an
// exponent. Returns how many bytes it took, or 0 for none. A number too large gives infinity.
size_t number_parse(const char *text, size_t size, double *value);

// Writes the shortest text that reads back as the value, and returns its length. An exponent is
// used below 1e-6 and from 1e21 up. What is not finite gives "nan", "inf" or "-inf".
size_t number_format(double value, char *text);

// The shortest decimal that reads back as the float32: 0.1F gives 0.1, not 0.10000000149011612.
double number_shorten_float(float value);
