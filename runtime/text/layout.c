// A paragraph is shaped whole to find where its lines end, and then each line on its own, since
// letters join and kern differently at the ends.
#include "text/layout.h"

#include "text/passage.h"
#include "text/shaping.h"

enum {
  TAB_SPACES = 4,
  LEGIBLE_SIZE = 12, // the fewest pixels that outlines can be read in, kanji too
  SOFT_HYPHEN = 0xAD,
};

// Rounding must not wrap text that was measured to fit exactly.
static const double WRAP_SLACK = 1e-6;

// Some characters, from one up to another.
typedef struct Span {
  uint32_t from, to;
} Span;

struct Setter {
  const TextStyle *style;
  TextLayout *layout;
  Passage passage;
  LIST(PlacedCharacter) characters;
  LIST(LayoutLine) lines;
  LIST(PlacedGlyph) glyphs;
  LIST(Span) runs;
  ShapedGlyphs shaped;
  LIST(double) advances; // of each character, in its paragraph shaped whole
  double tab;            // from one stop to the next; negative until it is needed
};

static double size_of(const Setter *setter, const Face *face) {
  const TextLayout *layout = setter->layout;
  return layout->is_crisp ? face_crisp_size(face, layout->size) : layout->size;
}

// A length in ems as local units, which for crisp text are whole pixels of the face.
static double length_of(const Setter *setter, const Face *face, double ems) {
  const TextLayout *layout = setter->layout;
  if (!layout->is_crisp) {
    return ems * layout->size;
  }
  double pixels = face->pixel_size > 0 ? face->pixel_size : layout->size / layout->magnification;
  return pixels > 0 ? round(ems * pixels) * (size_of(setter, face) / pixels) : 0;
}

static double tab_width(Setter *setter, double x) {
  if (setter->tab < 0) {
    static const uint32_t space = ' ';
    ShapingRun run = {font_face_for(setter->style->font, &space, 1), &space, .count = 1, .to = 1,
                      .script = HB_SCRIPT_COMMON};
    setter->tab = 0;
    if (run.face) {
      shaping_shape(font_owner(setter->style->font), &run, &setter->shaped);
      double advance = setter->shaped.count > 0 ? setter->shaped.items[0].advance : 0;
      setter->tab = TAB_SPACES * length_of(setter, run.face, advance);
    }
  }
  return setter->tab > 0 ? (floor(x / setter->tab + WRAP_SLACK) + 1) * setter->tab - x : 0;
}

static void find_runs(Setter *setter, Span line) {
  const Character *characters = setter->passage.characters;
  setter->runs.count = 0;
  for (uint32_t at = line.from; at < line.to; at++) {
    const Character *first = &characters[at];
    Span run = {at, at + 1};
    while (first->face && run.to < line.to && characters[run.to].face == first->face &&
           characters[run.to].level == first->level && characters[run.to].script == first->script) {
      run.to++;
    }
    LIST_PUSH(setter->runs, run);
    at = run.to - 1;
  }
}

static int level_of(const Setter *setter, size_t run) {
  return setter->passage.characters[setter->runs.items[run].from].level;
}

static void reverse_runs(Span *runs, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    Span first = runs[i];
    runs[i] = runs[count - 1 - i];
    runs[count - 1 - i] = first;
  }
}

// Rule L2 of the bidirectional algorithm: from the deepest level up, turn each stretch round.
static void order_runs(Setter *setter) {
  int deepest = 0;
  for (size_t i = 0; i < setter->runs.count; i++) {
    deepest = level_of(setter, i) > deepest ? level_of(setter, i) : deepest;
  }
  for (int level = deepest; level > 0; level--) {
    for (size_t start = 0; start < setter->runs.count; start++) {
      size_t end = start;
      while (end < setter->runs.count && level_of(setter, end) >= level) {
        end++;
      }
      reverse_runs(setter->runs.items + start, end - start);
      start = end;
    }
  }
}

