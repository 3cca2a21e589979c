#include "formats/xml.h"

#include <expat.h>
#include <string.h>

typedef struct Builder {
  XML_Parser parser;
  size_t skipped; // blanks before the XML declaration, which expat would refuse
  LIST(JsonValue) values;
  size_t open[JSON_DEPTH_LIMIT + 1]; // the containers not yet closed, the root first
  int depth;
  char *strings; // the next free byte; with no entities, strings never outgrow their source
  char *text;    // where the open element's text starts, or NULL once it has had a child
  Error *error;
  bool is_foreign, refused;
} Builder;

static uint32_t current_offset(const Builder *builder) {
  XML_Index index = XML_GetCurrentByteIndex(builder->parser);
  return (uint32_t)(builder->skipped + (size_t)(index > 0 ? index : 0));
}

static void stop(Builder *builder) {
  builder->refused = true;
  XML_StopParser(builder->parser, XML_FALSE);
}

static const char *keep(Builder *builder, const char *string) {
  char *copy = builder->strings;
  builder->strings = stpcpy(copy, string) + 1;
  return copy;
}

static bool is_ascii(const char *string) {
  while (*string && (uint8_t)*string < 0x80) {
    string++;
  }
  return *string == 0;
}

// Adds a string member to the open element, or with no string an element.
static void add_member(Builder *builder, const char *key, const char *string) {
  JsonValue *parent = &builder->values.items[builder->open[builder->depth]];
  uint32_t start = string ? parent->start : current_offset(builder);
  if (builder->is_foreign && string && !is_ascii(string) && !builder->refused) {
    text_refuse_foreign(builder->error);
    stop(builder);
  }
  parent->size++;
  LIST_PUSH(builder->values, (JsonValue){.type = string ? JSON_STRING : JSON_OBJECT,
                                         .string = string,
                                         .size = string ? (uint32_t)strlen(string) : 0,
                                         .key = key,
                                         .key_size = (uint32_t)strlen(key),
                                         .extent = 1,
                                         .start = start,
                                         .end = start,
                                         .key_start = start});
}

static void on_start(void *context, const char *name, const char **attributes) {
  Builder *builder = context;
  if (builder->depth == JSON_DEPTH_LIMIT || builder->values.count >= JSON_VALUE_LIMIT) {
    error_set(builder->error,
              "the XML is past the limits of %d levels and %d elements and attributes; split it",
              JSON_DEPTH_LIMIT, JSON_VALUE_LIMIT);
    stop(builder);
    return;
  }
  if (builder->text) {
    builder->strings = builder->text;
  }
  add_member(builder, keep(builder, name), NULL);
  builder->open[++builder->depth] = builder->values.count - 1;
  for (; *attributes; attributes += 2) {
    const char *key = keep(builder, attributes[0]);
    add_member(builder, key, keep(builder, attributes[1]));
  }
  builder->text = builder->strings;
}

static void on_text(void *context, const char *text, int size) {
  Builder *builder = context;
  if (builder->text) {
    builder->strings = mempcpy(builder->strings, text, (size_t)size);
  }
}

static void on_end(void *context, const char *name __attribute__((unused))) {
  Builder *builder = context;
  if (builder->refused) {
    return;
  }
  if (builder->text && builder->strings > builder->text) {
    *builder->strings++ = 0;
    add_member(builder, "", builder->text);
  }
  builder->text = NULL;
  size_t index = builder->open[builder->depth--];
  builder->values.items[index].extent = (uint32_t)(builder->values.count - index);
}

static void on_doctype(void *context, const char *name, const char *system __attribute__((unused)),
                       const char *public __attribute__((unused)), int has_declarations) {
  Builder *builder = context;
  if (has_declarations) {
    error_set(builder->error,
              "XML entities and other declarations are not allowed; remove <!DOCTYPE %s [...]>",
              name);
    stop(builder);
  }
}

static void explain_failure(const Builder *builder) {
  enum XML_Error code = XML_GetErrorCode(builder->parser);
  if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
      code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION) {
    error_set(builder->error, "the XML ends too soon; the file may have been cut short");
  } else if (!builder->refused) {
    error_set(builder->error, "the XML is broken here: %s; repair it or save it again",
              XML_ErrorString(code));
  }
}

static bool build(JsonDocument *document, TextPlace *place, Error *error) {
  const Bytes *text = &document->text;
  // At the start, a zero would have expat read UTF-16, and strings would outgrow their source.
  if (strlen(text->data) < text->size) {
    text_place(text->data, text->size, strlen(text->data), place);
    return error_set(error, "the XML has a zero byte here; save the file again as UTF-8");
  }
  // The text is UTF-8 by now, whatever its declaration says.
  Builder builder = {.parser = XML_ParserCreate("UTF-8"),
                     .skipped = strspn(text->data, " \t\r\n"),
                     .strings = document->strings,
                     .is_foreign = document->is_foreign,
                     .error = error};
  if (!builder.parser) {
    return error_set(error, "there is no memory to read the XML");
  }
  LIST_PUSH(builder.values, (JsonValue){.type = JSON_OBJECT});
  XML_SetUserData(builder.parser, &builder);
  XML_SetElementHandler(builder.parser, on_start, on_end);
  XML_SetCharacterDataHandler(builder.parser, on_text);
  XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
  bool parsed = XML_Parse(builder.parser, text->data + builder.skipped,
                          (int)(text->size - builder.skipped), XML_TRUE) == XML_STATUS_OK;
  if (!parsed) {
    explain_failure(&builder);
    text_place(text->data, text->size, current_offset(&builder), place);
  }
  XML_ParserFree(builder.parser);
  document->root = builder.values.items;
  document->root->extent = (uint32_t)builder.values.count;
  return parsed;
}

JsonDocument *xml_parse(const char *bytes, size_t size, TextPlace *place, Error *error) {
  JsonDocument *document = json_begin(bytes, size, place, error);
  if (document && !build(document, place, error)) {
    json_free(document);
    return NULL;
  }
  return document;
}
