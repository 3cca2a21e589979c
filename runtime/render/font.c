// Advances are read in the font's own units and never hinted, so text takes the same room at
// every zoom. Bitmaps are hinted vertically alone.
#include "render/font.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <math.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "base/leaks.h"
#include "base/memory.h"

enum {
  PAGE_SIZE = 256,
  PAGE_COUNT = 0x110000 / PAGE_SIZE,
};

// Han characters have regional forms; these are the Japanese ones.
static const char FALLBACK_PATTERN[] = "sans-serif:lang=ja";

struct Face {
  FT_Face handle;
  uint32_t id;
  char *path;  // of a system font
  char *bytes; // of a loaded one
  int index;   // within the file
};

struct Font {
  Fonts *fonts;
  char *pattern; // NULL once it has been looked for
  Face *face;
  Glyph *pages[PAGE_COUNT]; // a glyph with a negative advance has not been looked up
};

struct Fonts {
  FT_Library library;
  FcConfig *config;
  FcFontSet *fallbacks;
  LIST(Face *) system_faces;
  LIST(Font *) fonts;
  uint32_t last_id;
};

Fonts *fonts_create(void) {
  Fonts *fonts = memory_new(1, sizeof *fonts);
  FT_Init_FreeType(&fonts->library);
  return fonts;
}

static void free_face(Face *face) {
  FT_Done_Face(face->handle);
  memory_free(face->path);
  memory_free(face->bytes);
  memory_free(face);
}

static void empty_font(Font *font) {
  for (int page = 0; page < PAGE_COUNT; page++) {
    memory_free(font->pages[page]);
  }
  if (font->face && font->face->bytes) {
    free_face(font->face);
  }
  memory_free(font->pattern);
  *font = (Font){.fonts = font->fonts};
}

void fonts_destroy(Fonts *fonts) {
  for (size_t i = 0; i < fonts->fonts.count; i++) {
    empty_font(fonts->fonts.items[i]);
    memory_free(fonts->fonts.items[i]);
  }
  for (size_t i = 0; i < fonts->system_faces.count; i++) {
    free_face(fonts->system_faces.items[i]);
  }
  LIST_FREE(fonts->fonts);
  LIST_FREE(fonts->system_faces);
  if (fonts->fallbacks) {
    FcFontSetDestroy(fonts->fallbacks);
  }
  if (fonts->config) {
    FcConfigDestroy(fonts->config);
  }
  FT_Done_FreeType(fonts->library);
  memory_free(fonts);
}

Font *font_create(Fonts *fonts, const char *pattern) {
  Font *font = memory_new(1, sizeof *font);
  font->fonts = fonts;
  font->pattern = memory_copy(pattern, strlen(pattern));
  LIST_PUSH(fonts->fonts, font);
  return font;
}

// Bitmap fonts, colour emoji among them, cannot be drawn at any size.
static bool has_outlines(FT_Face handle) {
  return FT_IS_SCALABLE(handle) && handle->units_per_EM > 0;
}

static Face *open_system_face(Fonts *fonts, FcPattern *match) {
  FcChar8 *file = NULL;
  int index = 0;
  if (FcPatternGetString(match, FC_FILE, 0, &file) != FcResultMatch) {
    return NULL;
  }
  const char *path = (const char *)file;
  FcPatternGetInteger(match, FC_INDEX, 0, &index);
  for (size_t i = 0; i < fonts->system_faces.count; i++) {
    Face *face = fonts->system_faces.items[i];
    if (face->index == index && strcmp(face->path, path) == 0) {
      return face;
    }
  }
  FT_Face handle = NULL;
  if (FT_New_Face(fonts->library, path, index, &handle) != 0 || !has_outlines(handle)) {
    FT_Done_Face(handle);
    return NULL;
  }
  Face *face = memory_new(1, sizeof *face);
  *face = (Face){handle, ++fonts->last_id, memory_copy(path, strlen(path)), NULL, index};
  LIST_PUSH(fonts->system_faces, face);
  return face;
}

static FcPattern *make_query(Fonts *fonts, const char *text) {
  if (!fonts->config) {
    leaks_ignore_begin();
    fonts->config = FcInitLoadConfigAndFonts();
    leaks_ignore_end();
  }
  FcPattern *query = FcNameParse((const FcChar8 *)text);
  query = query ? query : FcPatternCreate();
  FcPatternAddBool(query, FC_OUTLINE, FcTrue);
  FcConfigSubstitute(fonts->config, query, FcMatchPattern);
  FcDefaultSubstitute(query);
  return query;
}

static Face *own_face(Font *font) {
  if (font->pattern) {
    FcPattern *query = make_query(font->fonts, font->pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(font->fonts->config, query, &result);
    if (match) {
      font->face = open_system_face(font->fonts, match);
      FcPatternDestroy(match);
    }
    FcPatternDestroy(query);
    memory_free(font->pattern);
    font->pattern = NULL;
  }
  return font->face;
}

static Face *fallback_face(Fonts *fonts, uint32_t code_point) {
  if (!fonts->fallbacks) {
    FcPattern *query = make_query(fonts, FALLBACK_PATTERN);
    FcResult result = FcResultNoMatch;
    fonts->fallbacks = FcFontSort(fonts->config, query, FcFalse, NULL, &result);
    FcPatternDestroy(query);
  }
  for (int i = 0; fonts->fallbacks && i < fonts->fallbacks->nfont; i++) {
    FcPattern *candidate = fonts->fallbacks->fonts[i];
    FcCharSet *characters = NULL;
    if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, code_point)) {
      Face *face = open_system_face(fonts, candidate);
      if (face) {
        return face;
      }
    }
  }
  return NULL;
}

