// The input button for each of SDL's keys and buttons, or -1 for one that has no name.
#pragma once

#include "base/memory.h"
#include "input/input.h"

typedef LIST(InputEvent) InputEvents;

int devices_key_button(int scancode);
int devices_mouse_button(int button);
int devices_pad_button(int button);
