// The text of a JSON file that is being written.
#pragma once

#include "formats/json.h"

typedef struct JsonText {
  LIST(char) bytes;
  bool is_ascii; // every other character is written as an escape
} JsonText;

void json_text_put(JsonText *text, const char *bytes, size_t size);

// Quoted and escaped. A byte that is not UTF-8 becomes a lone low surrogate, which the reader turns
// back: written raw, it would make the whole file look like Windows-1252.
void json_text_put_string(JsonText *text, const char *string, size_t size);
