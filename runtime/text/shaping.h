// Turns a run of code points, all of one face, script and direction, into glyphs.
#pragma once

#include "text/internal.h"

typedef struct ShapingRun {
  const Face *face;
  const uint32_t *codes; // the whole line's, since Arabic letters join across runs
  size_t count;
  size_t from, to; // the run's part of them
  hb_script_t script;
  bool is_right_to_left;
} ShapingRun;

// Measures are in ems, with y down.
typedef struct ShapedGlyph {
  uint32_t index;
  uint32_t source; // the first code point that it stands for
  double advance;
  Vec2 offset;
} ShapedGlyph;

typedef LIST(ShapedGlyph) ShapedGlyphs;

// Replaces the list with the run's glyphs, from left to right.
void shaping_shape(Fonts *fonts, const ShapingRun *run, ShapedGlyphs *glyphs);
