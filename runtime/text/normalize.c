#include "text/normalize.h"

#include <hb.h>

#include "base/text.h"

enum {
  MOST_REORDERED = 32 // no writing stacks more marks, and sorting more could take for ever
};

static unsigned combining_class(uint32_t code) {
  return hb_unicode_combining_class(hb_unicode_funcs_get_default(), code);
}

static void append_in_order(uint32_t *codes, size_t *count, uint32_t code) {
  unsigned class = combining_class(code);
  size_t at = (*count)++;
  while (class > 0 && at > 0 && *count - at < MOST_REORDERED &&
         combining_class(codes[at - 1]) > class) {
    codes[at] = codes[at - 1];
    at--;
  }
  codes[at] = code;
}

static void append_decomposed(uint32_t *codes, size_t *count, uint32_t code) {
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &first, &second)) {
    append_in_order(codes, count, code);
    return;
  }
  append_decomposed(codes, count, first);
  if (second) {
    append_decomposed(codes, count, second);
  }
}

static size_t compose(uint32_t *codes, size_t count) {
  size_t kept = 0;
  size_t base = SIZE_MAX;
  for (size_t at = 0; at < count; at++) {
    unsigned class = combining_class(codes[at]);
    bool reaches_base =
        base != SIZE_MAX && (base == kept - 1 || combining_class(codes[kept - 1]) < class);
    hb_codepoint_t joined = 0;
    if (reaches_base &&
        hb_unicode_compose(hb_unicode_funcs_get_default(), codes[base], codes[at], &joined)) {
      codes[base] = joined;
    } else {
      base = class == 0 ? kept : base;
      codes[kept++] = codes[at];
    }
  }
  return kept;
}

size_t normalize_codes(const uint32_t *codes, size_t count, uint32_t *composed) {
  size_t decomposed = 0;
  for (size_t at = 0; at < count; at++) {
    append_decomposed(composed, &decomposed, codes[at]);
  }
  return compose(composed, decomposed);
}

void normalize_text(const char *utf8, size_t size, Bytes *composed) {
  if (text_valid_size(utf8, size) < size) {
    *composed = (Bytes){memory_copy(utf8, size), size};
    return;
  }
  uint32_t *codes = memory_new(size * NORMALIZE_GROWTH + 1, sizeof *codes);
  size_t count = 0;
  for (size_t at = 0; at < size;) {
    append_decomposed(codes, &count, text_next(utf8, size, &at));
  }
  count = compose(codes, count);
  *composed = (Bytes){memory_new(count * TEXT_CHARACTER_SIZE + 1, 1), 0};
  for (size_t at = 0; at < count; at++) {
    composed->size += text_put(codes[at], composed->data + composed->size);
  }
  memory_free(codes);
}
