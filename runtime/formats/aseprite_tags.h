// An export's tags count the sprite's own frames, but the export may leave some of those out: empty
// ones, or with "split tags" all that have no tag. The frames' names tell which are there.
#pragma once

#include "formats/aseprite.h"

// Makes the tags count the sheet's frames instead, and drops those that have none of them.
void aseprite_fit_tags(AsepriteSheet *sheet);

// For the hash form, whose keys another tool may have sorted as text: puts the frames of a sheet
// that has tags in the order of their numbers, if their names differ in nothing else.
void aseprite_order_frames(AsepriteSheet *sheet);