// Adds a run's glyphs, and gives each one's width to the first character that it stands for.
static void add_glyphs(Setter *setter, Span line, Span run, double x) {
  const Passage *passage = &setter->passage;
  const Character *first = &passage->characters[run.from];
  uint32_t base = passage->characters[line.from].code;
  ShapingRun shaping = {.face = first->face,
                        .codes = passage->codes + base,
                        .count = passage->characters[line.to].code - base,
                        .from = first->code - base,
                        .to = passage->characters[run.to].code - base,
                        .script = first->script,
                        .is_right_to_left = first->level % 2};
  shaping_shape(font_owner(setter->style->font), &shaping, &setter->shaped);
  const Face *face = first->face;
  double size = size_of(setter, face);
  for (size_t i = 0; i < setter->shaped.count; i++) {
    const ShapedGlyph *glyph = &setter->shaped.items[i];
    uint32_t owner = passage->owners[base + glyph->source];
    LIST_PUSH(setter->glyphs,
              (PlacedGlyph){.face = face,
                            .index = glyph->index,
                            .character = owner,
                            .x = (float)(x + length_of(setter, face, glyph->offset.x)),
                            .y = (float)length_of(setter, face, glyph->offset.y),
                            .size = (float)size,
                            .color = passage->characters[owner].color});
    double advance = length_of(setter, face, glyph->advance);
    setter->layout->characters[owner].width += advance;
    x += advance;
  }
}

static bool was_absorbed(const Setter *setter, uint32_t at) {
  const Passage *passage = &setter->passage;
  return setter->layout->characters[at].width == 0 &&
         !code_is_invisible(passage->codes[passage->characters[at].code]);
}

// The characters of a ligature have its width in equal parts, so that a caret can go between them.
static void share_ligatures(Setter *setter, Span run) {
  PlacedCharacter *placed = setter->layout->characters;
  for (uint32_t from = run.from, to = 0; from < run.to; from = to) {
    to = from + 1;
    while (to < run.to && was_absorbed(setter, to)) {
      to++;
    }
    double share = placed[from].width / (to - from);
    for (uint32_t at = from; at < to; at++) {
      placed[at].width = share;
    }
  }
}

// Returns where the run ends.
static double place_run(Setter *setter, Span line, Span run, double x) {
  const Character *first = &setter->passage.characters[run.from];
  PlacedCharacter *placed = setter->layout->characters;
  for (uint32_t at = run.from; at < run.to; at++) {
    placed[at].width = first->kind == CHARACTER_TAB ? tab_width(setter, x) : 0;
    placed[at].is_right_to_left = first->level % 2;
  }
  if (first->face) {
    add_glyphs(setter, line, run, x);
    share_ligatures(setter, run);
  }
  for (uint32_t i = 0; i < run.to - run.from; i++) {
    PlacedCharacter *character = &placed[first->level % 2 ? run.to - 1 - i : run.from + i];
    character->left = x;
    x += character->width;
  }
  return x;
}

static LayoutLine set_line(Setter *setter, Span span) {
  LayoutLine line = {.start = span.from, .end = span.to, .first_glyph = setter->glyphs.count};
  find_runs(setter, span);
  order_runs(setter);
  for (size_t i = 0; i < setter->runs.count; i++) {
    line.width = place_run(setter, span, setter->runs.items[i], line.width);
  }
  line.end_glyph = setter->glyphs.count;
  return line;
}

static bool hangs(const Setter *setter, uint32_t at) {
  CharacterKind kind = setter->passage.characters[at].kind;
  return kind == CHARACTER_SPACE || kind == CHARACTER_TAB;
}

static Span without_hanging(const Setter *setter, Span span) {
  while (span.to > span.from && hangs(setter, span.to - 1)) {
    span.to--;
  }
  return span;
}

// Where the line after this one starts, if this one takes as much of the span as seems to fit.
static uint32_t find_break(Setter *setter, Span span) {
  const Character *characters = setter->passage.characters;
  uint32_t best = span.from;
  bool has_ink = false;
  double x = 0;
  for (uint32_t at = span.from; at < span.to; at++) {
    x += characters[at].kind == CHARACTER_TAB ? tab_width(setter, x) : setter->advances.items[at];
    if (hangs(setter, at)) {
      continue;
    }
    best = has_ink && characters[at].may_start_line ? at : best;
    if (at > span.from && setter->advances.items[at] > 0 && x > setter->style->wrap + WRAP_SLACK) {
      return best > span.from ? best : at;
    }
    has_ink = true;
  }
  return span.to;
}

// The last place in the span where a line may start, or else its last character.
static uint32_t earlier_break(const Setter *setter, Span span) {
  for (uint32_t at = span.to - 1; at > span.from; at--) {
    if (setter->passage.characters[at].may_start_line && !hangs(setter, at)) {
      return at;
    }
  }
  return span.to - 1;
}

