// The text and XML forms, which have the same records: a tag with named values.
#include <math.h>
#include <string.h>

#include "formats/bmfont_reader.h"
#include "formats/xml.h"

enum {
  MOST_VALUES = 32,
  LARGEST_NUMBER = 0x7fffffff,
};

typedef struct Word {
  const char *text;
  size_t size;
} Word;

typedef struct Record {
  Word tag;
  Word names[MOST_VALUES], values[MOST_VALUES];
  int count;
  const char *bad_name; // of a value that should have been a number
} Record;

static bool is_word(Word word, const char *text) {
  return word.size == strlen(text) && memcmp(word.text, text, word.size) == 0;
}

static void add_value(Record *record, Word name, Word value) {
  if (record->count < MOST_VALUES) {
    record->names[record->count] = name;
    record->values[record->count++] = value;
  }
}

static Word text_of(const Record *record, const char *name) {
  for (int i = 0; i < record->count; i++) {
    if (is_word(record->names[i], name)) {
      return record->values[i];
    }
  }
  return (Word){"", 0};
}

// Some tools write fractions, which are rounded. A missing value is 0.
static int32_t number_of(Record *record, const char *name) {
  Word word = text_of(record, name);
  bool is_negative = word.size > 0 && word.text[0] == '-';
  double value = 0;
  double place = 0; // of the next digit after the point
  for (size_t at = is_negative; at < word.size; at++) {
    int digit = word.text[at] - '0';
    if (word.text[at] == '.' && place == 0) {
      place = 0.1;
    } else if (digit < 0 || digit > 9) {
      record->bad_name = name;
    } else {
      value = place > 0 ? value + digit * place : value * 10 + digit;
      place /= 10;
    }
  }
  if (value == UINT32_MAX) {
    return -1;
  }
  return (int32_t)fmin(round(value), LARGEST_NUMBER) * (is_negative ? -1 : 1);
}

static BmfontGlyph glyph_of(Record *record) {
  return (BmfontGlyph){.code = number_of(record, "id"),
                       .x = number_of(record, "x"),
                       .y = number_of(record, "y"),
                       .width = number_of(record, "width"),
                       .height = number_of(record, "height"),
                       .left = number_of(record, "xoffset"),
                       .top = number_of(record, "yoffset"),
                       .advance = number_of(record, "xadvance"),
                       .page = number_of(record, "page"),
                       .channels = number_of(record, "chnl")};
}

static bool names_double_byte_set(Word charset) {
  return is_word(charset, "SHIFTJIS") || is_word(charset, "HANGUL") || is_word(charset, "JOHAB") ||
         is_word(charset, "GB2312") || is_word(charset, "CHINESEBIG5");
}

static bool take_record(BmfontReader *reader, Record *record) {
  if (is_word(record->tag, "info")) {
    reader->font->size = number_of(record, "size");
    reader->is_double_byte = names_double_byte_set(text_of(record, "charset"));
  } else if (is_word(record->tag, "common")) {
    reader->font->line_height = number_of(record, "lineHeight");
    reader->font->base = number_of(record, "base");
  } else if (is_word(record->tag, "page")) {
    Word file = text_of(record, "file");
    return bmfont_add_page(reader, number_of(record, "id"), file.text, file.size);
  } else if (is_word(record->tag, "char")) {
    LIST_PUSH(reader->glyphs, glyph_of(record));
  } else if (is_word(record->tag, "kerning")) {
    LIST_PUSH(reader->kernings,
              (BmfontKerning){number_of(record, "first"), number_of(record, "second"),
                              number_of(record, "amount")});
  } else if (is_word(record->tag, "distanceField")) {
    return error_set(reader->error, "distance field fonts are not read; use the font's .ttf file");
  }
  return true;
}

static bool take_record_at(BmfontReader *reader, Record *record, const Bytes *text, size_t offset) {
  if (!take_record(reader, record)) {
    return false;
  }
  if (record->bad_name) {
    TextPlace place;
    text_place(text->data, text->size, offset, &place);
    return error_set(reader->error, "%d: %s is not a number; export the font again", place.line,
                     record->bad_name);
  }
  return true;
}

// Takes what comes before any of the stops. The text ends in a zero, which also stops it.
static Word take_until(const char **at, const char *stops) {
  Word word = {*at, strcspn(*at, stops)};
  *at += word.size;
  return word;
}

static void read_line(const char **at, Record *record) {
  record->tag = take_until(at, " \t\r\n");
  for (*at += strspn(*at, " \t"); !strchr("\r\n", **at); *at += strspn(*at, " \t")) {
    Word name = take_until(at, "= \t\r\n");
    if (**at == '=') {
      bool is_quoted = *++*at == '"';
      *at += is_quoted;
      add_value(record, name, take_until(at, is_quoted ? "\"\r\n" : " \t\r\n"));
      *at += **at == '"';
    }
  }
}

static bool read_lines(BmfontReader *reader, const Bytes *text) {
  for (const char *at = text->data; *at;) {
    at += strspn(at, " \t\r\n");
    size_t offset = (size_t)(at - text->data);
    Record record = {0};
    read_line(&at, &record);
    if (!take_record_at(reader, &record, text, offset)) {
      return false;
    }
  }
  return true;
}

static bool read_element(BmfontReader *reader, const JsonDocument *document,
                         const JsonValue *element) {
  Record record = {.tag = {element->key, element->key_size}};
  for (const JsonValue *item = json_first(element); item; item = json_next(element, item)) {
    if (item->type == JSON_STRING) {
      add_value(&record, (Word){item->key, item->key_size}, (Word){item->string, item->size});
    } else if (!read_element(reader, document, item)) {
      return false;
    }
  }
  return take_record_at(reader, &record, &document->text, element->start);
}

static bool read_xml(BmfontReader *reader, const char *bytes, size_t size) {
  TextPlace place = {1, 1};
  Error reason;
  JsonDocument *document = xml_parse(bytes, size, &place, &reason);
  if (!document) {
    return error_set(reader->error, "%d: %s", place.line, reason.message);
  }
  bool ok = read_element(reader, document, json_first(document->root));
  json_free(document);
  return ok;
}

bool bmfont_read_text(BmfontReader *reader, const char *bytes, size_t size) {
  Bytes text;
  TextEncoding encoding = TEXT_UTF8;
  if (!text_decode_data(bytes, size, &text, &encoding, reader->error)) {
    return false;
  }
  bool is_xml = text.data[strspn(text.data, " \t\r\n")] == '<';
  bool ok = is_xml ? read_xml(reader, bytes, size) : read_lines(reader, &text);
  memory_free(text.data);
  return ok;
}
