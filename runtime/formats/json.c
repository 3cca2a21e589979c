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

uint64_t json_digest(const JsonValue *value, const JsonValue *left_out) {
  if (value->type == JSON_NUMBER) {
    return hash_number(JSON_NUMBER, value->number);
  }
  if (value->type == JSON_STRING) {
    return hash_bytes(JSON_STRING, value->string, value->size);
  }
  uint64_t digest = 0;
  for (const JsonValue *item = json_first(value); item; item = json_next(value, item)) {
    if (value->type == JSON_ARRAY) {
      digest = hash_integer(digest, json_digest(item, NULL));
    } else if (item != left_out) {
      digest += hash_bytes(json_digest(item, NULL), item->key, item->key_size);
    }
  }
  return hash_integer(digest, value->type);
}
