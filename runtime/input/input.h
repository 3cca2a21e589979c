// Turns a stream of input events into one record for each tick. Devices, specs and replays all
// feed the same events, and nothing here knows of SDL.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"

enum {
  INPUT_KEYS = 100,          // the buttons whose codes come first
  INPUT_FIRST_MODIFIER = 63, // left_shift
  INPUT_MODIFIERS = 8,       // the keys from there on: shift, ctrl, alt and super, left and right
  INPUT_PADS = 8,
  INPUT_PAD_BUTTONS = 25,
  INPUT_MAX_BUTTONS = 336,
  INPUT_LABEL_SIZE = 5,
  INPUT_TEXT_SIZE = 256,
};

typedef enum InputAxis {
  INPUT_AXIS_LEFT_X,
  INPUT_AXIS_LEFT_Y,
  INPUT_AXIS_RIGHT_X,
  INPUT_AXIS_RIGHT_Y,
  INPUT_AXIS_LEFT_TRIGGER,
  INPUT_AXIS_RIGHT_TRIGGER,
  INPUT_AXIS_COUNT,
} InputAxis;

// Whose names a gamepad's buttons bear.
typedef enum PadStyle {
  PAD_ABSENT,
  PAD_XBOX,
  PAD_PLAYSTATION,
  PAD_NINTENDO,
} PadStyle;

typedef enum InputEventKind {
  INPUT_PRESS,       // code is a button
  INPUT_RELEASE,     // code is a button
  INPUT_REPEAT,      // code is a held key that repeats, as in typing
  INPUT_POINTER,     // value is the place in the view
  INPUT_WHEEL,       // value is notches to the right and down
  INPUT_AXIS,        // code is an InputAxis; value.x is -1..1, and 0 within the dead zone
  INPUT_TEXT,        // text was typed
  INPUT_COMPOSITION, // text is what an input method is still composing
  INPUT_PAD,         // code is the PadStyle of the pad that has come or gone
  INPUT_FOCUS,       // code is 1 if the window has gained the focus, and 0 if it has lost it
  INPUT_LABEL,       // code is a key; text is its character, or empty for that of a US keyboard
} InputEventKind;

typedef struct InputEvent {
  InputEventKind kind;
  int code;
  Vec2 value;
  char text[INPUT_TEXT_SIZE]; // UTF-8
  int pad;                    // from 1, for INPUT_PAD and INPUT_AXIS; 0 is none in particular
} InputEvent;

typedef enum ButtonState {
  BUTTON_DOWN = 1 << 0,
  BUTTON_PRESSED = 1 << 1,
  BUTTON_RELEASED = 1 << 2,
  BUTTON_REPEATED = 1 << 3,
} ButtonState;

// A button that went down and up within the tick is pressed and released, but not down.
typedef struct InputRecord {
  uint8_t buttons[INPUT_MAX_BUTTONS]; // ButtonState bits
  double strength[INPUT_MAX_BUTTONS]; // 0..1: between the two for sticks and triggers alone
  // For a BUTTON_PRESSED button: a bit for each modifier key that was down as it went down. If
  // none was, those tapped just before it in the tick count, which is how a spec types a chord.
  uint8_t modifiers[INPUT_MAX_BUTTONS];
  Vec2 pointer;
  Vec2 wheel;
  char text[INPUT_TEXT_SIZE];
  char composition[INPUT_TEXT_SIZE];
  int16_t last_pressed;         // a code, which says nothing unless that button is BUTTON_PRESSED
  uint8_t pads[INPUT_PADS + 1]; // the PadStyle of each, by its number
  bool pad_has_changed[INPUT_PADS + 1]; // it has come or gone
  bool is_unfocused, has_lost_focus, has_gained_focus;
  char labels[INPUT_KEYS][INPUT_LABEL_SIZE];
} InputRecord;

// Zeroed, it has nothing held. It has no pointers, so it can be copied.
typedef struct Input {
  InputRecord tick;                     // what the running tick sees
  InputRecord pending;                  // what the next one will
  double unnumbered[INPUT_PAD_BUTTONS]; // the strengths that events for pad_a and so on have set
  uint8_t tapped_modifiers;             // those pressed in `pending` since any other button
} Input;

// An axis also works the buttons for its directions (pad_stick_left, pad_left_trigger...).
// A button of one pad (pad2_a) also works that of any (pad_a).
void input_feed(Input *input, const InputEvent *event);

// The strength that this button's own events have left it at.
double input_own_strength(const Input *input, int code);

// Makes the events fed so far this tick's record.
void input_begin_tick(Input *input);

// Buttons are numbered from 0; input/buttons.c lists them. An unknown name gives -1.
int input_button_count(void);
int input_button_code(const char *name);
const char *input_button_name(int code);

// The number of the pad that a button is on: 0 for any pad, and -1 for a key or a mouse button.
int input_button_pad(int code);

// The same gamepad button on another pad, or on any pad for 0.
int input_button_on_pad(int code, int pad);

// The character that a key types on a US keyboard, or 0.
char input_us_character(int code);
