#include "formats/aseprite.h"

#include "formats/aseprite_tags.h"
#include "formats/image.h"
#include "formats/json.h"
#include "formats/kinds.h"

#include <math.h>
#include <string.h>

enum {
  DEFAULT_MILLISECONDS = 100,
  LONGEST_MILLISECONDS = 3600 * 1000,
  FARTHEST_FRAME = 1 << 30,
};

typedef struct Reader {
  const JsonDocument *document;
  AsepriteSheet *sheet;
  Error *error;
} Reader;

// Puts a value's place before the message that is in the error.
static bool fail_at(const Reader *reader, const JsonValue *value) {
  TextPlace place;
  json_place(reader->document, value, &place);
  return error_set(reader->error, "%d:%d: %s", place.line, place.column, reader->error->message);
}

static const JsonValue *require_member(const Reader *reader, const JsonValue *object,
                                       const char *key) {
  const JsonValue *member = json_get(object, key);
  if (!member) {
    error_set(reader->error,
              "expected an object with \"%s\"; export the sheet from Aseprite with JSON Data on",
              key);
    fail_at(reader, object);
  }
  return member;
}

// Aseprite writes some numbers as strings. A missing member leaves the result as it is.
static bool read_optional(const Reader *reader, const JsonValue *member, int low, int high,
                          int *result) {
  if (!member) {
    return true;
  }
  double number = member->type == JSON_NUMBER ? member->number : NAN;
  if (member->type == JSON_STRING &&
      number_parse(member->string, member->size, &number) != member->size) {
    number = NAN;
  }
  if (!(number >= low && number <= high)) {
    size_t size = member->end - member->start;
    const char *text = reader->document->text.data + member->start;
    error_set(reader->error, "\"%s\" is %.*s; expected a number from %d to %d", member->key,
              (int)text_valid_size(text, size < 40 ? size : 40), text, low, high);
    return fail_at(reader, member);
  }
  *result = (int)lround(number);
  return true;
}

static bool read_required(const Reader *reader, const JsonValue *object, const char *key, int low,
                          int high, int *result) {
  const JsonValue *member = require_member(reader, object, key);
  return member && read_optional(reader, member, low, high, result);
}

static char *copy_text(const JsonValue *value) {
  bool is_text = value && value->type == JSON_STRING;
  return is_text ? memory_copy(value->string, value->size) : memory_copy("", 0);
}

// Aseprite's "inner padding" is counted in the frame, but not in the piece of canvas that it shows.
static void remove_padding(AsepriteFrame *frame, int width, int height) {
  int padding = (frame->width - width) / 2;
  if (padding > 0 && frame->width == width + 2 * padding && frame->height == height + 2 * padding) {
    frame->x += padding;
    frame->y += padding;
    frame->width = width;
    frame->height = height;
  }
}

static bool read_trim(const Reader *reader, const JsonValue *entry, AsepriteFrame *frame) {
  const JsonValue *piece = json_get(entry, "spriteSourceSize");
  const JsonValue *canvas = json_get(entry, "sourceSize");
  const int side = IMAGE_MAX_SIDE;
  int width = frame->width;
  int height = frame->height;
  if (!read_optional(reader, json_get(piece, "w"), 0, side, &width) ||
      !read_optional(reader, json_get(piece, "h"), 0, side, &height)) {
    return false;
  }
  remove_padding(frame, width, height);
  frame->canvas_width = frame->width;
  frame->canvas_height = frame->height;
  return read_optional(reader, json_get(piece, "x"), -side, side, &frame->offset_x) &&
         read_optional(reader, json_get(piece, "y"), -side, side, &frame->offset_y) &&
         read_optional(reader, json_get(canvas, "w"), 0, side, &frame->canvas_width) &&
         read_optional(reader, json_get(canvas, "h"), 0, side, &frame->canvas_height);
}

static bool read_frame(const Reader *reader, const JsonValue *entry, AsepriteFrame *frame) {
  frame->name = entry->key ? memory_copy(entry->key, entry->key_size)
                           : copy_text(json_get(entry, "filename"));
  const JsonValue *rotated = json_get(entry, "rotated");
  frame->is_rotated = rotated && rotated->type == JSON_TRUE;
  const JsonValue *area = require_member(reader, entry, "frame");
  int milliseconds = DEFAULT_MILLISECONDS;
  bool read =
      area && read_required(reader, area, "x", 0, IMAGE_MAX_SIDE, &frame->x) &&
      read_required(reader, area, "y", 0, IMAGE_MAX_SIDE, &frame->y) &&
      read_required(reader, area, "w", 0, IMAGE_MAX_SIDE, &frame->width) &&
      read_required(reader, area, "h", 0, IMAGE_MAX_SIDE, &frame->height) &&
      read_trim(reader, entry, frame) &&
      read_optional(reader, json_get(entry, "duration"), 0, LONGEST_MILLISECONDS, &milliseconds);
  frame->milliseconds = milliseconds > 0 ? milliseconds : 1;
  return read;
}

