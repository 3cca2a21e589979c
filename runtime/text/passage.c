#include "text/passage.h"

#include <fribidi.h>

#include "base/text.h"
#include "text/graphemes.h"
#include "text/line_breaks.h"

enum {
  LONGEST_CHARACTER = 32, // code points; placing a pile of accents takes quadratic time
  NEXT_LINE = 0x85,
  FIRST_RIGHT_TO_LEFT = 0x590,
  ZERO_WIDTH_SPACE = 0x200B,
  LINE_SEPARATOR = 0x2028,
  PARAGRAPH_SEPARATOR = 0x2029,
  IDEOGRAPHIC_SPACE = 0x3000,
};

static CharacterKind kind_of(uint32_t code) {
  if ((code >= '\n' && code <= '\r') || code == NEXT_LINE || code == LINE_SEPARATOR ||
      code == PARAGRAPH_SEPARATOR) {
    return CHARACTER_LINE_END;
  }
  if (code == ' ' || code == IDEOGRAPHIC_SPACE || code == ZERO_WIDTH_SPACE) {
    return CHARACTER_SPACE;
  }
  if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
    return code == '\t' ? CHARACTER_TAB : CHARACTER_CONTROL;
  }
  return CHARACTER_INK;
}

static void split(Passage *passage, const char *text, size_t size, bool has_markup) {
  Markup markup = {0};
  GraphemeScan scan = {0};
  size_t at = has_markup ? markup_skip(&markup, text, size, 0) : 0;
  while (at < size) {
    uint32_t offset = at;
    uint32_t code = text_next(text, size, &at);
    if (grapheme_starts(&scan, code)) {
      passage->characters[passage->count++] = (Character){.offset = offset,
                                                          .code = passage->code_count,
                                                          .color = markup_color(&markup),
                                                          .kind = kind_of(code)};
    }
    if (passage->code_count - passage->characters[passage->count - 1].code < LONGEST_CHARACTER) {
      passage->owners[passage->code_count] = passage->count - 1;
      passage->codes[passage->code_count++] = code;
    }
    at = has_markup ? markup_skip(&markup, text, size, at) : at;
  }
  passage->characters[passage->count] =
      (Character){.offset = size, .code = passage->code_count, .kind = CHARACTER_LINE_END};
}

static void choose_faces(Passage *passage, Font *font) {
  for (uint32_t i = 0; i < passage->count; i++) {
    Character *character = &passage->characters[i];
    const uint32_t *codes = passage->codes + character->code;
    if (character->kind == CHARACTER_INK || character->kind == CHARACTER_SPACE) {
      character->face = font_face_for(font, codes, character[1].code - character->code);
    }
  }
}

// Spaces, digits and punctuation take the script of what comes before them, or else after.
static void find_scripts(Passage *passage) {
  hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
  hb_script_t current = HB_SCRIPT_COMMON;
  for (uint32_t i = 0; i < passage->count; i++) {
    hb_script_t script = hb_unicode_script(unicode, passage->codes[passage->characters[i].code]);
    if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
        script != HB_SCRIPT_UNKNOWN) {
      for (uint32_t before = 0; current == HB_SCRIPT_COMMON && before < i; before++) {
        passage->characters[before].script = script;
      }
      current = script;
    }
    passage->characters[i].script = current;
  }
}

// A paragraph takes its direction from its first letter.
static void find_paragraph_levels(Passage *passage, uint32_t from, uint32_t to) {
  uint32_t first = passage->characters[from].code;
  int count = (int)(passage->characters[to].code - first);
  FriBidiCharType *types = memory_new(count, sizeof *types);
  FriBidiBracketType *brackets = memory_new(count, sizeof *brackets);
  FriBidiLevel *levels = memory_new(count, sizeof *levels);
  FriBidiParType direction = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(passage->codes + first, count, types);
  fribidi_get_bracket_types(passage->codes + first, count, types, brackets);
  if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) > 0) {
    for (uint32_t i = from; i < to; i++) {
      passage->characters[i].level = (uint8_t)levels[passage->characters[i].code - first];
    }
  }
  memory_free(types);
  memory_free(brackets);
  memory_free(levels);
}

static bool turns_left(uint32_t code) {
  return code >= FIRST_RIGHT_TO_LEFT && FRIBIDI_IS_RTL(fribidi_get_bidi_type(code));
}

static void find_levels(Passage *passage) {
  uint32_t from = 0;
  bool is_mixed = false;
  for (uint32_t i = 0; i <= passage->count; i++) {
    const Character *character = &passage->characters[i];
    if (character->kind != CHARACTER_LINE_END) {
      is_mixed = is_mixed || turns_left(passage->codes[character->code]);
      continue;
    }
    if (is_mixed) {
      find_paragraph_levels(passage, from, i);
    }
    from = i + 1;
    is_mixed = false;
  }
}

static void find_breaks(Passage *passage) {
  bool *may_start = memory_new(passage->code_count + 1, sizeof *may_start);
  line_breaks_find(passage->codes, passage->code_count, may_start);
  for (uint32_t i = 0; i < passage->count; i++) {
    passage->characters[i].may_start_line = may_start[passage->characters[i].code];
  }
  memory_free(may_start);
}

void passage_read(const TextStyle *style, const char *text, size_t size, Passage *passage) {
  if (passage->room <= size) {
    passage->room = 2 * size + 1;
    passage->codes = memory_resize(passage->codes, passage->room, sizeof *passage->codes);
    passage->owners = memory_resize(passage->owners, passage->room, sizeof *passage->owners);
    passage->characters =
        memory_resize(passage->characters, passage->room, sizeof *passage->characters);
  }
  passage->count = passage->code_count = 0;
  split(passage, text, size, style->has_markup);
  choose_faces(passage, style->font);
  find_scripts(passage);
  find_levels(passage);
  if (style->wrap > 0) {
    find_breaks(passage);
  }
}

void passage_free(Passage *passage) {
  memory_free(passage->codes);
  memory_free(passage->owners);
  memory_free(passage->characters);
}
