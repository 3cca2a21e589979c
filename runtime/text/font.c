#include "text/font.h"

#include <ft2build.h>
#include <string.h>
#include FT_FREETYPE_H

#include "text/internal.h"
#include "text/normalize.h"
#include "text/system_fonts.h"

enum {
  PAGE_SIZE = 256,
  PAGE_COUNT = 0x110000 / PAGE_SIZE,
  MOST_COMPARED = 8, // of a character's code points, when choosing its face
};

struct Font {
  Fonts *fonts;
  char *pattern; // NULL once it has been looked for
  Face *face;
  LIST(Font *) members;     // itself, unless it is a list
  Face **pages[PAGE_COUNT]; // which face each code point was found in, once it has been sought
};

Fonts *fonts_create(void) {
  Fonts *fonts = memory_new(1, sizeof *fonts);
  FT_Init_FreeType(&fonts->library);
  fonts->system = system_fonts_create();
  fonts->language = hb_language_from_string("en", -1);
  fonts->buffer = hb_buffer_create();
  return fonts;
}

// For when any character may have come to be drawn otherwise.
static void forget_choices(Fonts *fonts) {
  layout_cache_destroy(fonts->cache);
  fonts->cache = NULL;
  for (size_t i = 0; i < fonts->fonts.count; i++) {
    Font *font = fonts->fonts.items[i];
    for (int page = 0; page < PAGE_COUNT; page++) {
      if (font->pages[page]) {
        memory_free(font->pages[page]);
        font->pages[page] = NULL;
      }
    }
  }
}

static void empty_font(Font *font) {
  if (font->face && !font->face->path) {
    face_close(font->face);
  }
  memory_free(font->pattern);
  font->face = NULL;
  font->pattern = NULL;
}

void fonts_destroy(Fonts *fonts) {
  forget_choices(fonts);
  for (size_t i = 0; i < fonts->fonts.count; i++) {
    empty_font(fonts->fonts.items[i]);
    LIST_FREE(fonts->fonts.items[i]->members);
    memory_free(fonts->fonts.items[i]);
  }
  for (size_t i = 0; i < fonts->system_faces.count; i++) {
    face_close(fonts->system_faces.items[i]);
  }
  LIST_FREE(fonts->fonts);
  LIST_FREE(fonts->system_faces);
  hb_buffer_destroy(fonts->buffer);
  system_fonts_destroy(fonts->system);
  FT_Done_FreeType(fonts->library);
  memory_free(fonts);
}

static Region region_of(const char *language) {
  if (strncmp(language, "zh", 2) == 0) {
    bool is_traditional =
        strstr(language, "tw") || strstr(language, "hk") || strstr(language, "hant");
    return is_traditional ? REGION_TAIWAN : REGION_CHINA;
  }
  return strncmp(language, "ko", 2) == 0 ? REGION_KOREA : REGION_JAPAN;
}

void fonts_set_language(Fonts *fonts, const char *language) {
  hb_language_t wanted = hb_language_from_string(language, -1);
  if (wanted && wanted != fonts->language) {
    fonts->language = wanted;
    system_fonts_set_region(fonts->system, region_of(hb_language_to_string(wanted)));
    forget_choices(fonts);
  }
}

Font *font_create_list(Fonts *fonts, Font *const *members, int count) {
  Font *font = memory_new(1, sizeof *font);
  font->fonts = fonts;
  for (int i = 0; i < count; i++) {
    LIST_PUSH(font->members, members[i]);
  }
  LIST_PUSH(fonts->fonts, font);
  return font;
}

Font *font_create(Fonts *fonts, const char *pattern) {
  Font *font = font_create_list(fonts, NULL, 0);
  font->pattern = memory_copy(pattern, strlen(pattern));
  LIST_PUSH(font->members, font);
  return font;
}

static void replace_face(Font *font, Face *face) {
  forget_choices(font->fonts);
  empty_font(font);
  face->id = ++font->fonts->last_id;
  font->face = face;
}

bool font_load(Font *font, const void *bytes, size_t size, Error *error) {
  Face *face = face_open_bytes(font->fonts->library, bytes, size, error);
  if (face) {
    replace_face(font, face);
  }
  return face != NULL;
}

void font_load_pictures(Font *font, Bmfont *pictures) {
  replace_face(font, face_from_pictures(pictures));
}

Fonts *font_owner(const Font *font) {
  return font->fonts;
}

