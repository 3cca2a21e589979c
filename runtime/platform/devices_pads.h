// The gamepads that are plugged in, each under a number of its own from 1 to INPUT_PADS.
//
// A pad keeps its number while others come and go, and gets it back if it returns while that is
// free. One too many waits for a number.
#pragma once

#include <SDL.h>

#include "platform/devices_names.h"

// SDL numbers the axes as InputAxis does.
typedef struct Pad {
  SDL_GameController *controller; // NULL if the number is free
  SDL_JoystickID id;
  SDL_JoystickGUID model; // of the last pad to have this number
  bool buttons[SDL_CONTROLLER_BUTTON_MAX];
  double tilts[INPUT_AXIS_COUNT]; // as the pad reports them
  double axes[INPUT_AXIS_COUNT];  // as last sent
} Pad;

// Zeroed, it has none.
typedef struct Pads {
  Pad by_number[INPUT_PADS + 1];
} Pads;

// Adds to the list whatever comes of an event, which need not be a gamepad's.
void pads_handle(Pads *pads, const SDL_Event *event, InputEvents *events);
void pads_release(Pads *pads, InputEvents *events);
void pads_rumble(Pads *pads, int number, double low, double high, double seconds);
