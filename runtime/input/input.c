#include "input/input.h"

#include <string.h>

// How far a stick or trigger goes before its button is down.
static const double axis_threshold = 0.5;

// The buttons that each axis works, toward -1 and toward 1.
static const char *const axis_buttons[INPUT_AXIS_COUNT][2] = {
    [INPUT_AXIS_LEFT_X] = {"pad_stick_left", "pad_stick_right"},
    [INPUT_AXIS_LEFT_Y] = {"pad_stick_up", "pad_stick_down"},
    [INPUT_AXIS_RIGHT_X] = {"pad_aim_left", "pad_aim_right"},
    [INPUT_AXIS_RIGHT_Y] = {"pad_aim_up", "pad_aim_down"},
    [INPUT_AXIS_LEFT_TRIGGER] = {NULL, "pad_left_trigger"},
    [INPUT_AXIS_RIGHT_TRIGGER] = {NULL, "pad_right_trigger"},
};

static bool is_button(int code) {
  return code >= 0 && code < input_button_count();
}

static void set_strength(InputRecord *record, int code, double strength) {
  if (!is_button(code)) {
    return;
  }
  uint8_t *state = &record->buttons[code];
  bool down = strength >= axis_threshold;
  if (down != ((*state & BUTTON_DOWN) != 0)) {
    *state ^= BUTTON_DOWN;
    *state |= down ? BUTTON_PRESSED : BUTTON_RELEASED;
  }
  record->strength[code] = strength;
}

static void move_axis(InputRecord *record, int axis, double value) {
  if (axis < 0 || axis >= INPUT_AXIS_COUNT) {
    return;
  }
  for (int side = 0; side < 2; side++) {
    if (axis_buttons[axis][side]) {
      double strength = fmin(1, fmax(0, side == 1 ? value : -value));
      set_strength(record, input_button_code(axis_buttons[axis][side]), strength);
    }
  }
}

// Text that does not fit is dropped whole, never cut inside a character.
static void append_text(char *text, const char *more) {
  size_t length = strlen(text);
  size_t added = strnlen(more, INPUT_TEXT_SIZE);
  if (length + added < INPUT_TEXT_SIZE) {
    memcpy(text + length, more, added + 1);
  }
}

void input_feed(Input *input, const InputEvent *event) {
  InputRecord *record = &input->pending;
  switch (event->kind) {
  case INPUT_PRESS:
  case INPUT_RELEASE:
    set_strength(record, event->code, event->kind == INPUT_PRESS ? 1 : 0);
    break;
  case INPUT_REPEAT:
    if (is_button(event->code)) {
      record->buttons[event->code] |= BUTTON_REPEATED;
    }
    break;
  case INPUT_POINTER:
    record->pointer = event->value;
    break;
  case INPUT_WHEEL:
    record->wheel = vec2_add(record->wheel, event->value);
    break;
  case INPUT_AXIS:
    move_axis(record, event->code, event->value.x);
    break;
  case INPUT_TEXT:
    append_text(record->text, event->text);
    record->composition[0] = 0;
    break;
  case INPUT_COMPOSITION:
    record->composition[0] = 0;
    append_text(record->composition, event->text);
    break;
  }
}

void input_begin_tick(Input *input) {
  input->tick = input->pending;
  for (int code = 0; code < INPUT_MAX_BUTTONS; code++) {
    input->pending.buttons[code] &= BUTTON_DOWN;
  }
  input->pending.wheel = (Vec2){0, 0};
  input->pending.text[0] = 0;
}
