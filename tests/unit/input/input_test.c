#include "unit.h"

#include <string.h>

#include "input/input.h"

static void feed(Input *input, InputEventKind kind, const char *button) {
  input_feed(input, &(InputEvent){.kind = kind, .code = input_button_code(button)});
}

static int next_state(Input *input, const char *button) {
  input_begin_tick(input);
  return input->tick.buttons[input_button_code(button)];
}

TEST(a_press_is_seen_once_and_then_held) {
  Input input = {0};
  feed(&input, INPUT_PRESS, "space");
  assert_int_equal(next_state(&input, "space"), BUTTON_DOWN | BUTTON_PRESSED);
  feed(&input, INPUT_PRESS, "space");
  assert_int_equal(next_state(&input, "space"), BUTTON_DOWN);
  feed(&input, INPUT_RELEASE, "space");
  assert_int_equal(next_state(&input, "space"), BUTTON_RELEASED);
  assert_int_equal(next_state(&input, "space"), 0);
}

TEST(a_tap_within_one_tick_is_not_lost) {
  Input input = {0};
  feed(&input, INPUT_PRESS, "a");
  feed(&input, INPUT_RELEASE, "a");
  feed(&input, INPUT_PRESS, "no such button");
  assert_int_equal(next_state(&input, "a"), BUTTON_PRESSED | BUTTON_RELEASED);
}

TEST(a_press_keeps_the_modifiers_that_were_down_for_it) {
  Input input = {0};
  assert_int_equal(input_button_code("left_shift"), INPUT_FIRST_MODIFIER);
  feed(&input, INPUT_PRESS, "left_shift");
  feed(&input, INPUT_PRESS, "a");
  feed(&input, INPUT_RELEASE, "left_shift");
  feed(&input, INPUT_PRESS, "right_super");
  feed(&input, INPUT_PRESS, "b");
  feed(&input, INPUT_RELEASE, "right_super");
  feed(&input, INPUT_PRESS, "c");
  feed(&input, INPUT_PRESS, "right_shift");
  feed(&input, INPUT_RELEASE, "right_shift");
  feed(&input, INPUT_PRESS, "d");
  input_begin_tick(&input);
  assert_int_equal(input.tick.modifiers[input_button_code("a")], 1);
  assert_int_equal(input.tick.modifiers[input_button_code("b")], 1 << (INPUT_MODIFIERS - 1));
  assert_int_equal(input.tick.modifiers[input_button_code("c")], 0);
  assert_int_equal(input.tick.modifiers[input_button_code("d")], 2);
}

TEST(a_stick_works_its_direction_buttons) {
  Input input = {0};
  input_feed(&input, &(InputEvent){.kind = INPUT_AXIS, .code = INPUT_AXIS_LEFT_X, .value = {-0.3}});
  assert_int_equal(next_state(&input, "pad_stick_left"), 0);
  assert_near(input.tick.strength[input_button_code("pad_stick_left")], 0.3, 0);
  input_feed(&input, &(InputEvent){.kind = INPUT_AXIS, .code = INPUT_AXIS_LEFT_X, .value = {0.9}});
  assert_int_equal(next_state(&input, "pad_stick_right"), BUTTON_DOWN | BUTTON_PRESSED);
  assert_near(input.tick.strength[input_button_code("pad_stick_left")], 0, 0);
}

TEST(too_much_text_is_cut_between_characters) {
  Input input = {0};
  for (int i = 0; i < 200; i++) {
    input_feed(&input, &(InputEvent){.kind = INPUT_TEXT, .text = "é"});
  }
  input_begin_tick(&input);
  assert_int_equal(strlen(input.tick.text), 254);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_press_is_seen_once_and_then_held),
      cmocka_unit_test(a_tap_within_one_tick_is_not_lost),
      cmocka_unit_test(a_press_keeps_the_modifiers_that_were_down_for_it),
      cmocka_unit_test(a_stick_works_its_direction_buttons),
      cmocka_unit_test(too_much_text_is_cut_between_characters),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
