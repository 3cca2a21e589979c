// The comments name the annex's rules. The first rule that applies decides.
#include "text/line_breaks.h"

#include "text/unicode_data.h"

// Sets of classes are bit masks.
#define ONE(name) ((uint64_t)1 << LINE_##name)
#define LINE_END (ONE(BK) | ONE(CR) | ONE(LF))
#define MARK (ONE(CM) | ONE(ZWJ))
#define LETTER (ONE(AL) | ONE(HL))
#define OPENING (ONE(OP) | ONE(OP_WIDE))
#define CLOSING (ONE(CL) | ONE(CP))
#define AFFIX (ONE(PR) | ONE(PO))
#define IN_NUMBER (ONE(NU) | ONE(SY) | ONE(IS))
#define IDEOGRAPH (ONE(ID) | ONE(EB) | ONE(EM))
#define HANGUL (ONE(JL) | ONE(JV) | ONE(JT) | ONE(H2) | ONE(H3))
#define ANY UINT64_MAX

typedef struct Pair {
  uint64_t before, after;
} Pair;

// Never parted, even by spaces.
static const Pair ACROSS_SPACES[] = {
    {ANY, ONE(WJ) | CLOSING | ONE(EX) | ONE(IS) | ONE(SY)}, // LB11, LB13
    {OPENING, ANY},                                         // LB14
    {ONE(QU), OPENING},                                     // LB15
    {CLOSING, ONE(NS)},                                     // LB16
    {ONE(B2), ONE(B2)},                                     // LB17
    {0, 0},
};

// Never parted when they touch.
static const Pair GLUED[] = {
    {ONE(WJ) | ONE(GL) | ONE(QU), ANY}, // LB11, LB12, LB19
    {~(ONE(BA) | ONE(HY)), ONE(GL)},    // LB12a
    {ANY, ONE(QU)},                     // LB19
    {0, 0},
};

// The same, unless one is an inline object.
static const Pair JOINED[] = {
    {ANY, ONE(BA) | ONE(HY) | ONE(NS) | ONE(IN)},     // LB21, LB22
    {ONE(BB), ANY},                                   // LB21
    {ONE(SY), ONE(HL)},                               // LB21b
    {LETTER | ONE(NU), LETTER | ONE(NU) | ONE(OP)},   // LB23, LB28, LB30
    {ONE(PR), IDEOGRAPH | HANGUL},                    // LB23a, LB27
    {IDEOGRAPH | HANGUL, ONE(PO)},                    // LB23a, LB27
    {AFFIX | ONE(IS) | ONE(CP), LETTER},              // LB24, LB29, LB30
    {LETTER, AFFIX},                                  // LB24
    {AFFIX | ONE(HY) | ONE(CP), ONE(NU)},             // LB25, LB30
    {ONE(JL), ONE(JL) | ONE(JV) | ONE(H2) | ONE(H3)}, // LB26
    {ONE(JV) | ONE(H2), ONE(JV) | ONE(JT)},           // LB26
    {ONE(JT) | ONE(H3), ONE(JT)},                     // LB26
    {ONE(EB), ONE(EM)},                               // LB30b
    {0, 0},
};

// What came before a place, with marks counted as part of their letters.
typedef struct Scan {
  uint64_t last, before_last;
  uint64_t before_spaces; // the last that was not a space
  bool is_in_number;      // a digit, then only digits and separators
  bool is_after_number;   // such a number, then perhaps a closing bracket
  bool is_half_a_flag;
} Scan;

static uint64_t class_of(uint32_t code) {
  return (uint64_t)1 << unicode_line_class(code);
}

static bool is_among(const Pair *pairs, uint64_t before, uint64_t after) {
  for (; pairs->before; pairs++) {
    if ((pairs->before & before) && (pairs->after & after)) {
      return true;
    }
  }
  return false;
}

static bool starts_with_digit(const uint32_t *codes, size_t count) {
  size_t at = 0;
  while (at < count && (class_of(codes[at]) & MARK)) {
    at++;
  }
  return at < count && class_of(codes[at]) == ONE(NU);
}

// LB25. `rest` is what follows `next`.
static bool continues_number(const Scan *scan, uint64_t next, const uint32_t *rest, size_t count) {
  return (scan->is_in_number && next == ONE(NU)) || (scan->is_after_number && (next & AFFIX)) ||
         ((scan->last & AFFIX) && (next & OPENING) && starts_with_digit(rest, count));
}

static bool may_break(const Scan *scan, uint64_t next, const uint32_t *rest, size_t count) {
  if (scan->last & LINE_END) { // LB4, LB5
    return !(scan->last == ONE(CR) && next == ONE(LF));
  }
  if (next & (LINE_END | ONE(SP) | ONE(ZW))) { // LB6, LB7
    return false;
  }
  if (scan->before_spaces == ONE(ZW)) { // LB8
    return true;
  }
  if (is_among(ACROSS_SPACES, scan->before_spaces, next)) {
    return false;
  }
  if (scan->last == ONE(SP)) { // LB18
    return true;
  }
  if (is_among(GLUED, scan->last, next)) {
    return false;
  }
  if ((scan->last | next) & ONE(CB)) { // LB20
    return true;
  }
  bool follows_hebrew_hyphen = scan->before_last == ONE(HL) && (scan->last & (ONE(HY) | ONE(BA)));
  return !(is_among(JOINED, scan->last, next) || follows_hebrew_hyphen || // LB21a
           continues_number(scan, next, rest, count) ||
           (scan->is_half_a_flag && next == ONE(RI))); // LB30a
}

static void advance(Scan *scan, uint64_t next) {
  bool closes_number = scan->is_in_number && (next & CLOSING);
  scan->is_in_number = next == ONE(NU) || (scan->is_in_number && (next & IN_NUMBER));
  scan->is_after_number = scan->is_in_number || closes_number;
  scan->is_half_a_flag = next == ONE(RI) && !scan->is_half_a_flag;
  scan->before_spaces = next == ONE(SP) ? scan->before_spaces : next;
  scan->before_last = scan->last;
  scan->last = next;
}

void line_breaks_find(const uint32_t *codes, size_t count, bool *may_start) {
  Scan scan = {.last = ONE(BK), .before_spaces = ONE(BK)};
  bool follows_joiner = false;
  for (size_t at = 0; at < count; at++) {
    uint64_t class = class_of(codes[at]);
    may_start[at] = false;
    if (!(class & MARK) || (scan.last & (LINE_END | ONE(SP) | ONE(ZW)))) { // LB9
      uint64_t next = class & MARK ? ONE(AL) : class;                      // LB10
      may_start[at] = at > 0 && !follows_joiner &&                         // LB2, LB8a
                      may_break(&scan, next, codes + at + 1, count - at - 1);
      advance(&scan, next);
    }
    follows_joiner = class == ONE(ZWJ);
  }
}
