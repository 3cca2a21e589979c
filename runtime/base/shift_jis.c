#include "base/shift_jis.h"

#include <string.h>

#include "base/text.h"

enum {
  FIRST_TRAIL = 0x40,
  LAST_TRAIL = 0xFC,
  FIRST_KANA = 0xA1, // the half-width katakana take one byte each
  LAST_KANA = 0xDF,
  KANA_OFFSET = 0xFF61 - FIRST_KANA,
  FIRST_RARE_LEAD = 0xE0, // rare kanji, and in Western text the accented small letters
  LAST_KANA_LEAD = 0x83,  // kana and punctuation, which Western text all but never has
  DECLARATION_SIZE = 100,
};

// By the first byte less 0x80, then by the second. Each row is text; a space is no character.
static const uint16_t *const PAIRS[128] = {
#include "base/shift_jis_pairs.inc"
};

// 0 for none.
static uint32_t pair_character(uint32_t lead, uint32_t trail) {
  const uint16_t *row = lead >= 0x80 ? PAIRS[lead - 0x80] : NULL;
  uint32_t character =
      row && trail >= FIRST_TRAIL && trail <= LAST_TRAIL ? row[trail - FIRST_TRAIL] : ' ';
  return character == ' ' ? 0 : character;
}

// The size of the valid character at an offset, or 0.
static size_t read_character(const uint8_t *bytes, size_t size, size_t at, uint32_t *character) {
  if (bytes[at] < 0x80 || (bytes[at] >= FIRST_KANA && bytes[at] <= LAST_KANA)) {
    *character = bytes[at] < 0x80 ? bytes[at] : bytes[at] + (uint32_t)KANA_OFFSET;
    return 1;
  }
  *character = at + 1 < size ? pair_character(bytes[at], bytes[at + 1]) : 0;
  return *character != 0 ? 2 : 0;
}

static bool is_letter(uint32_t character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static bool is_declared(const char *bytes, size_t size) {
  char start[DECLARATION_SIZE + 1] = {0};
  memcpy(start, bytes, size < DECLARATION_SIZE ? size : DECLARATION_SIZE);
  return strncmp(start, "<?xml", 5) == 0 &&
         (strstr(start, "_JIS") || strstr(start, "_jis") || strstr(start, "-31J"));
}

// Western text can be valid too, but its accents and curly quotes stand among plain letters. So
// can Chinese or Russian, which come out as rare kanji and half-width katakana.
bool shift_jis_is_likely(const char *text, size_t size) {
  const uint8_t *bytes = (const uint8_t *)text;
  size_t japanese = 0;
  size_t other = 0;
  size_t half_width = 0;
  bool has_kana = false;
  uint32_t before = 0;
  for (size_t at = 0; at < size;) {
    uint32_t character = 0;
    size_t length = read_character(bytes, size, at, &character);
    if (length == 0) {
      return false;
    }
    bool is_in_word = is_letter(before) || (at + length < size && is_letter(bytes[at + length]));
    if (length == 2 &&
        (bytes[at] <= LAST_KANA_LEAD || (bytes[at] < FIRST_RARE_LEAD && !is_in_word))) {
      japanese++;
    } else if ((bytes[at] >= 0x80 && is_in_word) || bytes[at] >= FIRST_RARE_LEAD) {
      other++;
    } else if (length == 1 && bytes[at] >= FIRST_KANA) {
      half_width++;
    }
    has_kana = has_kana || (length == 2 && bytes[at] <= LAST_KANA_LEAD);
    before = character;
    at += length;
  }
  return japanese > other + (has_kana ? 0 : half_width) || is_declared(text, size);
}

Bytes shift_jis_decode(const char *bytes, size_t size) {
  Bytes text = {memory_new(size * 3 + 1, 1), 0};
  for (size_t at = 0; at < size;) {
    uint32_t character = 0;
    at += read_character((const uint8_t *)bytes, size, at, &character) == 2 ? 2 : 1;
    text.size += text_put(character, text.data + text.size);
  }
  return text;
}

// Where a character has two codes, Windows writes the first, but never one from the rows ED and EE.
static uint16_t *codes_by_character(void) {
  uint16_t *codes = memory_new(UINT16_MAX + 1, sizeof *codes);
  for (uint32_t code = 0x8000; code <= UINT16_MAX; code++) {
    uint32_t character = pair_character(code >> 8, code & 0xFF);
    if (character != 0 && codes[character] == 0 && code >> 8 != 0xED && code >> 8 != 0xEE) {
      codes[character] = (uint16_t)code;
    }
  }
  for (uint32_t code = FIRST_KANA; code <= LAST_KANA; code++) {
    codes[code + KANA_OFFSET] = (uint16_t)code;
  }
  return codes;
}

bool shift_jis_encode(const char *utf8, size_t size, Bytes *bytes, Error *error) {
  uint16_t *codes = codes_by_character();
  Bytes text = {memory_new(size + 1, 1), 0};
  for (size_t at = 0; at < size;) {
    uint32_t character = text_next(utf8, size, &at);
    uint32_t code = character < 0x80 ? character : codes[character <= UINT16_MAX ? character : 0];
    if (code == 0 && character != 0) {
      memory_free(text.data);
      memory_free(codes);
      return error_set(error, "Shift-JIS has no character U+%04X; save the file as UTF-8",
                       character);
    }
    if (code > 0xFF) {
      text.data[text.size++] = (char)(code >> 8);
    }
    text.data[text.size++] = (char)code;
  }
  memory_free(codes);
  *bytes = text;
  return true;
}
