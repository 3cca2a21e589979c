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
  uint8_t *state = &record->buttons[code];
  bool down = strength >= axis_threshold;
  if (down != ((*state & BUTTON_DOWN) != 0)) {
    *state ^= BUTTON_DOWN;
    *state |= down ? BUTTON_PRESSED : BUTTON_RELEASED;
  }
  record->strength[code] = strength;
}

static int place_on_pad(int code) {
  return input_button_on_pad(code, 0) - input_button_code("pad_a");
}

double input_own_strength(const Input *input, int code) {
  if (input_button_pad(code) == 0) {
    return input->unnumbered[place_on_pad(code)];
  }
  return input->pending.strength[code];
}

static void set_pad(InputRecord *record, int pad, PadStyle style) {
  record->pad_has_changed[pad] |= (style == PAD_ABSENT) != (record->pads[pad] == PAD_ABSENT);
  record->pads[pad] = (uint8_t)style;
}

// The button of any pad follows the one that is pushed furthest.
static void merge_pads(Input *input, int code, bool is_press) {
  InputRecord *record = &input->pending;
  double strongest = input->unnumbered[place_on_pad(code)];
  for (int pad = 1; pad <= INPUT_PADS; pad++) {
    strongest = fmax(strongest, record->strength[input_button_on_pad(code, pad)]);
  }
  int any = input_button_on_pad(code, 0);
  set_strength(record, any, strongest);
  record->buttons[any] |= is_press ? BUTTON_PRESSED : 0;
}

static uint8_t modifiers_down(const InputRecord *record) {
  uint8_t bits = 0;
  for (int i = 0; i < INPUT_MODIFIERS; i++) {
    if (record->buttons[INPUT_FIRST_MODIFIER + i] & BUTTON_DOWN) {
      bits |= (uint8_t)(1U << i);
    }
  }
  return bits;
}

static void note_press(Input *input, int code) {
  InputRecord *record = &input->pending;
  uint8_t down = modifiers_down(record);
  record->last_pressed = (int16_t)code;
  record->modifiers[code] = down ? down : input->tapped_modifiers;
  int nth = code - INPUT_FIRST_MODIFIER;
  if (nth >= 0 && nth < INPUT_MODIFIERS) {
    input->tapped_modifiers |= (uint8_t)(1U << nth);
  } else {
    input->tapped_modifiers = 0;
  }
}

static void move_button(Input *input, int code, double strength) {
  if (!is_button(code)) {
    return;
  }
  InputRecord *record = &input->pending;
  bool is_press = strength >= axis_threshold && input_own_strength(input, code) < axis_threshold;
  if (is_press) {
    note_press(input, code);
  }
  int pad = input_button_pad(code);
  if (pad == 0) {
    input->unnumbered[place_on_pad(code)] = strength;
  } else {
    set_strength(record, code, strength);
  }
  if (pad >= 0) {
    merge_pads(input, code, is_press);
  }
  // A spec or a recording may use a pad without plugging it in.
  if (pad > 0 && strength > 0 && record->pads[pad] == PAD_ABSENT) {
    set_pad(record, pad, PAD_XBOX);
  }
}

static void move_axis(Input *input, int pad, int axis, double value) {
  if (axis < 0 || axis >= INPUT_AXIS_COUNT || pad < 0 || pad > INPUT_PADS) {
    return;
  }
  for (int side = 0; side < 2; side++) {
    if (axis_buttons[axis][side]) {
      int code = input_button_on_pad(input_button_code(axis_buttons[axis][side]), pad);
      move_button(input, code, fmin(1, fmax(0, side == 1 ? value : -value)));
    }
  }
}

static void plug(Input *input, int pad, PadStyle style) {
  if (pad < 1 || pad > INPUT_PADS) {
    return;
  }
  set_pad(&input->pending, pad, style);
  int first = input_button_on_pad(input_button_code("pad_a"), pad);
  for (int i = 0; i < INPUT_PAD_BUTTONS && style == PAD_ABSENT; i++) {
    move_button(input, first + i, 0);
  }
}

static void set_label(InputRecord *record, int code, const char *text) {
  size_t length = strnlen(text, INPUT_LABEL_SIZE);
  if (code >= 0 && code < INPUT_KEYS && length < INPUT_LABEL_SIZE) {
    memset(record->labels[code], 0, INPUT_LABEL_SIZE);
    memcpy(record->labels[code], text, length);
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
    move_button(input, event->code, event->kind == INPUT_PRESS ? 1 : 0);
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
    move_axis(input, event->pad, event->code, event->value.x);
    break;
  case INPUT_TEXT:
    append_text(record->text, event->text);
    record->composition[0] = 0;
    break;
  case INPUT_COMPOSITION:
    record->composition[0] = 0;
    append_text(record->composition, event->text);
    break;
  case INPUT_PAD:
    plug(input, event->pad, (PadStyle)event->code);
    break;
  case INPUT_FOCUS:
    record->has_lost_focus |= event->code == 0 && !record->is_unfocused;
    record->has_gained_focus |= event->code != 0 && record->is_unfocused;
    record->is_unfocused = event->code == 0;
    break;
  case INPUT_LABEL:
    set_label(record, event->code, event->text);
    break;
  }
}

void input_begin_tick(Input *input) {
  input->tick = input->pending;
  for (int code = 0; code < INPUT_MAX_BUTTONS; code++) {
    input->pending.buttons[code] &= BUTTON_DOWN;
  }
  memset(input->pending.modifiers, 0, sizeof input->pending.modifiers);
  input->tapped_modifiers = 0;
  input->pending.wheel = (Vec2){0, 0};
  input->pending.text[0] = 0;
  input->pending.has_lost_focus = input->pending.has_gained_focus = false;
  memset(input->pending.pad_has_changed, 0, sizeof input->pending.pad_has_changed);
}
