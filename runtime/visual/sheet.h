// A picture cut into timed frames, and which frame an animation shows when. Playback keeps no
// state: the frame follows from the time since the animation began.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "formats/aseprite.h"
#include "visual/quad.h"

enum {
  SHEET_MAX_FRAMES = 65535
};

typedef struct SheetFrame {
  Quad quad;           // x and y are a trimmed frame's offset on its canvas
  float width, height; // of the canvas, which the anchor refers to
  double start, end;   // seconds, were all the frames played in order
} SheetFrame;

typedef struct Sheet {
  struct Texture *texture; // render/texture.h; not owned
  SheetFrame *frames;
  int frame_count; // at least 1
} Sheet;

// A run of frames, both ends included. Ends past the sheet count as its last frame.
typedef struct Clip {
  uint16_t from, to;
  uint16_t passes;   // 0 for ever; each leg of a ping-pong is one
  uint8_t direction; // an AsepriteDirection
} Clip;

// A sheet of one empty frame.
Sheet *sheet_create(void);
void sheet_destroy(Sheet *sheet);

// Cuts a picture into equal cells, row by row, that last a second each. One cell is the whole.
void sheet_cut_grid(Sheet *sheet, int width, int height, int columns, int rows);

// Takes an export's frames. Fails, keeping the old ones, if one lies outside the picture.
bool sheet_cut_export(Sheet *sheet, const AsepriteSheet *exported, int width, int height,
                      Error *error);

// Seconds until the clip ends; for one that never does, until it repeats.
double clip_seconds(const Sheet *sheet, const Clip *clip);

// The frame that shows this long after the clip began. The last one stays.
int clip_frame(const Sheet *sheet, const Clip *clip, double seconds);
