// The JSON that Aseprite exports beside a sprite sheet, as TexturePacker and others do, in its hash
// and its array form.
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum {
  ASEPRITE_FRAME_LIMIT = 65535, // Aseprite's own limits
  ASEPRITE_TAG_LIMIT = 65535,
  ASEPRITE_REPEAT_LIMIT = 65535,
};

// In pixels. A trimmed frame is a piece of a larger canvas, and may be empty.
typedef struct AsepriteFrame {
  const char *name;
  int x, y, width, height; // in the picture, which may be smaller than the file says
  bool is_rotated;         // it lies a quarter turn clockwise, and so covers height x width
  int offset_x, offset_y;  // of the piece's top left on the canvas
  int canvas_width, canvas_height;
  int milliseconds; // at least 1
} AsepriteFrame;

typedef enum AsepriteDirection {
  ASEPRITE_FORWARD,
  ASEPRITE_REVERSE,
  ASEPRITE_PINGPONG,
  ASEPRITE_PINGPONG_REVERSE,
} AsepriteDirection;

typedef struct AsepriteTag {
  const char *name;
  int from, to; // frames, from 0 and both included; from <= to < frame_count
  AsepriteDirection direction;
  int repeat; // passes to play, or 0 for ever; each leg of a ping-pong is one pass
} AsepriteTag;

typedef struct AsepriteSheet {
  const char *image;      // meta.image with forward slashes, or ""; it may be stale or absolute
  const char *image_name; // its last part, to look for beside the JSON file
  AsepriteFrame *frames;  // in the file's order; at least one
  AsepriteTag *tags;      // likewise; names may repeat
  int frame_count, tag_count;
} AsepriteSheet;

// Tags are fitted to the frames that were exported: see aseprite_tags.h. On failure the result is
// NULL, and the message starts with "LINE:COLUMN: ", for the caller to put the file's name before.
AsepriteSheet *aseprite_parse(const char *bytes, size_t size, Error *error);

// NULL is fine.
void aseprite_free(AsepriteSheet *sheet);
