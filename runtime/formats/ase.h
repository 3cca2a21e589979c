// Aseprite's own files, .aseprite and .ase: each frame is flattened as Aseprite would export it.
#pragma once

#include "formats/aseprite.h"
#include "formats/image.h"

enum {
  ASE_LAYER_LIMIT = 4096,
  ASE_GROUP_DEPTH_LIMIT = 32,
  ASE_WORK_LIMIT = 512 * 1024 * 1024, // pixels of all frames, cels and tilesets together
};

bool ase_is_file(const void *bytes, size_t size);

// Packs the frames, trimmed, into one picture, and describes it as an export would. On failure the
// result is NULL, with nothing to free, and the message does not name the file.
AsepriteSheet *ase_read_sheet(const void *bytes, size_t size, Image *picture, Error *error);

// Just the first frame, whole.
bool ase_read_first_frame(const void *bytes, size_t size, Image *image, Error *error);
