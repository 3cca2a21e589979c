// Keeps the layouts that are in use. Each time enough new ones have been made, those that have not
// been asked for since the time before are dropped.
#include <string.h>

#include "base/hash.h"
#include "text/digits.h"

enum {
  BUCKET_COUNT = 16384,
  BYTES_BETWEEN_SWEEPS = 3 * 1024 * 1024,
  LONGEST_WITH_ZEROS = 256, // bytes
};

typedef struct Entry {
  struct Entry *next;
  uint64_t digest;
  bool is_used;
  // What of the style a layout depends on.
  bool is_crisp, has_markup;
  const Font *font;
  double size, wrap;
  TextLayout layout;
  const char *text;
  size_t text_size;
  double arrays[]; // the layout's, and then the text
} Entry;

struct LayoutCache {
  Entry *buckets[BUCKET_COUNT];
  size_t new_bytes;
  Setter *setter;
  TextLayout with_digits;
  LIST(PlacedGlyph) digit_glyphs;
};

static void sweep(LayoutCache *cache, bool keeps_used) {
  for (size_t i = 0; i < BUCKET_COUNT; i++) {
    for (Entry **link = &cache->buckets[i]; *link;) {
      Entry *entry = *link;
      if (keeps_used && entry->is_used) {
        entry->is_used = false;
        link = &entry->next;
      } else {
        *link = entry->next;
        memory_free(entry);
      }
    }
  }
  cache->new_bytes = 0;
}

void layout_cache_destroy(LayoutCache *cache) {
  if (cache) {
    sweep(cache, false);
    setter_destroy(cache->setter);
    LIST_FREE(cache->digit_glyphs);
    memory_free(cache);
  }
}

static bool matches(const Entry *entry, const TextStyle *style, const char *text, size_t size) {
  return entry->font == style->font && entry->size == style->size && entry->wrap == style->wrap &&
         entry->is_crisp == style->is_crisp && entry->has_markup == style->has_markup &&
         entry->text_size == size && memcmp(entry->text, text, size) == 0;
}

static void *append(char **end, const void *bytes, size_t size) {
  void *copy = memcpy(*end, bytes, size);
  *end += size;
  return copy;
}

static Entry *create_entry(LayoutCache *cache, const TextStyle *style, const char *text,
                           size_t size) {
  TextLayout layout;
  setter_set(cache->setter, style, text, size, &layout);
  size_t lines = layout.line_count * sizeof *layout.lines;
  size_t glyphs = layout.glyph_count * sizeof *layout.glyphs;
  size_t characters = (layout.character_count + 1) * sizeof *layout.characters;
  size_t bytes = sizeof(Entry) + lines + glyphs + characters + size;
  Entry *entry = memory_resize(NULL, bytes, 1);
  cache->new_bytes += bytes;

  char *end = (char *)entry->arrays;
  layout.lines = append(&end, layout.lines, lines);
  layout.glyphs = append(&end, layout.glyphs, glyphs);
  layout.characters = append(&end, layout.characters, characters);
  *entry = (Entry){.is_crisp = style->is_crisp,
                   .has_markup = style->has_markup,
                   .font = style->font,
                   .size = style->size,
                   .wrap = style->wrap,
                   .layout = layout,
                   .text = append(&end, text, size),
                   .text_size = size};
  return entry;
}

static const TextLayout *find(LayoutCache *cache, const TextStyle *style, const char *text,
                              size_t size) {
  uint64_t digest = hash_bytes(hash_number(hash_number(0, style->size), style->wrap), text, size);
  Entry **bucket = &cache->buckets[digest % BUCKET_COUNT];
  Entry *entry = *bucket;
  while (entry && !(entry->digest == digest && matches(entry, style, text, size))) {
    entry = entry->next;
  }
  if (!entry) {
    if (cache->new_bytes > BYTES_BETWEEN_SWEEPS) {
      sweep(cache, true);
    }
    entry = create_entry(cache, style, text, size);
    entry->digest = digest;
    entry->next = *bucket;
    *bucket = entry;
  }
  entry->is_used = true;
  return &entry->layout;
}

// The layout by way of the same text with zeros, or NULL if that cannot be done.
static const TextLayout *find_with_zeros(Fonts *fonts, const TextStyle *style, const char *text,
                                         size_t size) {
  char zeroed[LONGEST_WITH_ZEROS];
  Face *face = font_main_face(style->font);
  bool has_tags = style->has_markup && memchr(text, '[', size);
  if (!face || size > sizeof zeroed || has_tags || !digits_to_zeros(text, size, zeroed)) {
    return NULL;
  }
  if (face->digit_kind == DIGITS_UNKNOWN) {
    digits_examine(fonts, face);
  }
  if (face->digit_kind != DIGITS_ALIKE) {
    return NULL;
  }
  LayoutCache *cache = fonts->cache;
  TextLayout *layout = &cache->with_digits;
  *layout = *find(cache, style, zeroed, size);
  LIST_RESERVE(cache->digit_glyphs, layout->glyph_count + 1);
  layout->glyphs = memcpy(cache->digit_glyphs.items, layout->glyphs,
                          layout->glyph_count * sizeof *layout->glyphs);
  return digits_restore(face, text, layout) ? layout : NULL;
}

const TextLayout *layout_of(const TextStyle *style, const char *text, size_t size) {
  Fonts *fonts = font_owner(style->font);
  if (!fonts->cache) {
    fonts->cache = memory_new(1, sizeof *fonts->cache);
    fonts->cache->setter = setter_create();
  }
  text = size > 0 ? text : "";
  size = size < LAYOUT_MAX_BYTES ? size : LAYOUT_MAX_BYTES;
  const TextLayout *layout = find_with_zeros(fonts, style, text, size);
  return layout ? layout : find(fonts->cache, style, text, size);
}
