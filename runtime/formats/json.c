#include "formats/json.h"

#include <string.h>

#include "base/hash.h"

void json_free(JsonDocument *document) {
  if (document) {
    memory_free(document->root);
    memory_free(document->text.data);
    memory_free(document->strings);
    memory_free(document);
  }
}

const JsonValue *json_first(const JsonValue *container) {
  return container && container->extent > 1 ? container + 1 : NULL;
}

const JsonValue *json_next(const JsonValue *container, const JsonValue *item) {
  const JsonValue *next = item + item->extent;
  return next < container + container->extent ? next : NULL;
}

const JsonValue *json_get(const JsonValue *object, const char *key) {
  if (!object || object->type != JSON_OBJECT) {
    return NULL;
  }
  size_t size = strlen(key);
  const JsonValue *found = NULL;
  for (const JsonValue *item = json_first(object); item; item = json_next(object, item)) {
    if (item->key_size == size && memcmp(item->key, key, size) == 0) {
      found = item;
    }
  }
  return found;
}

void json_place(const JsonDocument *document, const JsonValue *value, TextPlace *place) {
  text_place(document->text.data, document->text.size, value->key_start, place);
}

const char *json_type_name(JsonType type) {
  static const char *const names[] = {"null",     "false",    "true",     "a number",
                                      "a string", "an array", "an object"};
  return names[type];
}

uint64_t json_digest_number(double number) {
  return hash_number(JSON_NUMBER, number);
}

uint64_t json_digest_string(const char *string, size_t size) {
  return hash_bytes(JSON_STRING, string, size);
}

uint64_t json_digest_item(uint64_t digest, uint64_t item) {
  return hash_integer(digest, item);
}

uint64_t json_digest_member(uint64_t digest, const char *key, size_t key_size, uint64_t value) {
  return digest + hash_bytes(value, key, key_size);
}

uint64_t json_digest_end(uint64_t digest, JsonType type) {
  return hash_integer(digest, type);
}

void json_digest_spell(uint64_t digest, char *digits) {
  for (int at = JSON_DIGEST_DIGITS - 1; at >= 0; at--, digest >>= 4) {
    digits[at] = "0123456789abcdef"[digest & 15];
  }
}

uint64_t json_digest(const JsonValue *value, const JsonValue *left_out) {
  if (value->type == JSON_NUMBER) {
    return json_digest_number(value->number);
  }
  if (value->type == JSON_STRING) {
    return json_digest_string(value->string, value->size);
  }
  uint64_t digest = 0;
  for (const JsonValue *item = json_first(value); item; item = json_next(value, item)) {
    if (value->type == JSON_ARRAY) {
      digest = json_digest_item(digest, json_digest(item, NULL));
    } else if (item != left_out) {
      digest = json_digest_member(digest, item->key, item->key_size, json_digest(item, NULL));
    }
  }
  return json_digest_end(digest, value->type);
}
