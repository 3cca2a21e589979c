#include "formats/bmfont.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/bmfont_reader.h"
#include "formats/tga.h"

enum {
  SNIFFED_BYTES = 64,
  LARGEST_MEASURE = 32767,
};

static bool is_binary(const char *bytes, size_t size) {
  return size >= 3 && memcmp(bytes, "BMF", 3) == 0;
}

bool bmfont_is(const char *bytes, size_t size) {
  // Keeping only what is printable drops byte order marks, and the zeros of UTF-16.
  char start[SNIFFED_BYTES + 1] = "";
  for (size_t at = 0, kept = 0; at < size && at < SNIFFED_BYTES; at++) {
    if ((uint8_t)bytes[at] > ' ' && (uint8_t)bytes[at] <= '~') {
      start[kept++] = bytes[at];
    }
  }
  return is_binary(bytes, size) || strncmp(start, "info", 4) == 0 ||
         strncmp(start, "common", 6) == 0 || strncmp(start, "<?xml", 5) == 0 ||
         strncmp(start, "<font", 5) == 0 || strncmp(start, "<!--", 4) == 0;
}

bool bmfont_add_page(BmfontReader *reader, int32_t id, const char *file, size_t size) {
  Bmfont *font = reader->font;
  if (id < 0 || id >= BMFONT_MAX_PAGES) {
    return error_set(reader->error, "there is a page %d, and the limit is %d; use larger pages", id,
                     BMFONT_MAX_PAGES);
  }
  memory_free(font->page_files[id]);
  font->page_files[id] = memory_copy(file, size);
  font->page_count = id < font->page_count ? font->page_count : id + 1;
  return true;
}

static int compare(int32_t a, int32_t b) {
  return (a > b) - (a < b);
}

static int compare_glyphs(const void *a, const void *b) {
  return compare(((const BmfontGlyph *)a)->code, ((const BmfontGlyph *)b)->code);
}

static int compare_kernings(const void *left, const void *right) {
  const BmfontKerning *a = left;
  const BmfontKerning *b = right;
  return a->first != b->first ? compare(a->first, b->first) : compare(a->second, b->second);
}

// An ANSI font has its quotes and dashes where Unicode has control characters.
static int32_t to_unicode(int32_t id) {
  if (id < 0x80 || id >= 0xA0) {
    return id;
  }
  char byte = (char)id;
  Bytes text;
  TextEncoding encoding = TEXT_UTF8;
  Error unused;
  text_decode_data(&byte, 1, &text, &encoding, &unused);
  int32_t code = (int32_t)text_next(text.data, text.size, &(size_t){0});
  memory_free(text.data);
  return code;
}

static bool is_within(int32_t value, int32_t low, int32_t high) {
  return value >= low && value <= high;
}

static bool is_measure(int32_t value) {
  return is_within(value, -LARGEST_MEASURE, LARGEST_MEASURE);
}

static bool check_glyph(const Bmfont *font, const BmfontGlyph *glyph, Error *error) {
  if (!is_within(glyph->page, 0, font->page_count - 1)) {
    return error_set(error,
                     "character %d is on page %d, which is not listed; export the font again",
                     glyph->code, glyph->page);
  }
  if (!is_within(glyph->width, 0, BMFONT_MAX_GLYPH_SIDE) ||
      !is_within(glyph->height, 0, BMFONT_MAX_GLYPH_SIDE) || !is_measure(glyph->x) ||
      !is_measure(glyph->y) || !is_measure(glyph->left) || !is_measure(glyph->top) ||
      !is_measure(glyph->advance)) {
    return error_set(error,
                     "character %d is past the limit of %d pixels a side; use a smaller size",
                     glyph->code, BMFONT_MAX_GLYPH_SIDE);
  }
  return true;
}

static bool check_font(const BmfontReader *reader, Error *error) {
  const Bmfont *font = reader->font;
  if (reader->is_double_byte) {
    return error_set(error, "the font's character set is not Unicode; export it again as Unicode");
  }
  if (!is_within(font->line_height, 1, LARGEST_MEASURE) || !is_measure(font->base) ||
      !is_measure(font->size) || font->glyph_count == 0) {
    return error_set(error,
                     "this is not a whole BMFont file: it needs a lineHeight and characters");
  }
  for (int page = 0; page < font->page_count; page++) {
    if (!font->page_files[page] || !font->page_files[page][0]) {
      return error_set(error, "page %d has no file; export the font again", page);
    }
  }
  for (size_t i = 0; i < font->glyph_count; i++) {
    if (!check_glyph(font, &font->glyphs[i], error)) {
      return false;
    }
  }
  return true;
}

