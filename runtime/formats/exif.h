// The orientation that a camera notes in a JPEG file, in place of turning the pixels.
#pragma once

#include "formats/image.h"

// Turns the picture upright, as an APP1 segment's contents say. Anything unreadable says nothing.
void exif_orient(const uint8_t *segment, size_t size, Image *image);
