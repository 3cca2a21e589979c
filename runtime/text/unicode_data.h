// Each code point's classes for breaking text, under the names that Unicode gives them.
// make_unicode_data.lua reads these enums: run it again after changing them.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Unicode Standard Annex 14, after its rule LB1.
typedef enum LineClass {
  LINE_AL,
  LINE_B2,
  LINE_BA,
  LINE_BB,
  LINE_BK,
  LINE_CB,
  LINE_CL,
  LINE_CM,
  LINE_CP,
  LINE_CR,
  LINE_EB,
  LINE_EM,
  LINE_EX,
  LINE_GL,
  LINE_H2,
  LINE_H3,
  LINE_HL,
  LINE_HY,
  LINE_ID,
  LINE_IN,
  LINE_IS,
  LINE_JL,
  LINE_JT,
  LINE_JV,
  LINE_LF,
  LINE_NS,
  LINE_NU,
  LINE_OP,
  LINE_OP_WIDE,
  LINE_PO,
  LINE_PR,
  LINE_QU,
  LINE_RI,
  LINE_SP,
  LINE_SY,
  LINE_WJ,
  LINE_ZW,
  LINE_ZWJ,
} LineClass;

// Unicode Standard Annex 29.
typedef enum GraphemeClass {
  GRAPHEME_OTHER,
  GRAPHEME_CONTROL,
  GRAPHEME_CR,
  GRAPHEME_EXTEND,
  GRAPHEME_L,
  GRAPHEME_LF,
  GRAPHEME_LV,
  GRAPHEME_LVT,
  GRAPHEME_PICTURE,
  GRAPHEME_PREPEND,
  GRAPHEME_REGIONAL_INDICATOR,
  GRAPHEME_SPACING_MARK,
  GRAPHEME_T,
  GRAPHEME_V,
  GRAPHEME_ZWJ,
} GraphemeClass;

// Sorted. Each has a range's first code point, then six bits of LineClass and four of
// GraphemeClass. The Hangul syllables are one range, with the classes of the first.
extern const uint32_t UNICODE_RANGES[];
extern const size_t UNICODE_RANGE_COUNT;

LineClass unicode_line_class(uint32_t code);
GraphemeClass unicode_grapheme_class(uint32_t code);
