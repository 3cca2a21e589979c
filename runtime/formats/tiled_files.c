// Gathers the files of a map: each one that arrives is searched for the names of others.
#include "base/hash.h"
#include "formats/image.h"
#include "formats/kinds.h"
#include "formats/tiled_reader.h"
#include "formats/xml.h"

#include <stdio.h>
#include <string.h>

static const char *const KIND_NAMES[] = {"map", "tileset", "template", "project", "image"};

static TiledFile **bucket_of(TiledReader *reader, const char *path) {
  return &reader->buckets[hash_bytes(0, path, strlen(path)) % FILE_BUCKETS];
}

static TiledFile *add_file(TiledReader *reader, const char *path, TiledFileKind kind,
                           Node mention) {
  TiledFile *file = memory_new(1, sizeof *file);
  file->wanted = (TiledWanted){kind, tiled_keep(reader, path, strlen(path))};
  file->mention = mention.file ? mention : (Node){file, NULL};
  file->tileset = -1;
  TiledFile **bucket = bucket_of(reader, path);
  file->next = *bucket;
  *bucket = file;
  LIST_PUSH(reader->files, file);
  return file;
}

TiledReader *tiled_open(const char *map_path) {
  TiledReader *reader = memory_new(1, sizeof *reader);
  reader->map = memory_new(1, sizeof *reader->map);
  add_file(reader, map_path, TILED_MAP_FILE, (Node){0});
  return reader;
}

void tiled_use_project(TiledReader *reader, const char *path) {
  reader->project = add_file(reader, path, TILED_PROJECT_FILE, (Node){0});
}

void tiled_close(TiledReader *reader) {
  for (size_t i = 0; i < reader->files.count; i++) {
    json_free(reader->files.items[i]->document);
    memory_free(reader->files.items[i]);
  }
  LIST_FREE(reader->files);
  LIST_FREE(reader->images);
  LIST_FREE(reader->tilesets);
  LIST_FREE(reader->tiles);
  LIST_FREE(reader->layers);
  tiled_free(reader->map);
  memory_free(reader);
}

// Copies a path with forward slashes, and without the "." and "name/.." steps.
static void simplify(const char *path, char *simple) {
  size_t root = *path == '/' || *path == '\\';
  size_t size = root;
  size_t fixed = root; // what no ".." can take away
  simple[0] = '/';
  for (const char *step = path; *step; step += strspn(step, "/\\")) {
    size_t length = strcspn(step, "/\\");
    bool goes_up = length == 2 && step[0] == '.' && step[1] == '.';
    if (goes_up && size > fixed) {
      while (size > fixed && simple[--size] != '/') {
      }
    } else if (length > 1 || (length == 1 && *step != '.')) {
      if (size > root) {
        simple[size++] = '/';
      }
      memcpy(simple + size, step, length);
      size += length;
      fixed = goes_up ? size : fixed;
    }
    step += length;
  }
  simple[size] = 0;
}

void tiled_path(TiledReader *reader, Node field, char *path) {
  const char *name = field.value->string;
  const char *holder = field.file->wanted.path;
  const char *slash = strrchr(holder, '/');
  bool is_absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
  int folder_size = slash && !is_absolute ? (int)(slash - holder) + 1 : 0;
  char joined[TILED_PATH_LIMIT + 1];
  if (snprintf(joined, sizeof joined, "%.*s%s", folder_size, holder, name) > TILED_PATH_LIMIT) {
    tiled_fail(reader, field, "this path is longer than the limit of %d bytes", TILED_PATH_LIMIT);
  }
  simplify(joined, path);
}

TiledFile *tiled_file(TiledReader *reader, Node field, TiledFileKind kind) {
  if (!field.value || field.value->type != JSON_STRING || field.value->size == 0) {
    return NULL;
  }
  char path[TILED_PATH_LIMIT + 1];
  tiled_path(reader, field, path);
  for (TiledFile *file = *bucket_of(reader, path); file; file = file->next) {
    if (file->wanted.kind == kind && strcmp(file->wanted.path, path) == 0) {
      return file;
    }
  }
  if (reader->files.count > TILED_FILE_LIMIT) {
    tiled_fail(reader, field, "the map uses more than the limit of %d files", TILED_FILE_LIMIT);
  }
  return reader->failed ? NULL : add_file(reader, path, kind, field);
}

