// Turns a stream of input events into one record for each tick. Devices, specs and replays all
// feed the same events, and nothing here knows of SDL.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"

enum {
  INPUT_MAX_BUTTONS = 160,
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

typedef enum InputEventKind {
  INPUT_PRESS,       // code is a button
  INPUT_RELEASE,     // code is a button
  INPUT_REPEAT,      // code is a held key that repeats, as in typing
  INPUT_POINTER,     // value is the place in the view
  INPUT_WHEEL,       // value is notches to the right and down
  INPUT_AXIS,        // code is an InputAxis; value.x is -1..1, and 0 within the dead zone
  INPUT_TEXT,        // text was typed
  INPUT_COMPOSITION, // text is what an input method is still composing
} InputEventKind;

typedef struct InputEvent {
  InputEventKind kind;
  int code;
  Vec2 value;
  char text[INPUT_TEXT_SIZE]; // UTF-8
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
  Vec2 pointer;
  Vec2 wheel;
  char text[INPUT_TEXT_SIZE];
  char composition[INPUT_TEXT_SIZE];
} InputRecord;

// Zeroed, it has nothing held.
typedef struct Input {
  InputRecord tick;    // what the running tick sees
  InputRecord pending; // what the next one will
} Input;

// An axis also works the buttons for its directions (pad_stick_left, pad_left_trigger...).
void input_feed(Input *input, const InputEvent *event);

// Makes the events fed so far this tick's record.
void input_begin_tick(Input *input);

// Buttons are numbered from 0; input/buttons.c lists them. An unknown name gives -1.
int input_button_count(void);
int input_button_code(const char *name);
const char *input_button_name(int code);
