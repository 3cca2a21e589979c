// Typed access to the fields of a Tiled file, and the memory that a map is made of.
#include "formats/tiled_reader.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  SHOWN_BYTES = 40,
  FARTHEST_PIXEL = 1000 * 1000 * 1000,
};

typedef struct TiledBlock {
  struct TiledBlock *next;
  max_align_t data[];
} TiledBlock;

void *tiled_allocate(TiledReader *reader, size_t count, size_t item_size) {
  TiledBlock *block = memory_new(1, sizeof *block + count * item_size);
  block->next = reader->map->blocks;
  reader->map->blocks = block;
  return block->data;
}

void *tiled_keep(TiledReader *reader, const void *bytes, size_t size) {
  void *copy = tiled_allocate(reader, size + 1, 1);
  return size > 0 ? memcpy(copy, bytes, size) : copy;
}

void tiled_free(TiledMap *map) {
  while (map && map->blocks) {
    TiledBlock *block = map->blocks;
    map->blocks = block->next;
    memory_free(block);
  }
  memory_free(map);
}

void tiled_fail(TiledReader *reader, Node place, const char *format, ...) {
  if (reader->failed) {
    return;
  }
  char message[sizeof reader->error.message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  TextPlace at = {1, 1};
  if (place.value) {
    json_place(place.file->document, place.value, &at);
  }
  reader->failed = true;
  error_set(&reader->error, "%s:%d:%d: %s", place.file->wanted.path, at.line, at.column, message);
}

static void fail_field(TiledReader *reader, Node field, const char *expected) {
  const JsonValue *value = field.value;
  char shown[SHOWN_BYTES + NUMBER_TEXT_SIZE];
  if (value->type == JSON_NUMBER) {
    number_format(value->number, shown);
  } else if (value->type == JSON_STRING) {
    size_t size = value->size < SHOWN_BYTES ? value->size : SHOWN_BYTES;
    snprintf(shown, sizeof shown, "\"%.*s\"", (int)text_valid_size(value->string, size),
             value->string);
  } else {
    snprintf(shown, sizeof shown, "%s", json_type_name(value->type));
  }
  tiled_fail(reader, field, "%s is %s; expected %s", value->key ? value->key : "a value", shown,
             expected);
}

Node tiled_member(Node node, const char *key) {
  const JsonValue *value = json_get(node.value, key);
  return (Node){node.file, value && value->type != JSON_NULL ? value : NULL};
}

NodeList tiled_list(Node node, const char *list, const char *element) {
  return node.file->is_xml ? (NodeList){node, element} : (NodeList){tiled_member(node, list), NULL};
}

Node tiled_next(const TiledReader *reader, NodeList list, Node previous) {
  const JsonValue *container = reader->failed ? NULL : list.container.value;
  const JsonValue *item =
      container && previous.value ? json_next(container, previous.value) : json_first(container);
  while (item && list.container.file->is_xml &&
         (item->type != JSON_OBJECT || (list.element && strcmp(item->key, list.element) != 0))) {
    item = json_next(container, item);
  }
  return (Node){list.container.file, item};
}

size_t tiled_count(const TiledReader *reader, NodeList list) {
  size_t count = 0;
  TILED_EACH(reader, item, list) {
    count++;
  }
  return count;
}

const char *tiled_text(TiledReader *reader, Node node, const char *key, const char *fallback) {
  Node field = tiled_member(node, key);
  if (field.value && field.value->type != JSON_STRING) {
    fail_field(reader, field, "text");
  }
  return field.value && !reader->failed ? field.value->string : fallback;
}

const char *tiled_name(TiledReader *reader, Node node, const char *key, const char *fallback) {
  const char *text = tiled_text(reader, node, key, "");
  return *text ? tiled_keep(reader, text, strlen(text)) : fallback;
}

// Tiled 1.9 alone calls it "class".
const char *tiled_class(TiledReader *reader, Node node, const char *fallback) {
  return tiled_name(reader, node, "class", tiled_name(reader, node, "type", fallback));
}

// NaN for anything that is no number.
static double to_number(const JsonValue *value) {
  double number = value->type == JSON_NUMBER ? value->number : NAN;
  if (value->type == JSON_STRING &&
      number_parse(value->string, value->size, &number) != value->size) {
    return NAN;
  }
  return number;
}

double tiled_number(TiledReader *reader, Node field, double limit, double fallback) {
  if (!field.value) {
    return fallback;
  }
  double number = to_number(field.value);
  if (!(fabs(number) <= limit)) {
    fail_field(reader, field, isnan(number) ? "a number such as 12.5" : "a smaller number");
  }
  return reader->failed ? fallback : number;
}

Vec2 tiled_pair(TiledReader *reader, Node node, const char *x, const char *y, Vec2 fallback) {
  double first = tiled_number(reader, tiled_member(node, x), FARTHEST_PIXEL, fallback.x);
  return (Vec2){first, tiled_number(reader, tiled_member(node, y), FARTHEST_PIXEL, fallback.y)};
}

double tiled_opacity(TiledReader *reader, Node node, double fallback) {
  return fmax(0, fmin(1, tiled_number(reader, tiled_member(node, "opacity"), INFINITY, fallback)));
}

int tiled_integer(TiledReader *reader, Node node, const char *key, int low, int high,
                  int fallback) {
  Node field = tiled_member(node, key);
  double number = field.value ? to_number(field.value) : fallback;
  if (number >= low && number <= high && number == floor(number)) {
    return (int)number;
  }
  char expected[64];
  snprintf(expected, sizeof expected, "a whole number from %d to %d", low, high);
  if (field.value) {
    fail_field(reader, field, expected);
  } else {
    tiled_fail(reader, node, "%s is missing; expected %s", key, expected);
  }
  return low;
}

bool tiled_flag(TiledReader *reader, Node field, bool fallback) {
  if (!field.value) {
    return fallback;
  }
  const JsonValue *value = field.value;
  const char *word = value->type == JSON_STRING ? value->string : json_type_name(value->type);
  bool is_true = strcmp(word, "true") == 0 || to_number(value) == 1;
  if (!is_true && strcmp(word, "false") != 0 && to_number(value) != 0) {
    fail_field(reader, field, "true or false");
  }
  return is_true;
}

Color tiled_color(TiledReader *reader, Node field, Color fallback) {
  const char *text = field.value && field.value->type == JSON_STRING ? field.value->string : "?";
  if (!field.value || !*text) {
    return fallback;
  }
  text += *text == '#';
  size_t size = strspn(text, "0123456789abcdefABCDEF");
  if (text[size] != 0 || (size != 6 && size != 8)) {
    fail_field(reader, field, "a colour, #RRGGBB or #AARRGGBB");
    return fallback;
  }
  unsigned long bits = strtoul(text, NULL, 16) | (size == 6 ? 0xFF000000UL : 0);
  return (Color){(float)(bits >> 16 & 0xFF) / 255, (float)(bits >> 8 & 0xFF) / 255,
                 (float)(bits & 0xFF) / 255, (float)(bits >> 24) / 255};
}

int tiled_choice(TiledReader *reader, Node node, const char *key, const char *const *names) {
  Node field = tiled_member(node, key);
  const char *text = tiled_text(reader, node, key, "");
  if (!field.value || !*text) {
    return 0;
  }
  for (int i = 0; names[i]; i++) {
    if (strcmp(text, names[i]) == 0) {
      return i;
    }
  }
  Error expected = {""};
  for (int i = 0; names[i]; i++) {
    const char *separator = names[i + 1] ? ", " : " or ";
    error_set(&expected, "%s%s%s", expected.message, i > 0 ? separator : "", names[i]);
  }
  fail_field(reader, field, expected.message);
  return 0;
}
