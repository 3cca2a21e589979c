// Changing bytes at random seldom leaves valid JSON. So most of the time, this swaps one value of a
// file (or of one of its lines) for an awkward one, or for another from the same file.
#include "base/random.h"
#include "formats/json.h"

#include <string.h>

// NOLINTNEXTLINE(readability-identifier-naming)
size_t LLVMFuzzerMutate(char *data, size_t size, size_t room);

static const char *const AWKWARD[] = {
    "null",          "true",       "false",  "0",      "-1",       "0.5",         "7",
    "1e9",           "-1e30",      "1e308",  "1e-320", "65536",    "[]",          "{}",
    "[0, 0]",        "[[]]",       "\"\"",   "\"%s\"", "\"../x\"", "\"\\u0000\"", "\"nan\"",
    "\"1e38,1e38\"", "{\"a\": 1}", "[null]",
};

static JsonDocument *parse_part(const char *data, size_t size, Random *random, size_t *start) {
  TextPlace place;
  Error error;
  JsonDocument *document = json_parse(data, size, &place, &error);
  *start = 0;
  if (!document && size > 0) {
    const char *before = memrchr(data, '\n', random_below(random, (uint32_t)size));
    *start = before ? (size_t)(before - data) + 1 : 0;
    const char *end = memchr(data + *start, '\n', size - *start);
    document =
        json_parse(data + *start, (end ? (size_t)(end - data) : size) - *start, &place, &error);
  }
  return document;
}

// NOLINTNEXTLINE(readability-identifier-naming)
size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t room, unsigned seed) {
  Random random = {seed};
  size_t start = 0;
  JsonDocument *document = parse_part(data, size, &random, &start);
  if (!document || document->encoding != TEXT_UTF8 || random_below(&random, 4) == 0) {
    json_free(document);
    return LLVMFuzzerMutate(data, size, room);
  }
  const JsonValue *old = document->root + random_below(&random, document->root->extent);
  const JsonValue *other = document->root + random_below(&random, document->root->extent);
  const char *text = AWKWARD[random_below(&random, sizeof AWKWARD / sizeof *AWKWARD)];
  size_t length = strlen(text);
  if (random_below(&random, 4) == 0) {
    text = document->text.data + other->start;
    length = other->end - other->start;
  }
  size_t new_size = size - (old->end - old->start) + length;
  if (new_size <= room) {
    memmove(data + start + old->start + length, data + start + old->end, size - start - old->end);
    memcpy(data + start + old->start, text, length);
  }
  json_free(document);
  return new_size <= room ? new_size : size;
}
