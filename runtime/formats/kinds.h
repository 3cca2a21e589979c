// Recognises files of kinds that are not read, so that a message can say what one is.
#pragma once

#include <stddef.h>

// Such as "an LDtk project" or "a GIF picture". NULL for anything else.
const char *kinds_unread(const void *bytes, size_t size);
