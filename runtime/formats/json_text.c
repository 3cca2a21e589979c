#include "formats/json_text.h"

#include <stdio.h>
#include <string.h>

void json_text_put(JsonText *text, const char *bytes, size_t size) {
  if (size == 0) {
    return;
  }
  if (text->bytes.count + size > text->bytes.capacity) {
    LIST_RESERVE(text->bytes, text->bytes.count + size);
  }
  memcpy(text->bytes.items + text->bytes.count, bytes, size);
  text->bytes.count += size;
}

static void put_unit(JsonText *text, uint32_t unit) {
  char escape[sizeof "\\uffff"];
  snprintf(escape, sizeof escape, "\\u%04x", unit & 0xffff);
  json_text_put(text, escape, sizeof escape - 1);
}

static void put_escape(JsonText *text, uint32_t code) {
  static const char NAMED[] = "\"\\\n\r\t", LETTERS[] = "\"\\nrt";
  const char *named = code > 0 && code < 0x80 ? strchr(NAMED, (int)code) : NULL;
  if (named) {
    json_text_put(text, (char[]){'\\', LETTERS[named - NAMED]}, 2);
  } else if (code > 0xffff) {
    put_unit(text, 0xd800 + ((code - 0x10000) >> 10));
    put_unit(text, 0xdc00 + (code & 0x3ff));
  } else {
    put_unit(text, code);
  }
}

static bool is_plain(unsigned char byte) {
  return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

// Writes the character at `start`, which is not plain, and returns where the next one is.
static size_t put_character(JsonText *text, const char *string, size_t size, size_t start) {
  size_t end = start;
  uint32_t code = text_next(string, size, &end);
  unsigned char first = (unsigned char)string[start];
  if (first >= 0x80 && end == start + 1) {
    put_unit(text, 0xdc00 + first);
  } else if (first < 0x80 || text->is_ascii) {
    put_escape(text, code);
  } else {
    json_text_put(text, string + start, end - start);
  }
  return end;
}

void json_text_put_string(JsonText *text, const char *string, size_t size) {
  json_text_put(text, "\"", 1);
  for (size_t at = 0; at < size;) {
    size_t start = at;
    while (at < size && is_plain((unsigned char)string[at])) {
      at++;
    }
    json_text_put(text, string + start, at - start);
    if (at < size) {
      at = put_character(text, string, size, at);
    }
  }
  json_text_put(text, "\"", 1);
}
