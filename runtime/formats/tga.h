// TGA files, which BMFont writes by default: grey or true colour, plain or run-length encoded.
#pragma once

#include "formats/image.h"

// The format has no signature, so this goes by whether the header makes sense.
bool tga_is(const void *bytes, size_t size);

// For bytes that tga_is has accepted. The message does not name the file.
bool tga_decode(const void *bytes, size_t size, Image *image, Error *error);