static bool read_frames(const Reader *reader, const JsonValue *frames) {
  if (!json_first(frames) || frames->size > ASEPRITE_FRAME_LIMIT) {
    error_set(reader->error, "\"frames\" must list from 1 to %d frames", ASEPRITE_FRAME_LIMIT);
    return fail_at(reader, frames);
  }
  AsepriteSheet *sheet = reader->sheet;
  sheet->frames = memory_new(frames->size, sizeof *sheet->frames);
  for (const JsonValue *entry = json_first(frames); entry; entry = json_next(frames, entry)) {
    if (!read_frame(reader, entry, &sheet->frames[sheet->frame_count++])) {
      return false;
    }
  }
  return true;
}

static bool read_direction(const Reader *reader, const JsonValue *value, AsepriteTag *tag) {
  static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  if (!value) {
    return true;
  }
  const char *name = value->type == JSON_STRING ? value->string : json_type_name(value->type);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (strcmp(name, names[i]) == 0) {
      tag->direction = (AsepriteDirection)i;
      return true;
    }
  }
  error_set(reader->error,
            "the direction is \"%s\"; expected forward, reverse, pingpong or pingpong_reverse",
            name);
  return fail_at(reader, value);
}

static bool read_tag(const Reader *reader, const JsonValue *entry) {
  AsepriteSheet *sheet = reader->sheet;
  AsepriteTag tag = {0};
  if (!read_required(reader, entry, "from", -FARTHEST_FRAME, FARTHEST_FRAME, &tag.from) ||
      !read_required(reader, entry, "to", -FARTHEST_FRAME, FARTHEST_FRAME, &tag.to) ||
      !read_optional(reader, json_get(entry, "repeat"), 0, ASEPRITE_REPEAT_LIMIT, &tag.repeat) ||
      !read_direction(reader, json_get(entry, "direction"), &tag)) {
    return false;
  }
  tag.name = copy_text(json_get(entry, "name"));
  sheet->tags[sheet->tag_count++] = tag;
  return true;
}

static bool read_tags(const Reader *reader, const JsonValue *tags) {
  if (!json_first(tags)) {
    return true;
  }
  if (tags->size > ASEPRITE_TAG_LIMIT) {
    error_set(reader->error, "there are more tags than the limit of %d", ASEPRITE_TAG_LIMIT);
    return fail_at(reader, tags);
  }
  reader->sheet->tags = memory_new(tags->size, sizeof *reader->sheet->tags);
  for (const JsonValue *entry = json_first(tags); entry; entry = json_next(tags, entry)) {
    if (!read_tag(reader, entry)) {
      return false;
    }
  }
  return true;
}

static void read_image(AsepriteSheet *sheet, const JsonValue *value) {
  char *path = copy_text(value);
  sheet->image = sheet->image_name = path;
  for (char *at = path; *at; at++) {
    if (*at == '\\' || *at == '/') {
      *at = '/';
      sheet->image_name = at + 1;
    }
  }
}

static AsepriteSheet *parse(const char *bytes, size_t size, Error *error) {
  TextPlace place;
  JsonDocument *document = json_parse(bytes, size, &place, error);
  if (!document) {
    error_set(error, "%d:%d: %s", place.line, place.column, error->message);
    return NULL;
  }
  Reader reader = {document, memory_new(1, sizeof(AsepriteSheet)), error};
  const JsonValue *meta = json_get(document->root, "meta");
  const JsonValue *frames = require_member(&reader, document->root, "frames");
  read_image(reader.sheet, json_get(meta, "image"));
  if (!frames || !read_frames(&reader, frames) ||
      !read_tags(&reader, json_get(meta, "frameTags"))) {
    aseprite_free(reader.sheet);
    reader.sheet = NULL;
  } else {
    if (frames->type == JSON_OBJECT) {
      aseprite_order_frames(reader.sheet);
    }
    aseprite_fit_tags(reader.sheet);
  }
  json_free(document);
  return reader.sheet;
}

AsepriteSheet *aseprite_parse(const char *bytes, size_t size, Error *error) {
  AsepriteSheet *sheet = parse(bytes, size, error);
  const char *kind = sheet ? NULL : kinds_unread(bytes, size);
  if (kind) {
    error_set(error, "1:1: this is %s, which is not read; export the sheet as JSON, hash or array",
              kind);
  }
  return sheet;
}

void aseprite_free(AsepriteSheet *sheet) {
  if (!sheet) {
    return;
  }
  for (int i = 0; i < sheet->frame_count; i++) {
    memory_free((char *)sheet->frames[i].name);
  }
  for (int i = 0; i < sheet->tag_count; i++) {
    memory_free((char *)sheet->tags[i].name);
  }
  memory_free((char *)sheet->image);
  memory_free(sheet->frames);
  memory_free(sheet->tags);
  memory_free(sheet);
}
