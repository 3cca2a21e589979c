// A piece of a picture and where to draw it: a tile, or a frame of a sprite sheet.
#pragma once

#include <stdint.h>

// The diagonal flip, which swaps the picture's x and y, applies before the other two.
typedef enum QuadFlip {
  QUAD_FLIP_X = 1 << 0,
  QUAD_FLIP_Y = 1 << 1,
  QUAD_FLIP_DIAGONAL = 1 << 2,
} QuadFlip;

typedef struct Quad {
  float x, y, width, height;                             // the area covered, after any flips
  float source_x, source_y, source_width, source_height; // in the picture's pixels
  uint32_t flips;                                        // QuadFlip bits
} Quad;
