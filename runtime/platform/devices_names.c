#include "platform/devices_names.h"

#include <SDL.h>

#include "input/input.h"

#define KEY(scancode, name) [SDL_SCANCODE_##scancode] = (name)
#define PAD(button, name) [SDL_CONTROLLER_BUTTON_##button] = (name)

// clang-format off
static const char *const key_names[SDL_NUM_SCANCODES] = {
  KEY(A, "a"), KEY(B, "b"), KEY(C, "c"), KEY(D, "d"), KEY(E, "e"), KEY(F, "f"), KEY(G, "g"),
  KEY(H, "h"), KEY(I, "i"), KEY(J, "j"), KEY(K, "k"), KEY(L, "l"), KEY(M, "m"), KEY(N, "n"),
  KEY(O, "o"), KEY(P, "p"), KEY(Q, "q"), KEY(R, "r"), KEY(S, "s"), KEY(T, "t"), KEY(U, "u"),
  KEY(V, "v"), KEY(W, "w"), KEY(X, "x"), KEY(Y, "y"), KEY(Z, "z"),
  KEY(0, "0"), KEY(1, "1"), KEY(2, "2"), KEY(3, "3"), KEY(4, "4"),
  KEY(5, "5"), KEY(6, "6"), KEY(7, "7"), KEY(8, "8"), KEY(9, "9"),
  KEY(F1, "f1"), KEY(F2, "f2"), KEY(F3, "f3"), KEY(F4, "f4"), KEY(F5, "f5"), KEY(F6, "f6"),
  KEY(F7, "f7"), KEY(F8, "f8"), KEY(F9, "f9"), KEY(F10, "f10"), KEY(F11, "f11"), KEY(F12, "f12"),
  KEY(SPACE, "space"), KEY(RETURN, "enter"), KEY(ESCAPE, "escape"), KEY(TAB, "tab"),
  KEY(BACKSPACE, "backspace"), KEY(DELETE, "delete"), KEY(INSERT, "insert"),
  KEY(LEFT, "left"), KEY(RIGHT, "right"), KEY(UP, "up"), KEY(DOWN, "down"),
  KEY(HOME, "home"), KEY(END, "end"), KEY(PAGEUP, "page_up"), KEY(PAGEDOWN, "page_down"),
  KEY(LSHIFT, "left_shift"), KEY(RSHIFT, "right_shift"),
  KEY(LCTRL, "left_ctrl"), KEY(RCTRL, "right_ctrl"), KEY(LALT, "left_alt"), KEY(RALT, "right_alt"),
  KEY(LGUI, "left_super"), KEY(RGUI, "right_super"), KEY(CAPSLOCK, "caps_lock"),
  KEY(MINUS, "minus"), KEY(EQUALS, "equals"),
  KEY(LEFTBRACKET, "left_bracket"), KEY(RIGHTBRACKET, "right_bracket"),
  KEY(BACKSLASH, "backslash"), KEY(SEMICOLON, "semicolon"), KEY(APOSTROPHE, "apostrophe"),
  KEY(GRAVE, "grave"), KEY(COMMA, "comma"), KEY(PERIOD, "period"), KEY(SLASH, "slash"),
  KEY(NONUSBACKSLASH, "iso_backslash"),
  KEY(KP_0, "keypad_0"), KEY(KP_1, "keypad_1"), KEY(KP_2, "keypad_2"), KEY(KP_3, "keypad_3"),
  KEY(KP_4, "keypad_4"), KEY(KP_5, "keypad_5"), KEY(KP_6, "keypad_6"), KEY(KP_7, "keypad_7"),
  KEY(KP_8, "keypad_8"), KEY(KP_9, "keypad_9"), KEY(KP_ENTER, "keypad_enter"),
  KEY(KP_PLUS, "keypad_plus"), KEY(KP_MINUS, "keypad_minus"), KEY(KP_MULTIPLY, "keypad_multiply"),
  KEY(KP_DIVIDE, "keypad_divide"), KEY(KP_PERIOD, "keypad_period"),
};

static const char *const mouse_names[] = {
  [SDL_BUTTON_LEFT] = "mouse_left", [SDL_BUTTON_MIDDLE] = "mouse_middle",
  [SDL_BUTTON_RIGHT] = "mouse_right", [SDL_BUTTON_X1] = "mouse_back",
  [SDL_BUTTON_X2] = "mouse_forward",
};

static const char *const pad_names[] = {
  PAD(A, "pad_a"), PAD(B, "pad_b"), PAD(X, "pad_x"), PAD(Y, "pad_y"),
  PAD(BACK, "pad_back"), PAD(GUIDE, "pad_guide"), PAD(START, "pad_start"),
  PAD(LEFTSTICK, "pad_stick_click"), PAD(RIGHTSTICK, "pad_aim_click"),
  PAD(LEFTSHOULDER, "pad_left_shoulder"), PAD(RIGHTSHOULDER, "pad_right_shoulder"),
  PAD(DPAD_UP, "pad_up"), PAD(DPAD_DOWN, "pad_down"),
  PAD(DPAD_LEFT, "pad_left"), PAD(DPAD_RIGHT, "pad_right"),
};
// clang-format on

static int look_up(const char *const *names, int count, int index) {
  return index >= 0 && index < count && names[index] ? input_button_code(names[index]) : -1;
}

int devices_key_button(int scancode) {
  return look_up(key_names, SDL_arraysize(key_names), scancode);
}

int devices_mouse_button(int button) {
  return look_up(mouse_names, SDL_arraysize(mouse_names), button);
}

int devices_pad_button(int button) {
  return look_up(pad_names, SDL_arraysize(pad_names), button);
}
