// The keyboard, mouse and gamepads, as a stream of input events in view coordinates.
//
// Keys are named by their place on a US keyboard, so WASD is a cluster on every layout, and
// INPUT_LABEL says what the player's layout has there. A gamepad's buttons are named by their place
// on an Xbox pad. F11 and Alt+Enter switch to full screen and are not passed on. When the window
// loses the focus, all that is held is released.
#pragma once

#include <stdbool.h>

#include "input/input.h"
#include "platform/window.h"

typedef struct Devices Devices;

// The window must outlive the devices.
Devices *devices_open(Window *window);
void devices_close(Devices *devices);

// Starts looking for gamepads. That can take tens of milliseconds, so it is a step of its own,
// which can wait for the first frame. Where they are not to be had, it does nothing.
void devices_watch_gamepads(Devices *devices);

// Turns the system's text input on or off. It starts off, since an input method takes keys for
// itself. While it is off, a key still types its own character.
void devices_set_typing(Devices *devices, bool on);

// Runs a pad's two motors, each from 0 to 1, in place of what they were doing. Pad 0 is every pad.
void devices_rumble(Devices *devices, int pad, double low, double high, double seconds);

// Writes the next waiting event, or returns false.
bool devices_next(Devices *devices, InputEvent *event);

// Whether the user has asked to close the window since the last call.
bool devices_take_quit(Devices *devices);
