// The JSON reader. It takes // and /* */ comments and trailing commas, and keeps where each value
// and key was written, so that errors can point there and a save can patch just those bytes.
#pragma once

#include "base/text.h"

enum {
  JSON_SIZE_LIMIT = 64 * 1024 * 1024, // bytes in a file
  JSON_DEPTH_LIMIT = 200,             // arrays and objects inside one another
  JSON_VALUE_LIMIT = 10 * 1000 * 1000,
  JSON_DIGEST_DIGITS = 16,
};

typedef enum JsonType {
  JSON_NULL,
  JSON_FALSE,
  JSON_TRUE,
  JSON_NUMBER,
  JSON_STRING,
  JSON_ARRAY,
  JSON_OBJECT,
} JsonType;

// Values lie in one array in the file's order, each container followed by all that it holds.
// Spans are byte offsets into the document's text, with the end excluded. Strings and keys are
// unescaped and end in a zero, though they may also hold one.
typedef struct JsonValue {
  union {
    double number; // finite
    const char *string;
  };
  const char *key; // NULL outside an object
  uint32_t key_size;
  uint32_t size;   // a string's bytes, or a container's items
  uint32_t extent; // how many values this one covers, itself included
  JsonType type;
  uint32_t start, end;
  uint32_t key_start; // at its opening quote; it equals start when there is no key
} JsonValue;

typedef struct JsonDocument {
  JsonValue *root;
  Bytes text; // the file as UTF-8
  TextEncoding encoding;
  bool is_foreign; // see text_is_foreign: only its comments may go beyond ASCII
  char *strings;   // owns every string and key
} JsonDocument;

// Reads a file in any encoding that text_decode_data takes. On failure it returns NULL, with the
// message in error and, apart from it, the place.
JsonDocument *json_parse(const char *bytes, size_t size, TextPlace *place, Error *error);

// The first step of that, which the XML reader shares: the decoded text, and no values yet.
JsonDocument *json_begin(const char *bytes, size_t size, TextPlace *place, Error *error);

// NULL is fine.
void json_free(JsonDocument *document);

// A container's first item, and the one after an item. NULL when there is none, or no container.
const JsonValue *json_first(const JsonValue *container);
const JsonValue *json_next(const JsonValue *container, const JsonValue *item);

// An object's member, or NULL. Of a key that is repeated, the last counts.
const JsonValue *json_get(const JsonValue *object, const char *key);

// Where a value is written, or its key if it has one.
void json_place(const JsonDocument *document, const JsonValue *value, TextPlace *place);

// A digest of a value that its layout, and the order of each object's keys, do not change.
// `left_out` is a member of it to pass over, or NULL.
uint64_t json_digest(const JsonValue *value, const JsonValue *left_out);

// Its steps, for a writer that takes the same digest as it goes. A container's begins at 0, gains
// each item or member, and ends with its type, as does that of null, false or true.
uint64_t json_digest_number(double number);
uint64_t json_digest_string(const char *string, size_t size);
uint64_t json_digest_item(uint64_t digest, uint64_t item);
uint64_t json_digest_member(uint64_t digest, const char *key, size_t key_size, uint64_t value);
uint64_t json_digest_end(uint64_t digest, JsonType type);

// Writes a digest as JSON_DIGEST_DIGITS hexadecimal digits, with no zero after them.
void json_digest_spell(uint64_t digest, char *digits);

// For messages: "a number", "an object" and so on.
const char *json_type_name(JsonType type);
