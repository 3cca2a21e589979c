// The names of every key, mouse button and gamepad button.
#include "input/input.h"

#include <string.h>

// clang-format off
#define PAD(pad) \
  pad "_a", pad "_b", pad "_x", pad "_y", pad "_back", pad "_guide", pad "_start", \
  pad "_left", pad "_right", pad "_up", pad "_down", \
  pad "_left_shoulder", pad "_right_shoulder", pad "_left_trigger", pad "_right_trigger", \
  pad "_stick_click", pad "_stick_left", pad "_stick_right", pad "_stick_up", pad "_stick_down", \
  pad "_aim_click", pad "_aim_left", pad "_aim_right", pad "_aim_up", pad "_aim_down"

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
  "semicolon", "apostrophe", "grave", "comma", "period", "slash", "iso_backslash",
  "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
  "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
  "keypad_enter", "keypad_plus", "keypad_minus", "keypad_multiply", "keypad_divide",
  "keypad_period",
  "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
  PAD("pad"), PAD("pad1"), PAD("pad2"), PAD("pad3"), PAD("pad4"),
  PAD("pad5"), PAD("pad6"), PAD("pad7"), PAD("pad8"),
};
// clang-format on

// What the keys from "minus" to "slash" type.
static const char punctuation[] = "-=[]\\;'`,./";

enum {
  MOUSE_BUTTONS = 5,
  COUNT = sizeof names / sizeof *names,
  FIRST_PAD_BUTTON = INPUT_KEYS + MOUSE_BUTTONS,
};

_Static_assert(COUNT == FIRST_PAD_BUTTON + (INPUT_PADS + 1) * INPUT_PAD_BUTTONS, "count the keys");
_Static_assert((int)COUNT <= (int)INPUT_MAX_BUTTONS, "raise INPUT_MAX_BUTTONS");

int input_button_count(void) {
  return COUNT;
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

int input_button_pad(int code) {
  return code < FIRST_PAD_BUTTON ? -1 : (code - FIRST_PAD_BUTTON) / INPUT_PAD_BUTTONS;
}

int input_button_on_pad(int code, int pad) {
  return code + (pad - input_button_pad(code)) * INPUT_PAD_BUTTONS;
}

char input_us_character(int code) {
  if (names[code][1] == 0) {
    return names[code][0];
  }
  int nth = code - input_button_code("minus");
  return (char)(nth >= 0 && nth < (int)strlen(punctuation) ? punctuation[nth] : 0);
}
