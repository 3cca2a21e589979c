// Unicode's own test files, from Debian's unicode-data.
#include "text/graphemes.h"
#include "text/line_breaks.h"
#include "text/normalize.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_CODES = 256
};

typedef void FindBreaks(const uint32_t *codes, size_t count, bool *breaks);

// A case is code points with a sign before each: ÷ for a break, and × for none.
static void assert_case(char *line, int number, FindBreaks *find) {
  uint32_t codes[MOST_CODES];
  bool expected[MOST_CODES] = {0};
  bool found[MOST_CODES];
  size_t count = 0;
  line[strcspn(line, "#")] = 0;
  for (char *word = strtok(line, " \t"); word; word = strtok(NULL, " \t")) {
    if (strcmp(word, "÷") == 0 || strcmp(word, "×") == 0) {
      expected[count] = strcmp(word, "÷") == 0;
    } else {
      codes[count++] = strtoul(word, NULL, 16);
    }
  }
  find(codes, count, found);
  for (size_t at = 1; at < count; at++) {
    if (found[at] != expected[at]) {
      fail_msg("line %d differs before U+%04X", number, codes[at]);
    }
  }
}

static void assert_file(const char *path, FindBreaks *find, int least_cases) {
  FILE *file = fopen(path, "r");
  char line[8192] = "";
  if (!file || !fgets(line, sizeof line, file) || !strstr(line, "-15.0.")) {
    print_message("Skipped: version 15.0 of %s is not installed.\n", path);
    skip();
    return;
  }
  int cases = 0;
  for (int number = 2; fgets(line, sizeof line, file); number++) {
    if (line[0] != '#') {
      assert_case(line, number, find);
      cases++;
    }
  }
  fclose(file);
  assert_true(cases >= least_cases);
}

static void find_graphemes(const uint32_t *codes, size_t count, bool *breaks) {
  GraphemeScan scan = {0};
  for (size_t at = 0; at < count; at++) {
    breaks[at] = grapheme_starts(&scan, codes[at]);
  }
}

TEST(lines_break_as_unicode_says) {
  assert_file("/usr/share/unicode/auxiliary/LineBreakTest.txt", line_breaks_find, 7654);
}

TEST(characters_end_as_unicode_says) {
  assert_file("/usr/share/unicode/auxiliary/GraphemeBreakTest.txt", find_graphemes, 602);
}

TEST(both_spellings_of_a_name_have_one_composed_form) {
  static const char *const cases[][2] = {
      {"Cafe\u0301", "Caf\u00e9"},      {"E\u0302\u0323", "\u1ec6"}, {"\u304b\u3099", "\u304c"},
      {"\u1112\u1161\u11ab", "\ud55c"}, {"\u212b", "\u00c5"},        {"q\u0301", "q\u0301"},
      {"\u0958", "\u0915\u093c"},       {"a\xff", "a\xff"},          {"", ""},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    Bytes composed;
    normalize_text(cases[i][0], strlen(cases[i][0]), &composed);
    assert_string_equal(composed.data, cases[i][1]);
    memory_free(composed.data);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_break_as_unicode_says),
      cmocka_unit_test(characters_end_as_unicode_says),
      cmocka_unit_test(both_spellings_of_a_name_have_one_composed_form),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
