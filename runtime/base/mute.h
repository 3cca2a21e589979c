// Silences stdout or stderr round a call into a library that prints lines of its own.
#pragma once

#include <stdio.h>

// Sends the stream nowhere, if it can. Give the result to mute_end.
int mute_begin(FILE *stream);

// Drops what was written meanwhile, and puts the stream back.
void mute_end(FILE *stream, int saved);
