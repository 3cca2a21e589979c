#include "text/digits.h"

#include "text/shaping.h"

enum {
  SAMPLE_SIZE = 2 * ('~' - ' ' + 1) + 1,
  FIRST_EAST_ASIAN_BYTE = 0xE3, // it starts U+3000
};

static bool is_digit(uint32_t code) {
  return code >= '0' && code <= '9';
}

// The digit before and after every character of ASCII; with -1, that sample with zeros throughout.
static bool shape_sample(Fonts *fonts, const Face *face, int digit, ShapedGlyphs *glyphs) {
  uint32_t codes[SAMPLE_SIZE];
  for (int i = 0; i < SAMPLE_SIZE; i++) {
    uint32_t code = i % 2 ? ' ' + i / 2 : '0' + (digit < 0 ? 0 : digit);
    codes[i] = digit < 0 && is_digit(code) ? '0' : code;
  }
  ShapingRun run = {face, codes, SAMPLE_SIZE, .to = SAMPLE_SIZE, .script = HB_SCRIPT_LATIN};
  shaping_shape(fonts, &run, glyphs);
  return glyphs->count == SAMPLE_SIZE && face_has(face, codes[0]);
}

static bool is_set_alike(const ShapedGlyphs *sample, const ShapedGlyphs *zeros) {
  for (int i = 0; i < SAMPLE_SIZE; i++) {
    const ShapedGlyph *a = &sample->items[i];
    const ShapedGlyph *b = &zeros->items[i];
    bool is_expected =
        i % 2 ? is_digit(' ' + i / 2) || a->index == b->index : a->index == sample->items[0].index;
    if (!is_expected || a->advance != b->advance || a->offset.x != b->offset.x ||
        a->offset.y != b->offset.y) {
      return false;
    }
  }
  return true;
}

void digits_examine(Fonts *fonts, Face *face) {
  ShapedGlyphs zeros = {0};
  ShapedGlyphs sample = {0};
  bool are_alike = shape_sample(fonts, face, -1, &zeros);
  for (int digit = 0; digit <= 9 && are_alike; digit++) {
    are_alike = shape_sample(fonts, face, digit, &sample) && is_set_alike(&sample, &zeros);
    face->digits[digit] = are_alike ? sample.items[0].index : 0;
  }
  face->digit_kind = are_alike ? DIGITS_ALIKE : DIGITS_VARIED;
  LIST_FREE(zeros);
  LIST_FREE(sample);
}

// ASCII has been tried, and East Asian characters do not kern with digits.
static bool has_plain_neighbours(const uint8_t *bytes, size_t size, size_t at) {
  bool is_plain_before =
      at == 0 || bytes[at - 1] < 0x80 || (at >= 3 && bytes[at - 3] >= FIRST_EAST_ASIAN_BYTE);
  return is_plain_before &&
         (at + 1 == size || bytes[at + 1] < 0x80 || bytes[at + 1] >= FIRST_EAST_ASIAN_BYTE);
}

bool digits_to_zeros(const char *text, size_t size, char *zeroed) {
  bool has_any = false;
  for (size_t at = 0; at < size; at++) {
    zeroed[at] = text[at];
    if (is_digit((uint8_t)text[at])) {
      if (!has_plain_neighbours((const uint8_t *)text, size, at)) {
        return false;
      }
      zeroed[at] = '0';
      has_any = true;
    }
  }
  return has_any;
}

bool digits_restore(const Face *face, const char *text, TextLayout *layout) {
  size_t left = 0; // a digit can be lost in the glyph of a character beside it
  for (size_t at = 0; at < layout->characters[layout->character_count].offset; at++) {
    left += is_digit((uint8_t)text[at]);
  }
  for (uint32_t i = 0; i < layout->glyph_count; i++) {
    PlacedGlyph *glyph = &layout->glyphs[i];
    uint8_t byte = text[layout->characters[glyph->character].offset];
    if (is_digit(byte)) {
      if (glyph->face != face || glyph->index != face->digits[0]) {
        return false;
      }
      glyph->index = face->digits[byte - '0'];
      left--;
    }
  }
  return left == 0;
}
