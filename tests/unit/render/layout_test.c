#include "render/layout.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"

static Fonts *fonts;
static TextStyle mono;
static double cell; // the width of one of its characters

static int set_up(void **state __attribute__((unused))) {
  fonts = fonts_create();
  mono = (TextStyle){.font = font_create(fonts, "monospace"), .size = 10, .line_height = 2};
  cell = font_glyph(mono.font, 'x')->advance * mono.size;
  return 0;
}

static int tear_down(void **state __attribute__((unused))) {
  fonts_destroy(fonts);
  return 0;
}

// expected has a bar after each line.
static void assert_lines(const char *text, double wrap, const char *expected) {
  TextStyle style = mono;
  style.wrap = wrap;
  char lines[256] = "";
  for (LayoutLine line = {0}; !line.is_last;) {
    layout_line(&style, text, strlen(text), line.next, &line);
    size_t used = strlen(lines);
    snprintf(lines + used, sizeof lines - used, "%.*s|", (int)(line.end - line.start),
             text + line.start);
  }
  assert_string_equal(lines, expected);
}

TEST(lines_end_however_they_were_typed) {
  assert_lines("", 0, "|");
  assert_lines("a\nb\r\nc\rd\n", 0, "a|b|c|d||");
}

TEST(lines_wrap_between_words) {
  assert_lines("one two three", 7 * cell, "one two|three|");
  assert_lines("one   two", 5 * cell, "one|two|");
  assert_lines("a well-made clock", 8 * cell, "a well-|made|clock|");
  assert_lines("ab -12", 4 * cell, "ab|-12|");
  assert_lines("abcdefgh", 3 * cell, "abc|def|gh|");
  assert_lines("ab", 0.1, "a|b|");
}

TEST(japanese_wraps_anywhere_but_keeps_its_punctuation) {
  if (!font_file(mono.font, U'時')) {
    print_message("Skipped: no Japanese font is installed.\n");
    skip();
  }
  assert_lines("時間を戻す", 30, "時間を|戻す|");
  assert_lines("時間だ。戻れ", 30, "時間|だ。戻|れ|");
  assert_lines("時間「戻」", 30, "時間|「戻」|");
}

TEST(the_caret_and_the_pointer_agree) {
  const char *text = "né ab\ncd";
  TextStyle style = mono;
  style.align_x = 0.5;
  Vec2 place;
  layout_caret(&style, text, 9, 3, &place);
  assert_near(place.x, -0.5 * cell, 1e-6);
  layout_caret(&style, text, 9, 9, &place);
  assert_near(place.x, cell, 1e-6);
  assert_near(place.y, 20, 0);
  static const size_t offsets[] = {0, 1, 3, 4, 5, 6, 7, 8, 9};
  for (int i = 0; i < 9; i++) {
    layout_caret(&style, text, 9, offsets[i], &place);
    assert_int_equal(layout_offset_at(&style, text, 9, place.x + 1, place.y + 1), offsets[i]);
  }
}

TEST(any_bytes_are_set_within_the_wrap) {
  static const char alphabet[] = "ab -\t\n\xe3\x81\x82\xff\xcc\x81";
  Random random = {3};
  TextStyle style = mono;
  style.wrap = 80;
  for (int round = 0; round < 300; round++) {
    char text[60];
    for (size_t i = 0; i < sizeof text; i++) {
      text[i] = alphabet[random_below(&random, sizeof alphabet)];
    }
    Vec2 extent;
    layout_measure(&style, text, sizeof text, &extent);
    assert_true(extent.x <= style.wrap + 1e-6);
  }
}

TEST(a_font_cut_short_is_refused_and_the_old_one_stays) {
  static char bytes[1 << 21];
  FILE *file = fopen(font_file(mono.font, 'x'), "rb");
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  Font *font = font_create(fonts, "sans-serif");
  Error error;
  assert_true(font_load(font, bytes, size, &error));
  for (size_t cut = 0; cut < size - 4; cut = cut * 2 + 1) {
    assert_false(font_load(font, bytes, cut, &error));
    assert_non_null(strstr(error.message, "cut short"));
  }
  assert_false(font_load(font, "this is plainly no font", 23, &error));
  assert_near(font_glyph(font, 'i')->advance * mono.size, cell, 1e-6);
}

TEST(decomposed_letters_are_set_as_composed_ones) {
  static const struct {
    const char *text;
    uint32_t character;
  } cases[] = {
      {"e\u0301", 0xe9},        {"E\u0323\u0302", 0x1ec6}, {"\u0438\u0306", 0x439},
      {"\u304b\u3099", 0x304c}, {"\u1112\u1161", 0xd558},  {"\u1112\u1161\u11ab", 0xd55c},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    LayoutPen pen = {0};
    layout_advance(&mono, cases[i].text, strlen(cases[i].text), &pen);
    assert_int_equal(pen.character, cases[i].character);
    assert_int_equal(pen.offset, strlen(cases[i].text));
  }
  LayoutPen pen = {0};
  layout_advance(&mono, "q\u0301", 3, &pen); // there is no such letter, so the mark stays apart
  assert_int_equal(pen.offset, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_end_however_they_were_typed),
      cmocka_unit_test(lines_wrap_between_words),
      cmocka_unit_test(japanese_wraps_anywhere_but_keeps_its_punctuation),
      cmocka_unit_test(decomposed_letters_are_set_as_composed_ones),
      cmocka_unit_test(the_caret_and_the_pointer_agree),
      cmocka_unit_test(any_bytes_are_set_within_the_wrap),
      cmocka_unit_test(a_font_cut_short_is_refused_and_the_old_one_stays),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