static Face *open_system_face(Fonts *fonts, FontFile file) {
  for (size_t i = 0; i < fonts->system_faces.count; i++) {
    Face *face = fonts->system_faces.items[i];
    if (face->index == file.index && strcmp(face->path, file.path) == 0) {
      return face;
    }
  }
  Face *face = face_open_file(fonts->library, file.path, file.index);
  if (face) {
    face->id = ++fonts->last_id;
    LIST_PUSH(fonts->system_faces, face);
  }
  return face;
}

static Face *own_face(Font *font) {
  if (font->pattern) {
    FontFile file;
    if (system_fonts_match(font->fonts->system, font->pattern, &file)) {
      font->face = open_system_face(font->fonts, file);
    }
    memory_free(font->pattern);
    font->pattern = NULL;
  }
  return font->face;
}

Face *font_main_face(Font *font) {
  return own_face(font->members.items[0]);
}

bool code_is_invisible(uint32_t code) {
  return code == 0xAD || code == 0x34F || code == 0x61C || code == 0xFEFF ||
         (code >= 0x200B && code <= 0x200F) || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2060 && code <= 0x206F) || (code >= 0xFE00 && code <= 0xFE0F) ||
         (code >= 0xE0000 && code <= 0xE0FFF);
}

static bool has_all(const Face *face, const uint32_t *codes, size_t count) {
  for (size_t i = 0; face && i < count; i++) {
    if (!code_is_invisible(codes[i]) && !face_has(face, codes[i])) {
      return false;
    }
  }
  return face != NULL;
}

// NULL if no face has them all.
static Face *find_face(Font *font, const uint32_t *codes, size_t count) {
  for (size_t i = 0; i < font->members.count; i++) {
    Face *face = own_face(font->members.items[i]);
    if (has_all(face, codes, count)) {
      return face;
    }
  }
  FontFile file;
  // The last is the rarest: many fonts have a letter, and fewer its accent.
  uint32_t rarest = code_is_invisible(codes[count - 1]) ? codes[0] : codes[count - 1];
  for (int cursor = 0; system_fonts_next_with(font->fonts->system, rarest, &cursor, &file);) {
    Face *face = open_system_face(font->fonts, file);
    if (has_all(face, codes, count)) {
      return face;
    }
  }
  return NULL;
}

static void note_missing(Font *font, uint32_t code) {
  Fonts *fonts = font->fonts;
  for (int i = 0; i < fonts->missing_count; i++) {
    if (fonts->missing[i].code_point == code) {
      return;
    }
  }
  if (fonts->missing_count < FONT_MOST_MISSING) {
    fonts->missing[fonts->missing_count++] = (MissingCharacter){font, code};
  }
}

bool fonts_take_missing(Fonts *fonts, MissingCharacter *missing) {
  if (fonts->missing_taken == fonts->missing_count) {
    return false;
  }
  *missing = fonts->missing[fonts->missing_taken++];
  return true;
}

// A character that no font has becomes the font's own "missing" box.
static Face *face_for_code(Font *font, uint32_t code) {
  Face ***page = &font->pages[code / PAGE_SIZE % PAGE_COUNT];
  if (!*page) {
    *page = memory_new(PAGE_SIZE, sizeof **page);
  }
  Face **face = &(*page)[code % PAGE_SIZE];
  if (!*face) {
    *face = find_face(font, &code, 1);
  }
  if (!*face) {
    note_missing(font, code);
    *face = font_main_face(font);
  }
  return *face;
}

Face *font_face_for(Font *font, const uint32_t *codes, size_t count) {
  if (count == 1) {
    return face_for_code(font, codes[0]);
  }
  uint32_t composed[MOST_COMPARED * NORMALIZE_GROWTH];
  count = normalize_codes(codes, count < MOST_COMPARED ? count : MOST_COMPARED, composed);
  Face *of_first = face_for_code(font, composed[0]);
  Face *of_all = has_all(of_first, composed, count) ? of_first : find_face(font, composed, count);
  for (size_t i = 1; !of_all && i < count; i++) {
    face_for_code(font, composed[i]); // notes an accent that no font has
  }
  return of_all ? of_all : of_first;
}

const char *font_file(Font *font, uint32_t code_point) {
  const Face *face = face_for_code(font, code_point);
  if (!face || !face_has(face, code_point)) {
    return NULL;
  }
  return face->path ? face->path : "";
}
