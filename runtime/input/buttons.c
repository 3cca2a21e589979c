// The names of every key, mouse button and gamepad button.
#include "input/input.h"

#include <string.h>

// clang-format off
static const char *const names[] = {
  "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
  "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
  "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
  "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
  "space", "enter", "escape", "tab", "backspace", "delete", "insert",
  "left", "right", "up", "down", "home", "end", "page_up", "page_down",
  "left_shift", "right_shift", "left_ctrl", "right_ctrl",
  "left_alt", "right_alt", "left_super", "right_super", "caps_lock",
  "minus", "equals", "left_bracket", "right_bracket", "backslash",
  "semicolon", "apostrophe", "grave", "comma", "period", "slash",
  "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
  "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
  "keypad_enter", "keypad_plus", "keypad_minus", "keypad_multiply", "keypad_divide",
  "keypad_period",
  "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
  "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
  "pad_left", "pad_right", "pad_up", "pad_down",
  "pad_left_shoulder", "pad_right_shoulder", "pad_left_trigger", "pad_right_trigger",
  "pad_stick_click", "pad_stick_left", "pad_stick_right", "pad_stick_up", "pad_stick_down",
  "pad_aim_click", "pad_aim_left", "pad_aim_right", "pad_aim_up", "pad_aim_down",
};
// clang-format on

_Static_assert(sizeof names / sizeof *names <= INPUT_MAX_BUTTONS, "raise INPUT_MAX_BUTTONS");

int input_button_count(void) {
  return sizeof names / sizeof *names;
}

int input_button_code(const char *name) {
  for (int code = 0; code < input_button_count(); code++) {
    if (strcmp(names[code], name) == 0) {
      return code;
    }
  }
  return -1;
}

const char *input_button_name(int code) {
  return names[code];
}
