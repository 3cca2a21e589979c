#include "base/text.h"
#include "unit.h"

#include <string.h>

#define SIZED(literal) literal, sizeof(literal) - 1

static void assert_round_trip(const char *bytes, size_t size, TextEncoding expected,
                              const char *utf8) {
  Bytes text;
  Bytes again;
  TextEncoding encoding;
  Error error;
  assert_true(text_decode_data(bytes, size, &text, &encoding, &error));
  assert_int_equal(encoding, expected);
  assert_string_equal(text.data, utf8);
  assert_true(text_encode(text.data, text.size, encoding, &again, &error));
  assert_int_equal(again.size, size);
  assert_memory_equal(again.data, bytes, size);
  memory_free(text.data);
  memory_free(again.data);
}

TEST(every_encoding_reads_and_saves_back_the_same) {
  assert_round_trip(SIZED(""), TEXT_UTF8, "");
  assert_round_trip(SIZED("a敵\r\n"), TEXT_UTF8, "a敵\r\n");
  assert_round_trip(SIZED("\xEF\xBB\xBFé"), TEXT_UTF8_BOM, "é");
  assert_round_trip(SIZED("\xFF\xFEx\0\x3D\xD8\x00\xDE"), TEXT_UTF16_LE_BOM, "x😀");
  assert_round_trip(SIZED("\xFE\xFF\x65\x75"), TEXT_UTF16_BE_BOM, "敵");
  assert_round_trip(SIZED("{\0\x75\x65}\0"), TEXT_UTF16_LE, "{敵}");
  assert_round_trip(SIZED("\0{\0}"), TEXT_UTF16_BE, "{}");
  assert_round_trip(SIZED("caf\xE9 \x80\x81"), TEXT_WINDOWS_1252, "café €\xC2\x81");
}

TEST(a_script_keeps_bytes_that_are_not_utf8) {
  Bytes text;
  TextEncoding encoding;
  Error error;
  assert_true(text_decode(SIZED("caf\xE9"), &text, &encoding, &error));
  assert_int_equal(encoding, TEXT_UNKNOWN);
  assert_string_equal(text.data, "caf\xE9");
  memory_free(text.data);
}

TEST(what_cannot_be_read_or_saved_is_explained) {
  Bytes text;
  TextEncoding encoding;
  Error error;
  assert_false(text_decode(SIZED("\xFF\xFEx\0y"), &text, &encoding, &error));
  assert_non_null(strstr(error.message, "middle of a character"));
  assert_false(text_decode(SIZED("\xFF\xFE\n\0\x3D\xD8"), &text, &encoding, &error));
  assert_non_null(strstr(error.message, "line 2"));
  assert_false(text_decode(SIZED("\xFF\xFE\0\0x\0\0\0"), &text, &encoding, &error));
  assert_non_null(strstr(error.message, "UTF-32"));
  assert_false(text_encode(SIZED("敵"), TEXT_WINDOWS_1252, &text, &error));
  assert_non_null(strstr(error.message, "U+6575"));
}

TEST(a_bad_sequence_costs_one_byte_at_a_time) {
  const char *const overlong_surrogate_and_cut = "\xC0\x80\xED\xA0\x80\xE6\x95";
  size_t size = strlen(overlong_surrogate_and_cut);
  for (size_t i = 0, offset = 0; i < size; i++) {
    assert_int_equal(text_next(overlong_surrogate_and_cut, size, &offset), TEXT_REPLACEMENT);
    assert_int_equal(offset, i + 1);
  }
}

TEST(places_count_characters_and_any_line_end) {
  TextPlace place;
  text_place(SIZED("a\r\nb\rc\n敵é!"), 12, &place);
  assert_int_equal(place.line, 4);
  assert_int_equal(place.column, 3);
}