// Sets a line that was broken here. If that is at a soft hyphen, the hyphen shows.
static LayoutLine set_broken_line(Setter *setter, Span span) {
  Character *last = &setter->passage.characters[span.to - 1];
  uint32_t *code = &setter->passage.codes[last->code];
  if (*code != SOFT_HYPHEN) {
    return set_line(setter, without_hanging(setter, span));
  }
  *code = '-';
  last->face = font_face_for(setter->style->font, code, 1);
  LayoutLine line = set_line(setter, span);
  *code = SOFT_HYPHEN;
  return line;
}

// Spaces at the end of a paragraph count towards its width, as far as there is room for them.
static LayoutLine set_last_line(Setter *setter, Span span) {
  LayoutLine line = set_line(setter, span);
  for (uint32_t at = without_hanging(setter, span).to; at < span.to; at++) {
    double excess = fmax(line.width - setter->style->wrap, 0);
    line.width -= fmin(setter->layout->characters[at].width, excess);
  }
  return line;
}

// Adds the span's first line, and returns where the next starts.
static uint32_t add_wrapped_line(Setter *setter, Span span) {
  Span taken = {span.from, find_break(setter, span)};
  for (;;) {
    LayoutLine line =
        taken.to == span.to ? set_last_line(setter, taken) : set_broken_line(setter, taken);
    Span inked = without_hanging(setter, taken);
    if (line.width <= setter->style->wrap + WRAP_SLACK || inked.to - inked.from <= 1) {
      LIST_PUSH(setter->lines, line);
      return taken.to;
    }
    setter->glyphs.count = line.first_glyph;
    taken.to = earlier_break(setter, inked);
  }
}

static void add_paragraph(Setter *setter, Span span) {
  LayoutLine whole = set_line(setter, span);
  double wrap = setter->style->wrap;
  if (!(wrap > 0) || whole.width <= wrap + WRAP_SLACK) {
    LIST_PUSH(setter->lines, whole);
    return;
  }
  setter->glyphs.count = whole.first_glyph;
  LIST_RESERVE(setter->advances, span.to);
  for (uint32_t at = span.from; at < span.to; at++) {
    setter->advances.items[at] = setter->layout->characters[at].width;
  }
  while (span.from < span.to) {
    span.from = add_wrapped_line(setter, span);
  }
}

static void choose_size(const TextStyle *style, TextLayout *layout) {
  const Face *face = font_main_face(style->font);
  layout->is_crisp = style->is_crisp || (face && face->is_crisp);
  layout->size = layout->is_crisp ? face_crisp_size(face, style->size) : style->size;
  bool is_magnified =
      layout->is_crisp && face && face->pixel_size >= LEGIBLE_SIZE && layout->size > 0;
  layout->magnification = is_magnified ? layout->size / face->pixel_size : 1;
  layout->baseline = face ? face->baseline * layout->size : 0;
}

void setter_set(Setter *setter, const TextStyle *style, const char *text, size_t size,
                TextLayout *layout) {
  const Passage *passage = &setter->passage;
  passage_read(style, text, size, &setter->passage);
  setter->style = style;
  setter->layout = layout;
  setter->tab = -1;
  setter->lines.count = setter->glyphs.count = 0;
  LIST_RESERVE(setter->characters, passage->count + 1);
  LIST_RESERVE(setter->glyphs, 1);
  *layout = (TextLayout){.characters = setter->characters.items, .character_count = passage->count};
  choose_size(style, layout);

  for (uint32_t from = 0, at = 0; at <= passage->count; at++) {
    layout->characters[at] = (PlacedCharacter){.offset = passage->characters[at].offset};
    if (passage->characters[at].kind == CHARACTER_LINE_END) {
      add_paragraph(setter, (Span){from, at});
      from = at + 1;
    }
  }
  layout->lines = setter->lines.items;
  layout->line_count = setter->lines.count;
  layout->glyphs = setter->glyphs.items;
  layout->glyph_count = setter->glyphs.count;
  for (uint32_t i = 0; i < layout->line_count; i++) {
    layout->width = fmax(layout->width, layout->lines[i].width);
  }
}

Setter *setter_create(void) {
  return memory_new(1, sizeof(Setter));
}

void setter_destroy(Setter *setter) {
  passage_free(&setter->passage);
  LIST_FREE(setter->characters);
  LIST_FREE(setter->lines);
  LIST_FREE(setter->glyphs);
  LIST_FREE(setter->runs);
  LIST_FREE(setter->shaped);
  LIST_FREE(setter->advances);
  memory_free(setter);
}
