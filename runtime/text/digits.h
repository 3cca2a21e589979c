// Most text that changes often changes only in its numbers, and most fonts set every digit as they
// do a zero. Such text is set once, with zeros, and its digits' glyphs are then put in.
#pragma once

#include "text/internal.h"

// Finds out whether the face is of that kind, and if so notes its digits.
void digits_examine(Fonts *fonts, Face *face);

// Copies the text with zeros for its digits. False if it has none, or if one stands where it might
// be set otherwise than the face was found to do.
bool digits_to_zeros(const char *text, size_t size, char *zeroed);

// Puts the text's digits into the glyphs of its layout with zeros. False if a zero was not set
// plainly.
bool digits_restore(const Face *face, const char *text, TextLayout *layout);
