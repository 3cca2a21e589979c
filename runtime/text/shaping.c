#include "text/shaping.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "text/graphemes.h"
#include "text/normalize.h"

enum {
  MOST_COMPOSED = 8, // code points at a time
  MISSING_CHARACTER = -1,
};

static void shape_with_tables(Fonts *fonts, const ShapingRun *run, ShapedGlyphs *glyphs) {
  hb_buffer_t *buffer = fonts->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_buffer_add_codepoints(buffer, run->codes, (int)run->count, run->from,
                           (int)(run->to - run->from));
  hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run->script);
  hb_buffer_set_language(buffer, fonts->language);
  hb_shape(run->face->shaper, buffer, NULL, 0);

  unsigned count = 0;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, &count);
  double em = run->face->outlines->units_per_EM;
  for (unsigned i = 0; i < count; i++) {
    Vec2 offset = {places[i].x_offset / em, -(places[i].y_offset / em)};
    LIST_PUSH(*glyphs, (ShapedGlyph){infos[i].codepoint, infos[i].cluster, places[i].x_advance / em,
                                     offset});
  }
}

static void add_picture(const Bmfont *font, uint32_t code, uint32_t source, ShapedGlyphs *glyphs) {
  const BmfontGlyph *glyph = bmfont_glyph(font, (int32_t)code);
  glyph = glyph ? glyph : bmfont_glyph(font, MISSING_CHARACTER);
  glyph = glyph ? glyph : bmfont_glyph(font, '?');
  glyph = glyph ? glyph : font->glyphs;
  if (glyphs->count > 0) {
    ShapedGlyph *before = &glyphs->items[glyphs->count - 1];
    before->advance +=
        (double)bmfont_kerning(font, font->glyphs[before->index].code, glyph->code) / font->size;
  }
  LIST_PUSH(*glyphs, (ShapedGlyph){.index = (uint32_t)(glyph - font->glyphs),
                                   .source = source,
                                   .advance = (double)glyph->advance / font->size});
}

static void add_plain(const Face *face, uint32_t code, uint32_t source, ShapedGlyphs *glyphs) {
  if (face->pictures) {
    add_picture(face->pictures, code, source, glyphs);
    return;
  }
  FT_UInt index = FT_Get_Char_Index(face->outlines, code);
  FT_Fixed advance = 0;
  FT_Get_Advance(face->outlines, index, FT_LOAD_NO_SCALE, &advance);
  LIST_PUSH(*glyphs, (ShapedGlyph){.index = index,
                                   .source = source,
                                   .advance = (double)advance / face->outlines->units_per_EM});
}

static void add_character(const ShapingRun *run, size_t from, size_t to, ShapedGlyphs *glyphs) {
  uint32_t composed[MOST_COMPOSED * NORMALIZE_GROWTH] = {run->codes[from]};
  size_t count = to - from > 1 ? normalize_codes(run->codes + from, to - from, composed) : 1;
  for (size_t i = 0; i < count; i++) {
    uint32_t code = composed[i];
    if (run->is_right_to_left) {
      code = hb_unicode_mirroring(hb_unicode_funcs_get_default(), code);
    }
    if (!code_is_invisible(code)) {
      add_plain(run->face, code, from, glyphs);
    }
  }
}

static void reverse(ShapedGlyphs *glyphs) {
  for (size_t i = 0; i < glyphs->count / 2; i++) {
    ShapedGlyph first = glyphs->items[i];
    glyphs->items[i] = glyphs->items[glyphs->count - 1 - i];
    glyphs->items[glyphs->count - 1 - i] = first;
  }
}

// A face with no OpenType tables has one glyph for each composed code point.
static void shape_plainly(const ShapingRun *run, ShapedGlyphs *glyphs) {
  GraphemeScan scan = {0};
  size_t start = run->from;
  for (size_t at = run->from; at < run->to; at++) {
    if ((grapheme_starts(&scan, run->codes[at]) && at > start) || at - start == MOST_COMPOSED) {
      add_character(run, start, at, glyphs);
      start = at;
    }
  }
  add_character(run, start, run->to, glyphs);
  if (run->is_right_to_left) {
    reverse(glyphs);
  }
}

void shaping_shape(Fonts *fonts, const ShapingRun *run, ShapedGlyphs *glyphs) {
  glyphs->count = 0;
  if (run->face->shaper) {
    shape_with_tables(fonts, run, glyphs);
  } else {
    shape_plainly(run, glyphs);
  }
}
