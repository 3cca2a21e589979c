#include "unit.h"
#include "visual/sheet.h"

#include <string.h>

// The frames that a clip shows, a digit for each second, on a grid whose frames last a second.
static void assert_plays(Clip clip, const char *expected, double seconds) {
  Sheet *sheet = sheet_create();
  sheet_cut_grid(sheet, 80, 10, 8, 1);
  char shown[32] = {0};
  for (size_t i = 0; i < strlen(expected); i++) {
    shown[i] = (char)('0' + clip_frame(sheet, &clip, (double)i));
    assert_int_equal(clip_frame(sheet, &clip, (double)i + 0.999), shown[i] - '0');
  }
  assert_string_equal(shown, expected);
  assert_near(clip_seconds(sheet, &clip), seconds, 0);
  sheet_destroy(sheet);
}

TEST(each_direction_loops) {
  assert_plays((Clip){2, 4, 0, ASEPRITE_FORWARD}, "234234234", 3);
  assert_plays((Clip){2, 4, 0, ASEPRITE_REVERSE}, "432432432", 3);
  assert_plays((Clip){2, 5, 0, ASEPRITE_PINGPONG}, "2345432345432", 6);
  assert_plays((Clip){2, 5, 0, ASEPRITE_PINGPONG_REVERSE}, "5432345432345", 6);
}

TEST(a_repeat_count_ends_on_the_last_frame_shown) {
  assert_plays((Clip){2, 4, 2, ASEPRITE_FORWARD}, "23423444", 6);
  assert_plays((Clip){2, 4, 1, ASEPRITE_REVERSE}, "43222", 3);
  assert_plays((Clip){2, 4, 1, ASEPRITE_PINGPONG}, "23444", 3);
  assert_plays((Clip){2, 4, 2, ASEPRITE_PINGPONG}, "2343222", 5);
  assert_plays((Clip){2, 4, 3, ASEPRITE_PINGPONG_REVERSE}, "432343222", 7);
}

TEST(short_and_stale_clips_stay_within_the_sheet) {
  assert_plays((Clip){3, 3, 0, ASEPRITE_PINGPONG}, "3333", 1);
  assert_plays((Clip){3, 4, 0, ASEPRITE_PINGPONG}, "34343", 2);
  assert_plays((Clip){6, 99, 0, ASEPRITE_FORWARD}, "6767", 2);
  assert_plays((Clip){50, 99, 0, ASEPRITE_REVERSE}, "777", 1);
}

TEST(an_export_keeps_its_durations_and_must_fit_its_picture) {
  AsepriteFrame frames[] = {{.width = 8, .height = 8, .milliseconds = 50},
                            {.x = 8, .width = 8, .height = 8, .milliseconds = 200}};
  AsepriteSheet export = {.frames = frames, .frame_count = 2};
  Sheet *sheet = sheet_create();
  Error error;
  assert_false(sheet_cut_export(sheet, &export, 15, 8, &error));
  assert_non_null(strstr(error.message, "frame 1"));
  assert_int_equal(sheet->frame_count, 1);
  assert_true(sheet_cut_export(sheet, &export, 16, 8, &error));
  for (int tick = 0; tick < 60 * 3600; tick++) {
    assert_int_equal(clip_frame(sheet, &(Clip){.to = 1}, tick / 60.0), tick % 15 >= 3);
  }
  sheet_destroy(sheet);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_direction_loops),
      cmocka_unit_test(a_repeat_count_ends_on_the_last_frame_shown),
      cmocka_unit_test(short_and_stale_clips_stay_within_the_sheet),
      cmocka_unit_test(an_export_keeps_its_durations_and_must_fit_its_picture),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