// `role` is the key of the node, or of the array that it is in.
static void find_mentions(TiledReader *reader, Node node, const char *role) {
  if (strcmp(role, "tileset") == 0 || strcmp(role, "tilesets") == 0) {
    tiled_file(reader, tiled_member(node, "source"), TILED_TILESET_FILE);
  } else if (strcmp(role, "object") == 0 || strcmp(role, "objects") == 0) {
    tiled_file(reader, tiled_member(node, "template"), TILED_TEMPLATE_FILE);
  }
  tiled_file(reader, tiled_member(node, strcmp(role, "image") == 0 ? "source" : "image"),
             TILED_IMAGE_FILE);
  for (const JsonValue *item = json_first(node.value); item && !reader->failed;
       item = json_next(node.value, item)) {
    const char *key = item->key ? item->key : role;
    if (item->extent > 1 && !strstr(key, "properties")) {
      find_mentions(reader, (Node){node.file, item}, key);
    }
  }
}

// Whether the first visible character, in any encoding, is '<'.
static bool looks_like_xml(const char *bytes, size_t size) {
  size_t at = 0;
  while (at < size && ((uint8_t)bytes[at] <= ' ' || (uint8_t)bytes[at] >= 0x80)) {
    at++;
  }
  return at < size && bytes[at] == '<';
}

// XML says what it is by its root element. JSON's "type" came late, so its content must tell.
static bool is_right_kind(const TiledFile *file) {
  static const char *const telltales[] = {"layers", "tilewidth", "object"};
  TiledFileKind kind = file->wanted.kind;
  if (kind == TILED_PROJECT_FILE) {
    return !file->is_xml;
  }
  if (file->is_xml) {
    return strcmp(file->root.value->key, KIND_NAMES[kind]) == 0;
  }
  return tiled_member(file->root, telltales[kind]).value &&
         !tiled_member(file->root, "ogmoVersion").value &&
         (kind == TILED_MAP_FILE || !tiled_member(file->root, "layers").value);
}

const TiledWanted *tiled_wanted(const TiledReader *reader) {
  bool done = reader->failed || reader->answered == reader->files.count;
  return done ? NULL : &reader->files.items[reader->answered]->wanted;
}

void tiled_give_file(TiledReader *reader, const char *bytes, size_t size) {
  if (size == 0) {
    tiled_refuse(reader, "the file is empty; save it again from Tiled");
    return;
  }
  reader->byte_total += size;
  if (reader->byte_total > TILED_BYTE_LIMIT) {
    Error reason;
    error_set(&reason, "the map's files are larger than the limit of %d MB in all",
              TILED_BYTE_LIMIT >> 20);
    tiled_refuse(reader, reason.message);
    return;
  }
  TiledFile *file = reader->files.items[reader->answered++];
  TextPlace place;
  Error error;
  file->is_xml = looks_like_xml(bytes, size);
  file->document = (file->is_xml ? xml_parse : json_parse)(bytes, size, &place, &error);
  if (file->document) {
    file->root = (Node){file, file->document->root + (file->is_xml ? 1 : 0)};
  }
  const char *kind = KIND_NAMES[file->wanted.kind];
  const char *other = file->document && is_right_kind(file) ? NULL : kinds_unread(bytes, size);
  if (other) {
    reader->failed = true;
    error_set(
        &reader->error,
        "%s:1:1: this is %s, which is not read; save or export it as a Tiled %s, in XML or JSON",
        file->wanted.path, other, kind);
  } else if (!file->document) {
    reader->failed = true;
    error_set(&reader->error, "%s:%d:%d: %s", file->wanted.path, place.line, place.column,
              error.message);
  } else if (!is_right_kind(file)) {
    tiled_fail(reader, file->root, "this is not a Tiled %s; name a %s that Tiled saved", kind,
               kind);
  } else if (file != reader->project) {
    find_mentions(reader, file->root, "");
  }
}

void tiled_give_image(TiledReader *reader, int width, int height) {
  TiledFile *file = reader->files.items[reader->answered++];
  if (width > 0 && width <= IMAGE_MAX_SIDE && height > 0 && height <= IMAGE_MAX_SIDE) {
    file->width = width;
    file->height = height;
  }
}

void tiled_refuse(TiledReader *reader, const char *reason) {
  const TiledFile *file = reader->files.items[reader->answered++];
  tiled_fail(reader, file->mention, "cannot load the %s: %s", KIND_NAMES[file->wanted.kind],
             reason);
}
