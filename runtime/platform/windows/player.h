// What the program does as a packed game's play.exe, which has no console.
//
// `retrace pack` makes play.exe by marking a copy of retrace.exe as a window program. It then plays
// the game beside it, keeps what it would have printed in a log, and shows a fatal error in a
// dialog.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

typedef LIST(char *) Words;

bool player_is_packed(void);

// Opens the log, and adds the command that plays the game.
void player_begin(Words *command);
