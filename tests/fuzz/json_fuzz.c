// Any bytes: text survives its encoding, spans nest, and numbers survive being written.
#include "formats/json.h"
#include "fuzz.h"

#include <string.h>

static void check_encoding(const char *data, size_t size) {
  Bytes text;
  Bytes again;
  TextEncoding encoding;
  Error error;
  if (text_decode_data(data, size, &text, &encoding, &error)) {
    REQUIRE(text_encode(text.data, text.size, encoding, &again, &error));
    // A few characters have two codes in Shift-JIS.
    REQUIRE(again.size == size &&
            (encoding == TEXT_SHIFT_JIS || memcmp(again.data, data, size) == 0));
    memory_free(text.data);
    memory_free(again.data);
  }
}

static void check_value(const JsonDocument *document, const JsonValue *value) {
  if (value->type == JSON_NUMBER) {
    char text[NUMBER_TEXT_SIZE];
    REQUIRE(strtod(document->text.data + value->start, NULL) == value->number);
    number_format(value->number, text);
    REQUIRE(strtod(text, NULL) == value->number);
  }
  uint32_t end = value->start;
  for (const JsonValue *item = json_first(value); item; item = json_next(value, item)) {
    REQUIRE(end < item->key_start && item->key_start <= item->start && item->end < value->end);
    end = item->end;
    check_value(document, item);
  }
}

FUZZ(data, size) {
  check_encoding(data, size);
  TextPlace place;
  Error error;
  JsonDocument *document = json_parse(data, size, &place, &error);
  if (document) {
    check_value(document, document->root);
  }
  json_free(document);
  return 0;
}
