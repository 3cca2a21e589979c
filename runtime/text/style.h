// How a piece of text is set, and painted.
#pragma once

#include <stdbool.h>

#include "base/vec.h"

typedef struct TextStyle {
  struct Font *font;  // text/font.h
  double size;        // of the em, in local units
  double line_height; // as a multiple of the size
  double wrap;        // the widest that a line may be; 0 for no limit
  // Which point of the text lies on the origin: 0 is left or top, 0.5 the middle, 1 right or
  // bottom. Each line is aligned on its own.
  double align_x, align_y;
  bool is_crisp;   // glyphs are whole local pixels, on or off; a font of such pictures always is
  bool has_markup; // see text/markup.h

  // These change no glyph's place. A colour with no alpha turns its effect off.
  bool is_partial;
  double reveal; // if it is partial, how many characters show
  Color outline, shadow;
  double outline_width;
  Vec2 shadow_offset;
} TextStyle;
