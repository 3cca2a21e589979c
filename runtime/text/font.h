// Fonts from files and from the system. A character that a font lacks is taken from the best
// system font that has it. Nothing in text/ needs OpenGL.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "formats/bmfont.h"

enum {
  FONT_MOST_MISSING = 16
};

// Owns every Font made from it.
typedef struct Fonts Fonts;
typedef struct Font Font;

Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);

// Picks the forms that a language's readers expect, by a tag such as "zh-TW".
void fonts_set_language(Fonts *fonts, const char *language);

// The system's best match for a fontconfig pattern, such as "monospace". It is looked for when it
// is first used.
Font *font_create(Fonts *fonts, const char *pattern);

// A font that takes each character from the first of these to have it. They must not be lists.
Font *font_create_list(Fonts *fonts, Font *const *members, int count);

// Replaces the font's glyphs with those of a TrueType or OpenType file, whose bytes are copied.
// On failure the font stays as it was, and the message does not name the file.
bool font_load(Font *font, const void *bytes, size_t size, Error *error);

// The same with a BMFont whose pages have all been loaded, which it takes over.
void font_load_pictures(Font *font, Bmfont *pictures);

// A character that was set in a font, and that neither it nor the system has.
typedef struct MissingCharacter {
  Font *font;
  uint32_t code_point;
} MissingCharacter;

// Gives the next of those that have been met. Only the first FONT_MOST_MISSING are ever given.
bool fonts_take_missing(Fonts *fonts, MissingCharacter *missing);

// The system file that gives the font this character: "" for a loaded file, NULL if none does.
const char *font_file(Font *font, uint32_t code_point);
