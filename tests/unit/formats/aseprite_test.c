#include "formats/aseprite.h"
#include "unit.h"

#include <string.h>

#define FRAME "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}"

static Error error;

static AsepriteSheet *parse(const char *text) {
  return aseprite_parse(text, strlen(text), &error);
}

TEST(the_hash_form_keeps_the_files_order_and_trims) {
  AsepriteSheet *sheet =
      parse("{\"frames\": {\"a 2\": " FRAME ", \"a 10\": {\"duration\": 40,"
            "\"frame\": {\"x\": 8, \"y\": 1, \"w\": 3, \"h\": 4},"
            "\"spriteSourceSize\": {\"x\": 2, \"y\": 5}, \"sourceSize\": {\"w\": 9, \"h\": 10}}},"
            "\"meta\": {\"image\": \"G:\\\\art\\\\a.png\"}}");
  const AsepriteFrame *frame = &sheet->frames[1];
  assert_string_equal(frame->name, "a 10");
  assert_true(frame->x == 8 && frame->y == 1 && frame->width == 3 && frame->height == 4);
  assert_true(frame->offset_x == 2 && frame->offset_y == 5 && frame->milliseconds == 40);
  assert_true(frame->canvas_width == 9 && frame->canvas_height == 10);
  assert_string_equal(sheet->image, "G:/art/a.png");
  assert_string_equal(sheet->image_name, "a.png");
  aseprite_free(sheet);
}

TEST(tags_are_cut_to_the_frames) {
  AsepriteSheet *sheet =
      parse("{\"frames\": [" FRAME "," FRAME "], \"meta\": {\"frameTags\": ["
            "{\"name\": \"gone\", \"from\": 5, \"to\": 7},"
            "{\"name\": \"go\", \"from\": -1, \"to\": 9, \"repeat\": \"2\","
            " \"direction\": \"pingpong_reverse\"}, {\"name\": \"go\", \"from\": 1, \"to\": 1}]}}");
  const AsepriteTag *tag = sheet->tags;
  assert_int_equal(sheet->tag_count, 2);
  assert_string_equal(tag->name, "go");
  assert_true(tag->from == 0 && tag->to == 1 && tag->repeat == 2);
  assert_int_equal(tag->direction, ASEPRITE_PINGPONG_REVERSE);
  aseprite_free(sheet);
}

TEST(a_refusal_gives_the_place_and_the_value) {
  assert_null(parse("{\"frames\": [\n{\"frame\": {\"x\": -3}}]}"));
  assert_string_equal(error.message, "2:12: \"x\" is -3; expected a number from 0 to 16384");
  assert_null(parse("{\"frames\": []}"));
  assert_string_equal(error.message, "1:2: \"frames\" must list from 1 to 65535 frames");
  assert_null(parse("{\"objects\": []}"));
  assert_non_null(strstr(error.message, "export the sheet from Aseprite"));
  assert_null(parse("{\"frames\": [" FRAME));
  assert_non_null(strstr(error.message, "cut short"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_hash_form_keeps_the_files_order_and_trims),
      cmocka_unit_test(tags_are_cut_to_the_frames),
      cmocka_unit_test(a_refusal_gives_the_place_and_the_value),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