static void put_in_order(Bmfont *font) {
  // BMFont writes a negative size for "match char height".
  font->size = font->size != 0 ? abs(font->size) : font->line_height;
  for (size_t i = 0; i < font->glyph_count; i++) {
    font->glyphs[i].code = to_unicode(font->glyphs[i].code);
  }
  qsort(font->glyphs, font->glyph_count, sizeof *font->glyphs, compare_glyphs);
  for (size_t i = 0; i < font->kerning_count; i++) {
    font->kernings[i].first = to_unicode(font->kernings[i].first);
    font->kernings[i].second = to_unicode(font->kernings[i].second);
  }
  if (font->kerning_count > 0) {
    qsort(font->kernings, font->kerning_count, sizeof *font->kernings, compare_kernings);
  }
}

Bmfont *bmfont_parse(const char *bytes, size_t size, Error *error) {
  Bmfont *font = memory_new(1, sizeof *font);
  BmfontReader reader = {.font = font, .error = error};
  bool ok = is_binary(bytes, size) ? bmfont_read_binary(&reader, (const uint8_t *)bytes, size)
                                   : bmfont_read_text(&reader, bytes, size);
  font->glyphs = reader.glyphs.items;
  font->glyph_count = reader.glyphs.count;
  font->kernings = reader.kernings.items;
  font->kerning_count = reader.kernings.count;
  if (!ok || !check_font(&reader, error)) {
    bmfont_free(font);
    return NULL;
  }
  put_in_order(font);
  return font;
}

static bool is_opaque(const Image *image) {
  for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
    if (image->pixels[4 * i + 3] < 255) {
      return false;
    }
  }
  return true;
}

// Where a page has no alpha, its brightness says what is covered.
static void use_brightness(Bmfont *font, int page) {
  enum {
    GREEN = 2,
    ALL = 15
  };
  for (size_t i = 0; i < font->glyph_count; i++) {
    BmfontGlyph *glyph = &font->glyphs[i];
    if (glyph->page == page && (glyph->channels == 0 || glyph->channels == ALL)) {
      glyph->channels = GREEN;
    }
  }
}

bool bmfont_load_page(Bmfont *font, int page, const void *bytes, size_t size, Error *error) {
  Image *image = &font->pages[page];
  image_free(image);
  if (!(tga_is(bytes, size) ? tga_decode : image_decode)(bytes, size, image, error)) {
    return false;
  }
  for (size_t i = 0; i < font->glyph_count; i++) {
    const BmfontGlyph *glyph = &font->glyphs[i];
    bool has_ink = glyph->page == page && glyph->width > 0 && glyph->height > 0;
    if (has_ink && !(is_within(glyph->x, 0, image->width - glyph->width) &&
                     is_within(glyph->y, 0, image->height - glyph->height))) {
      return error_set(error, "character %d lies outside this %d x %d page; export the font again",
                       glyph->code, image->width, image->height);
    }
  }
  if (is_opaque(image)) {
    use_brightness(font, page);
  }
  return true;
}

void bmfont_free(Bmfont *font) {
  if (!font) {
    return;
  }
  for (int page = 0; page < font->page_count; page++) {
    memory_free(font->page_files[page]);
    image_free(&font->pages[page]);
  }
  memory_free(font->glyphs);
  memory_free(font->kernings);
  memory_free(font);
}

const BmfontGlyph *bmfont_glyph(const Bmfont *font, int32_t code) {
  BmfontGlyph key = {.code = code};
  return bsearch(&key, font->glyphs, font->glyph_count, sizeof key, compare_glyphs);
}

int bmfont_kerning(const Bmfont *font, int32_t first, int32_t second) {
  if (font->kerning_count == 0) {
    return 0;
  }
  BmfontKerning key = {first, second, 0};
  const BmfontKerning *found =
      bsearch(&key, font->kernings, font->kerning_count, sizeof key, compare_kernings);
  return found && is_measure(found->amount) ? found->amount : 0;
}
