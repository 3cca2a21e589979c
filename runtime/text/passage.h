// A text taken apart into characters, each with all that setting it depends on.
#pragma once

#include "text/internal.h"

typedef enum CharacterKind {
  CHARACTER_INK,
  CHARACTER_SPACE, // may hang past the end of a line
  CHARACTER_TAB,   // so may this
  CHARACTER_CONTROL,
  CHARACTER_LINE_END,
} CharacterKind;

typedef struct Character {
  uint32_t offset; // of its first byte
  uint32_t code;   // of its first code point, among the passage's
  Face *face;      // NULL for one that is not drawn
  hb_script_t script;
  SpanColor color;
  CharacterKind kind;
  uint8_t level; // of embedding; odd levels run from right to left
  bool may_start_line;
} Character;

typedef struct Passage {
  uint32_t *codes;  // without the markup
  uint32_t *owners; // the character that each of those is part of
  uint32_t code_count;
  Character *characters; // with one more, a line end that stands for the end of the text
  uint32_t count;
  size_t room; // of each array
} Passage;

// Start the passage zeroed. It may be read into again, which reuses its room.
void passage_read(const TextStyle *style, const char *text, size_t size, Passage *passage);
void passage_free(Passage *passage);
