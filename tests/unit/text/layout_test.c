#include "text/layout.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"

static Fonts *fonts;
static TextStyle mono, sans;
static double cell; // the width of one of its characters

static const TextLayout *set(const TextStyle *style, const char *text) {
  return layout_of(style, text, strlen(text));
}

static int set_up(void **state __attribute__((unused))) {
  fonts = fonts_create();
  mono = (TextStyle){.font = font_create(fonts, "monospace"), .size = 10, .line_height = 2};
  sans = (TextStyle){.font = font_create(fonts, "DejaVu Sans"), .size = 100, .line_height = 1};
  cell = set(&mono, "x")->width;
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
  const TextLayout *layout = set(&style, text);
  for (uint32_t i = 0; i < layout->line_count; i++) {
    uint32_t start = layout->characters[layout->lines[i].start].offset;
    uint32_t end = layout->characters[layout->lines[i].end].offset;
    size_t used = strlen(lines);
    snprintf(lines + used, sizeof lines - used, "%.*s|", (int)(end - start), text + start);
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
  assert_lines("a b\u00a0cd", 4 * cell, "a|b\u00a0cd|");
  assert_lines("abc\u00addef", 5 * cell, "abc\u00ad|def|");
  assert_lines("ab cd\u00adef", 5 * cell, "ab|cd\u00adef|"); // the hyphen would not fit
}

TEST(japanese_wraps_anywhere_but_keeps_its_punctuation) {
  if (!font_file(mono.font, U'時')) {
    print_message("Skipped: no Japanese font is installed.\n");
    skip();
  }
  assert_lines("時間を戻す", 30, "時間を|戻す|");
  assert_lines("時間だ。戻れ", 30, "時間|だ。戻|れ|");
  assert_lines("時間「戻」", 30, "時間|「戻」|");
  assert_lines("時間ショー", 30, "時間|ショー|");
  assert_lines("時間だ～戻", 30, "時間|だ～戻|");
  assert_lines("時間だ……", 40, "時間|だ……|");
  assert_lines("時間人々", 30, "時間|人々|");
  assert_lines("時間５％だ", 30, "時間|５％だ|");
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
  static const char alphabet[] = "ab -\t\n\xd7\x90\xc2\xad\xe3\x81\x82\xff\xcc\x81";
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
  assert_near(set(&(TextStyle){.font = font, .size = mono.size}, "i")->width, cell, 1e-6);
}

static uint32_t glyph_at(const char *text, uint32_t place) {
  const TextLayout *layout = set(&sans, text);
  assert_true(place < layout->glyph_count);
  return layout->glyphs[place].index;
}

TEST(decomposed_letters_are_set_as_composed_ones) {
  static const char *const cases[][2] = {
      {"e\u0301", "\u00e9"},      {"E\u0323\u0302", "\u1ec6"},      {"\u0438\u0306", "\u0439"},
      {"\u304b\u3099", "\u304c"}, {"\u1112\u1161\u11ab", "\ud55c"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_int_equal(glyph_at(cases[i][0], 0), glyph_at(cases[i][1], 0));
    assert_int_equal(set(&sans, cases[i][0])->character_count, 1);
  }
}

TEST(a_pile_of_accents_is_cut) {
  static char text[20002] = "x";
  for (size_t at = 1; at + 1 < sizeof text; at += 2) {
    text[at] = '\xcc';
    text[at + 1] = '\x81';
  }
  assert_int_equal(set(&sans, text)->glyph_count, 32);
}

TEST(letters_kern_and_join) {
  double apart = set(&sans, "A")->width;
  apart += set(&sans, "V")->width;
  assert_true(set(&sans, "AV")->width < apart - 2);

  uint32_t alone = glyph_at("\u0628", 0);
  assert_int_not_equal(glyph_at("\u0628\u0628\u0628", 1), alone);
  assert_int_equal(set(&sans, "\u0644\u0627")->glyph_count, 1); // lam and alef
  Vec2 between;
  layout_caret(&sans, "\u0644\u0627", 4, 2, &between);
  assert_near(between.x, set(&sans, "\u0644\u0627")->width / 2, 1e-9);
}

TEST(right_to_left_text_is_put_in_reading_order) {
  static const uint32_t shown[] = {0, 1, 6, 7, 5, 4, 3, 2};
  const TextLayout *layout = set(&sans, "a \u05d0\u05d1\u05d2 12");
  assert_int_equal(layout->glyph_count, 8);
  for (int i = 0; i < 8; i++) {
    assert_int_equal(layout->glyphs[i].character, shown[i]);
  }
  assert_int_equal(glyph_at("\u05d0(\u05d1)", 0), glyph_at("(", 0));
}

// Text with a tag in it is always shaped, so it shows what the short cut for numbers should give.
TEST(numbers_are_set_as_shaping_would_set_them) {
  static const char *const pieces[] = {"0",      "1",      "7",      "9",      " ", "V",
                                       "f",      "i",      ".",      "-",      "%", "時",
                                       "\u05d0", "\u0301", "\u2044", "\ufe0f", "\n"};
  Random random = {5};
  TextStyle style = sans;
  style.wrap = 300;
  style.has_markup = true;
  for (int round = 0; round < 2000; round++) {
    char text[64] = "[color=#fff]";
    size_t tag = strlen(text);
    for (int i = 0; i < 8; i++) {
      const char *piece = pieces[random_below(&random, sizeof pieces / sizeof *pieces)];
      snprintf(text + strlen(text), sizeof text - strlen(text), "%s", piece);
    }
    PlacedGlyph shaped[32];
    uint32_t count = set(&style, text)->glyph_count;
    memcpy(shaped, set(&style, text)->glyphs, count * sizeof *shaped);
    const TextLayout *quick = set(&style, text + tag);
    assert_int_equal(quick->glyph_count, count);
    for (uint32_t i = 0; i < count; i++) {
      assert_int_equal(quick->glyphs[i].index, shaped[i].index);
      assert_near(quick->glyphs[i].x, shaped[i].x, 0);
    }
  }
}

TEST(layouts_outlast_a_flood_of_others) {
  const TextLayout *first = set(&mono, "kept");
  for (int i = 0; i < 4000; i++) {
    char text[64];
    snprintf(text, sizeof text, "%060d", i);
    for (char *at = text; *at; at++) {
      *at += 'a' - '0'; // numbers would all share one layout
    }
    assert_near(set(&mono, text)->width, 60 * cell, 1e-6);
    assert_ptr_equal(set(&mono, "kept"), first);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_end_however_they_were_typed),
      cmocka_unit_test(lines_wrap_between_words),
      cmocka_unit_test(japanese_wraps_anywhere_but_keeps_its_punctuation),
      cmocka_unit_test(decomposed_letters_are_set_as_composed_ones),
      cmocka_unit_test(a_pile_of_accents_is_cut),
      cmocka_unit_test(letters_kern_and_join),
      cmocka_unit_test(right_to_left_text_is_put_in_reading_order),
      cmocka_unit_test(numbers_are_set_as_shaping_would_set_them),
      cmocka_unit_test(layouts_outlast_a_flood_of_others),
      cmocka_unit_test(the_caret_and_the_pointer_agree),
      cmocka_unit_test(any_bytes_are_set_within_the_wrap),
      cmocka_unit_test(a_font_cut_short_is_refused_and_the_old_one_stays),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
