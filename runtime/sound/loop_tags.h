// Loop points in an Ogg file's comments, as other engines read them: LOOPSTART, with
// LOOPLENGTH or LOOPEND. Each is a number of frames, or a time such as 1:02.5. Case does not
// matter, and a `_` or `-` may follow LOOP.
#pragma once

#include "sound/decoder.h"

// Sets the info's loop, given its rate. The comments end in zeros.
void loop_tags_read(char *const *comments, int count, SoundInfo *info);
