// How a piece of text is set.
#pragma once

typedef struct TextStyle {
  struct Font *font;  // render/font.h
  double size;        // of the em, in local units
  double line_height; // as a multiple of the size
  double wrap;        // the widest that a line may be; 0 for no limit
  // Which point of the text lies on the origin: 0 is left or top, 0.5 the middle, 1 right or
  // bottom. Each line is aligned on its own.
  double align_x, align_y;
} TextStyle;
