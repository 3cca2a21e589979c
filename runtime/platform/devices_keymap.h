// What the player's keyboard layout has on each key.
#pragma once

#include <SDL.h>

#include "platform/devices_names.h"

// Zeroed, it is the US layout.
typedef struct Keymap {
  char labels[INPUT_KEYS][INPUT_LABEL_SIZE]; // empty where it is as on a US keyboard
} Keymap;

// Asks the system, and adds an event for each key that has changed.
void keymap_update(Keymap *keymap, InputEvents *events);

// Writes what a key press would type, into INPUT_LABEL_SIZE zeros. False if that is nothing, or if
// only the system's text input can tell.
bool keymap_guess_text(const Keymap *keymap, const SDL_Keysym *key, char *text);