TEST(shift_jis_is_told_from_western_text) {
  assert_round_trip(SIZED("\042\225\134\216\246\042"), TEXT_SHIFT_JIS, "\"表示\"");
  assert_round_trip(SIZED("\042\214\225\042"), TEXT_SHIFT_JIS, "\"剣\"");
  assert_round_trip(SIZED("HP\202\252\207@\266\305"), TEXT_SHIFT_JIS, "HPが①ｶﾅ");
  assert_round_trip(SIZED("<?xml encoding=\042Shift_JIS\042?>a\214\225"), TEXT_SHIFT_JIS,
                    "<?xml encoding=\"Shift_JIS\"?>a剣");
  assert_round_trip(SIZED("\351l\351phant"), TEXT_WINDOWS_1252, "éléphant");
  assert_round_trip(SIZED("I\222m \223ok"), TEXT_WINDOWS_1252, "I’m “ok");
  assert_round_trip(SIZED("don\222t"), TEXT_WINDOWS_1252, "don’t");
  assert_round_trip(SIZED("\042caf\351\134n\042"), TEXT_WINDOWS_1252, "\"café\\n\"");
  assert_round_trip(SIZED("\042\304pfel\042"), TEXT_WINDOWS_1252, "\"Äpfel\"");
  assert_round_trip(SIZED("\212koda"), TEXT_WINDOWS_1252, "Škoda");
  Bytes bytes;
  Error error;
  assert_false(text_encode(SIZED("é"), TEXT_SHIFT_JIS, &bytes, &error));
  assert_string_equal(error.message, "Shift-JIS has no character U+00E9; save the file as UTF-8");
}

static bool is_refused(const char *bytes) {
  Bytes text;
  TextEncoding encoding;
  Error error;
  assert_true(text_decode(bytes, strlen(bytes), &text, &encoding, &error));
  memory_free(text.data);
  return encoding == TEXT_UNKNOWN && text_is_foreign(bytes, strlen(bytes));
}

TEST(other_scripts_are_told_from_western_text) {
  assert_true(is_refused("\042\244\263\244\363\244\313\244\301\244\317\042")); // EUC-JP
  assert_true(is_refused("\042\267\365\042"));                                 // EUC-JP
  assert_true(is_refused("HP\244\254\262\363\311\374"));                       // EUC-JP
  assert_true(is_refused("\042\277\252\312\274\323\316\317\267\042"));         // GBK
  assert_true(
      is_refused("\042\351_\312\274\337[\221\362\243\254\253@\265\303\214\232\204\246\042")); // GBK
  assert_true(is_refused("\042\304\340\042"));                   // CP1251
  assert_true(is_refused("\042\337 \342 \350\343\360\345\042")); // CP1251
  assert_true(is_refused("\134n\317\360\350\342\345\362"));      // CP1251
  assert_true(is_refused("\042\275\303\300\333\042"));           // EUC-KR
  assert_true(is_refused("\042\351\307\322\301\042"));           // KOI8-R
  assert_true(is_refused("\042\320\341\337\356\345\042"));       // CP1253
  assert_false(is_refused("a\347\343o"));                        // ação
  assert_false(is_refused("J\344\344tel\366"));                  // Jäätelö
  assert_false(is_refused("\253 \307a\205 \273 \227\227"));      // « Ça… » ——
  assert_false(is_refused("\336\372 ert g\363\360ur"));          // Þú ert góður
  assert_false(is_refused("\241\277Qu\351?"));                   // ¡¿Qué?
  assert_false(is_refused("\267\267\267\267\267\267"));          // ······
  assert_false(is_refused("20 \260C \261 \275"));                // 20 °C ± ½
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_encoding_reads_and_saves_back_the_same),
      cmocka_unit_test(a_script_keeps_bytes_that_are_not_utf8),
      cmocka_unit_test(what_cannot_be_read_or_saved_is_explained),
      cmocka_unit_test(a_bad_sequence_costs_one_byte_at_a_time),
      cmocka_unit_test(places_count_characters_and_any_line_end),
      cmocka_unit_test(shift_jis_is_told_from_western_text),
      cmocka_unit_test(other_scripts_are_told_from_western_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
