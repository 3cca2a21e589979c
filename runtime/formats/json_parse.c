// Recursive descent over text that ends in a zero, so looking one byte ahead is always safe.
// When a function fails, it leaves `at` on the place to report.
#include "formats/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  QUOTED_BYTES = 24 // how much of a bad word a message shows
};

typedef struct Parser {
  const char *text;
  size_t size, at;
  char *strings; // the next free byte; unescaped strings never outgrow their source
  LIST(JsonValue) values;
  bool is_foreign;
  Error *error;
} Parser;

static bool parse_value(Parser *parser, JsonValue value, int depth);

static char peek(const Parser *parser) {
  return parser->text[parser->at];
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_word_byte(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         c == '-' || c == '+';
}

static int word_size(const Parser *parser) {
  int size = 0;
  while (size < QUOTED_BYTES && is_word_byte(parser->text[parser->at + (size_t)size])) {
    size++;
  }
  return size;
}

// Fails with what should have come next, what did, and the remedy if there is one.
static bool expected(Parser *parser, const char *wanted, const char *remedy) {
  char found[QUOTED_BYTES + 16] = "the end of the file";
  const char *here = parser->text + parser->at;
  if (parser->at == parser->size) {
    remedy = "the file may have been cut short";
  } else if (is_word_byte(*here)) {
    snprintf(found, sizeof found, "'%.*s'", word_size(parser), here);
  } else {
    size_t end = parser->at;
    uint32_t character = text_next(parser->text, parser->size, &end);
    if (character > ' ' && character < 0x7F) {
      snprintf(found, sizeof found, character == '\'' ? "\"%c\"" : "'%c'", *here);
    } else {
      snprintf(found, sizeof found, "the character U+%04X", character);
    }
    if (character == '\'' || (character >= 0x2018 && character <= 0x201E)) {
      remedy = "put text in plain double quotes (\")";
    }
  }
  return error_set(parser->error, "expected %s, but found %s; %s", wanted, found, remedy);
}

static bool skip_comment(Parser *parser) {
  const char *body = parser->text + parser->at + 2;
  if (body[-1] == '/') {
    parser->at += 2 + strcspn(body, "\r\n");
    return true;
  }
  const char *end = strstr(body, "*/");
  if (!end) {
    return error_set(parser->error, "this comment never ends; close it with */");
  }
  parser->at = (size_t)(end - parser->text) + 2;
  return true;
}

static bool skip_blanks(Parser *parser) {
  for (;;) {
    const char *here = parser->text + parser->at;
    if (*here == ' ' || *here == '\n' || *here == '\r' || *here == '\t') {
      parser->at++;
    } else if (*here == '\xE3' && strncmp(here, "\xE3\x80\x80", 3) == 0) {
      parser->at += 3; // U+3000, which a Japanese input method types for a space
    } else if (here[0] != '/' || (here[1] != '/' && here[1] != '*')) {
      return true;
    } else if (!skip_comment(parser)) {
      return false;
    }
  }
}

// The value of \uXXXX at the text, or -1.
static long escaped_unit(const char *text) {
  if (text[0] != '\\' || text[1] != 'u') {
    return -1;
  }
  long unit = 0;
  for (int i = 2; i < 6; i++) {
    int letter = text[i] | 0x20;
    if (!is_digit(text[i]) && (letter < 'a' || letter > 'f')) {
      return -1;
    }
    unit = unit * 16 + (is_digit(text[i]) ? text[i] - '0' : letter - 'a' + 10);
  }
  return unit;
}

static void put_escaped_unit(Parser *parser, long unit) {
  parser->at += 6;
  long low = unit >= 0xD800 && unit < 0xDC00 ? escaped_unit(parser->text + parser->at) : -1;
  if (low >= 0xDC00 && low < 0xE000) {
    parser->at += 6;
    unit = 0x10000 + ((unit - 0xD800) << 10 | (low - 0xDC00));
  } else if (unit >= 0xDC80 && unit <= 0xDCFF) {
    // The encoder's spelling of a byte that is not UTF-8.
    *parser->strings++ = (char)(unit & 0xFF);
    return;
  } else if (unit >= 0xD800 && unit < 0xE000) {
    unit = TEXT_REPLACEMENT;
  }
  parser->strings += text_put((uint32_t)unit, parser->strings);
}

static bool parse_escape(Parser *parser) {
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *here = parser->text + parser->at;
  const char *letter = here[1] ? strchr(letters, here[1]) : NULL;
  if (letter) {
    *parser->strings++ = meanings[letter - letters];
    parser->at += 2;
    return true;
  }
  long unit = escaped_unit(here);
  if (unit < 0) {
    return error_set(parser->error, "this backslash starts no escape such as \\n or \\u00e9; "
                                    "write \\\\ for a backslash, or / in a path");
  }
  put_escaped_unit(parser, unit);
  return true;
}

static bool parse_string(Parser *parser, const char **string, uint32_t *size) {
  size_t start = parser->at++;
  *string = parser->strings;
  for (char c = peek(parser); c != '"'; c = peek(parser)) {
    if (c == '\\') {
      if (!parse_escape(parser)) {
        return false;
      }
    } else if (parser->is_foreign && (uint8_t)c >= 0x80) {
      return text_refuse_foreign(parser->error);
    } else if ((uint8_t)c >= ' ' || c == '\t') {
      *parser->strings++ = c;
      parser->at++;
    } else if (c == '\n' || c == '\r' || parser->at == parser->size) {
      parser->at = start;
      return error_set(parser->error, "this string is not closed on its line; add the closing \", "
                                      "or write a line break as \\n");
    } else {
      return error_set(parser->error, "a string holds a control character; write it as \\u%04x", c);
    }
  }
  parser->at++;
  *size = (uint32_t)(parser->strings - *string);
  *parser->strings++ = 0;
  return true;
}

// number_parse is more generous than JSON, which has no 01, 1. or -.5.
static bool is_json_number(const char *text, size_t size) {
  const char *digits = text + (text[0] == '-');
  const char *point = memchr(text, '.', size);
  return size > 0 && is_digit(digits[0]) && !(digits[0] == '0' && is_digit(digits[1])) &&
         (!point || is_digit(point[1])) && !is_word_byte(text[size]);
}

static bool parse_number(Parser *parser, JsonValue *value) {
  const char *here = parser->text + parser->at;
  size_t size = number_parse(here, parser->size - parser->at, &value->number);
  if (!is_json_number(here, size)) {
    return expected(parser, "a number", "write one like 12, -0.5 or 1e6, or put text in quotes");
  }
  if (!isfinite(value->number)) {
    return error_set(parser->error, "the number %.*s is too large; the limit is about 1.8e308",
                     word_size(parser), here);
  }
  value->type = JSON_NUMBER;
  parser->at += size;
  return true;
}

static bool parse_word(Parser *parser, JsonValue *value) {
  size_t size = (size_t)word_size(parser);
  for (JsonType type = JSON_NULL; type <= JSON_TRUE; type++) {
    const char *word = json_type_name(type);
    if (size == strlen(word) && memcmp(parser->text + parser->at, word, size) == 0) {
      value->type = type;
      parser->at += size;
      return true;
    }
  }
  return expected(parser, "a value",
                  "write a number, \"text\", true, false, null, [an array] or {an object}");
}

static bool parse_key(Parser *parser, JsonValue *member) {
  if (peek(parser) != '"') {
    return expected(parser, "a key or '}'", "write each member as \"key\": value");
  }
  member->key_start = (uint32_t)parser->at;
  if (!parse_string(parser, &member->key, &member->key_size)) {
    return false;
  }
  if (!skip_blanks(parser)) {
    return false;
  }
  if (peek(parser) != ':') {
    return expected(parser, "':' after the key", "write each member as \"key\": value");
  }
  parser->at++;
  return skip_blanks(parser);
}

static bool expected_separator(Parser *parser, const JsonValue *container) {
  TextPlace opened;
  text_place(parser->text, parser->size, container->start, &opened);
  char remedy[96];
  snprintf(remedy, sizeof remedy, "add a comma before it, or close the '%c' of line %d",
           parser->text[container->start], opened.line);
  return expected(parser, container->type == JSON_OBJECT ? "',' or '}'" : "',' or ']'", remedy);
}

static bool parse_items(Parser *parser, JsonValue *container, int depth) {
  if (depth >= JSON_DEPTH_LIMIT) {
    return error_set(parser->error, "the nesting is deeper than the limit of %d levels; flatten it",
                     JSON_DEPTH_LIMIT);
  }
  char closer = container->type == JSON_OBJECT ? '}' : ']';
  parser->at++;
  while (skip_blanks(parser)) {
    if (peek(parser) == closer) {
      parser->at++;
      return true;
    }
    JsonValue item = {0};
    if ((container->type == JSON_OBJECT && !parse_key(parser, &item)) ||
        !parse_value(parser, item, depth + 1) || !skip_blanks(parser)) {
      return false;
    }
    container->size++;
    if (peek(parser) == ',') {
      parser->at++;
    } else if (peek(parser) != closer) {
      return expected_separator(parser, container);
    }
  }
  return false;
}

static bool parse_content(Parser *parser, JsonValue *value, int depth) {
  char first = peek(parser);
  if (first == '{' || first == '[') {
    value->type = first == '{' ? JSON_OBJECT : JSON_ARRAY;
    return parse_items(parser, value, depth);
  }
  if (first == '"') {
    value->type = JSON_STRING;
    return parse_string(parser, &value->string, &value->size);
  }
  if (is_digit(first) || first == '-' || first == '+' || first == '.') {
    return parse_number(parser, value);
  }
  return parse_word(parser, value);
}

// `value` brings the key, if there is one.
static bool parse_value(Parser *parser, JsonValue value, int depth) {
  size_t index = parser->values.count;
  if (index == JSON_VALUE_LIMIT) {
    return error_set(parser->error, "the file holds more than the limit of %d values; split it",
                     JSON_VALUE_LIMIT);
  }
  value.start = (uint32_t)parser->at;
  if (!value.key) {
    value.key_start = value.start;
  }
  LIST_PUSH(parser->values, value);
  if (!parse_content(parser, &value, depth)) {
    return false;
  }
  value.end = (uint32_t)parser->at;
  value.extent = (uint32_t)(parser->values.count - index);
  parser->values.items[index] = value;
  return true;
}

static bool parse_document(Parser *parser) {
  if (!skip_blanks(parser)) {
    return false;
  }
  if (parser->at == parser->size) {
    return error_set(parser->error, "the file is empty; it must hold a JSON value, such as {}");
  }
  if (!parse_value(parser, (JsonValue){0}, 0) || !skip_blanks(parser)) {
    return false;
  }
  return parser->at == parser->size ||
         expected(parser, "the end of the file", "remove it, or look for an extra bracket above");
}

JsonDocument *json_begin(const char *bytes, size_t size, TextPlace *place, Error *error) {
  *place = (TextPlace){1, 1};
  if (size > JSON_SIZE_LIMIT) {
    error_set(error, "the file is larger than the limit of %d MB; split it", JSON_SIZE_LIMIT >> 20);
    return NULL;
  }
  JsonDocument *document = memory_new(1, sizeof *document);
  if (!text_decode_data(bytes, size, &document->text, &document->encoding, error)) {
    json_free(document);
    return NULL;
  }
  document->is_foreign = document->encoding == TEXT_WINDOWS_1252 && text_is_foreign(bytes, size);
  document->strings = memory_resize(NULL, document->text.size + 1, 1);
  return document;
}

JsonDocument *json_parse(const char *bytes, size_t size, TextPlace *place, Error *error) {
  JsonDocument *document = json_begin(bytes, size, place, error);
  if (!document) {
    return NULL;
  }
  Parser parser = {.text = document->text.data,
                   .size = document->text.size,
                   .strings = document->strings,
                   .is_foreign = document->is_foreign,
                   .error = error};
  bool parsed = parse_document(&parser);
  document->root = parser.values.items;
  if (!parsed) {
    text_place(parser.text, parser.size, parser.at, place);
    json_free(document);
    return NULL;
  }
  return document;
}