// A character that no font has becomes the font's own "missing" box.
static Glyph find_glyph(Font *font, uint32_t code_point) {
  Face *face = own_face(font);
  if (!face || !FT_Get_Char_Index(face->handle, code_point)) {
    Face *fallback = fallback_face(font->fonts, code_point);
    face = fallback ? fallback : face;
  }
  if (!face) {
    return (Glyph){.advance = 0.5F};
  }
  uint32_t index = FT_Get_Char_Index(face->handle, code_point);
  FT_Fixed advance = 0;
  FT_Get_Advance(face->handle, index, FT_LOAD_NO_SCALE, &advance);
  return (Glyph){face, index, fmaxf((float)advance, 0) / (float)face->handle->units_per_EM};
}

const Glyph *font_glyph(Font *font, uint32_t code_point) {
  Glyph **page = &font->pages[code_point / PAGE_SIZE % PAGE_COUNT];
  if (!*page) {
    *page = memory_new(PAGE_SIZE, sizeof **page);
    for (int i = 0; i < PAGE_SIZE; i++) {
      (*page)[i].advance = -1;
    }
  }
  Glyph *glyph = &(*page)[code_point % PAGE_SIZE];
  if (glyph->advance < 0) {
    *glyph = find_glyph(font, code_point);
  }
  return glyph;
}

const char *font_file(Font *font, uint32_t code_point) {
  const Glyph *glyph = font_glyph(font, code_point);
  if (glyph->index == 0) {
    return NULL;
  }
  return glyph->face->path ? glyph->face->path : "";
}

static uint64_t big_endian(const uint8_t *bytes, int size) {
  uint64_t value = 0;
  for (int i = 0; i < size; i++) {
    value = value << 8 | bytes[i];
  }
  return value;
}

// FreeType passes over tables that run off the end, and would then draw blanks.
static bool is_cut_short(const uint8_t *bytes, size_t size) {
  enum {
    HEADER_SIZE = 12,
    ENTRY_SIZE = 16
  };
  if (size < HEADER_SIZE + 4) {
    return true;
  }
  size_t start = memcmp(bytes, "ttcf", 4) == 0 ? big_endian(bytes + HEADER_SIZE, 4) : 0;
  if (start + HEADER_SIZE > size) {
    return true;
  }
  bool has_tables = big_endian(bytes + start, 4) == 0x10000 ||
                    memcmp(bytes + start, "OTTO", 4) == 0 || memcmp(bytes + start, "true", 4) == 0;
  size_t count = has_tables ? big_endian(bytes + start + 4, 2) : 0;
  for (size_t i = 0; i < count; i++) {
    size_t entry = start + HEADER_SIZE + i * ENTRY_SIZE;
    if (entry + ENTRY_SIZE > size ||
        big_endian(bytes + entry + 8, 4) + big_endian(bytes + entry + 12, 4) > size) {
      return true;
    }
  }
  return false;
}

bool font_load(Font *font, const void *bytes, size_t size, Error *error) {
  if (is_cut_short(bytes, size)) {
    return error_set(error, "the font is cut short; save it again");
  }
  Face *face = memory_new(1, sizeof *face);
  face->bytes = memory_copy(bytes, size);
  face->id = ++font->fonts->last_id;
  if (FT_New_Memory_Face(font->fonts->library, (const FT_Byte *)face->bytes, (FT_Long)size, 0,
                         &face->handle) != 0 ||
      !has_outlines(face->handle)) {
    free_face(face);
    return error_set(error, "this is not a TrueType or OpenType font with outlines");
  }
  empty_font(font);
  font->face = face;
  return true;
}

double font_kerning(const Glyph *left, const Glyph *right) {
  if (!left->face || left->face != right->face) {
    return 0;
  }
  FT_Vector kerning = {0, 0};
  FT_Get_Kerning(left->face->handle, left->index, right->index, FT_KERNING_UNSCALED, &kerning);
  return (double)kerning.x / left->face->handle->units_per_EM;
}

double font_baseline(Font *font) {
  const Face *face = own_face(font);
  if (!face) {
    return 0;
  }
  return (face->handle->ascender + face->handle->descender) / 2.0 / face->handle->units_per_EM;
}

uint32_t face_id(const Face *face) {
  return face->id;
}

bool glyph_render(const Glyph *glyph, double size, double shift, GlyphBitmap *bitmap) {
  FT_Face handle = glyph->face->handle;
  FT_Vector offset = {lround(shift * 64), 0};
  FT_Set_Transform(handle, NULL, &offset);
  if (FT_Set_Char_Size(handle, 0, lround(size * 64), 72, 72) != 0 ||
      FT_Load_Glyph(handle, glyph->index,
                    FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
    return false;
  }
  const FT_GlyphSlotRec *slot = handle->glyph;
  *bitmap = (GlyphBitmap){.pixels = slot->bitmap.buffer,
                          .width = (int)slot->bitmap.width,
                          .height = (int)slot->bitmap.rows,
                          .pitch = slot->bitmap.pitch,
                          .left = slot->bitmap_left,
                          .top = -slot->bitmap_top};
  return slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY && slot->bitmap.pitch >= 0;
}
