// Keeps the layouts that are in use. Each time enough new ones have been made, those that have not
// been asked for since the time before are dropped.
#include <string.h>

#include "base/hash.h"
#include "text/internal.h"

enum {
  BUCKET_COUNT = 16384,
  BYTES_BETWEEN_SWEEPS = 6 * 1024 * 1024,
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
  size_t text_size;
  char text[];
} Entry;

struct LayoutCache {
  Entry *buckets[BUCKET_COUNT];
  size_t new_bytes;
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
        layout_free(&entry->layout);
        memory_free(entry);
      }
    }
  }
  cache->new_bytes = 0;
}

void layout_cache_destroy(LayoutCache *cache) {
  if (cache) {
    sweep(cache, false);
    memory_free(cache);
  }
}

static bool matches(const Entry *entry, const TextStyle *style, const char *text, size_t size) {
  return entry->font == style->font && entry->size == style->size && entry->wrap == style->wrap &&
         entry->is_crisp == style->is_crisp && entry->has_markup == style->has_markup &&
         entry->text_size == size && memcmp(entry->text, text, size) == 0;
}

static Entry *create_entry(const TextStyle *style, const char *text, size_t size) {
  Entry *entry = memory_new(1, sizeof *entry + size);
  *entry = (Entry){.is_crisp = style->is_crisp,
                   .has_markup = style->has_markup,
                   .font = style->font,
                   .size = style->size,
                   .wrap = style->wrap,
                   .text_size = size};
  memcpy(entry->text, text, size);
  layout_set(style, text, size, &entry->layout);
  return entry;
}

static size_t bytes_of(const Entry *entry) {
  const TextLayout *layout = &entry->layout;
  return sizeof *entry + entry->text_size + layout->line_count * sizeof *layout->lines +
         layout->character_count * sizeof *layout->characters +
         layout->glyph_count * sizeof *layout->glyphs;
}

const TextLayout *layout_of(const TextStyle *style, const char *text, size_t size) {
  Fonts *fonts = font_owner(style->font);
  if (!fonts->cache) {
    fonts->cache = memory_new(1, sizeof *fonts->cache);
  }
  text = size > 0 ? text : "";
  size = size < LAYOUT_MAX_BYTES ? size : LAYOUT_MAX_BYTES;
  uint64_t digest = hash_bytes(hash_number(hash_number(0, style->size), style->wrap), text, size);
  Entry **bucket = &fonts->cache->buckets[hash_scramble(digest) % BUCKET_COUNT];
  Entry *entry = *bucket;
  while (entry && !(entry->digest == digest && matches(entry, style, text, size))) {
    entry = entry->next;
  }
  if (!entry) {
    if (fonts->cache->new_bytes > BYTES_BETWEEN_SWEEPS) {
      sweep(fonts->cache, true);
    }
    entry = create_entry(style, text, size);
    entry->digest = digest;
    entry->next = *bucket;
    *bucket = entry;
    fonts->cache->new_bytes += bytes_of(entry);
  }
  entry->is_used = true;
  return &entry->layout;
}
