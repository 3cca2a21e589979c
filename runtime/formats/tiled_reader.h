// What the parts of the Tiled reader share. Not for use outside it.
//
// The first failure sticks, and from then on every list looks empty and every field has its
// default. So the parts read straight on, and only check `failed` before trusting a size or index.
#pragma once

#include "formats/json.h"
#include "formats/tiled.h"

// A value in a file. The value is NULL for one that is missing.
typedef struct Node {
  struct TiledFile *file;
  const JsonValue *value;
} Node;

typedef struct TiledFile {
  TiledWanted wanted;
  Node mention; // the first place that names it
  JsonDocument *document;
  bool is_xml;
  Node root;
  int width, height;           // of a picture
  int tileset;                 // once a tileset file is read, its index; until then -1
  const TiledObject *original; // once a template is read, its object
  struct TiledFile *next;      // in its bucket
} TiledFile;

// Which tileset the tile numbers from first_gid up belong to.
typedef struct GidRange {
  uint32_t first_gid;
  int tileset;
} GidRange;

typedef struct GidRanges {
  GidRange *items; // in rising order
  size_t count;
} GidRanges;

enum {
  FILE_BUCKETS = 1024,
  TILED_CLASS_DEPTH = 32, // classes that are members of each other
};

typedef struct TiledClass TiledClass;

struct TiledReader {
  LIST(TiledFile *) files;
  TiledFile *buckets[FILE_BUCKETS]; // the same, by the hash of their paths
  size_t answered;
  // Counted against the limits.
  size_t byte_total, cell_total, run_total, object_total, inherited_total;

  TiledMap *map;
  LIST(TiledImage) images;
  LIST(TiledTileset) tilesets;
  LIST(TiledTile) tiles;
  LIST(TiledLayer) layers;
  GidRanges gids; // the map's own; a template has others

  TiledFile *project;  // NULL for none
  TiledClass *classes; // by name
  size_t class_count;
  int class_depth;
  bool is_in_class_value;

  bool failed;
  Error error;
};

// Fields (tiled_fields.c). XML's attributes are text, so numbers and flags are read from text too.

void tiled_fail(TiledReader *reader, Node place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Zeroed room, and copies, that last as long as the map.
void *tiled_allocate(TiledReader *reader, size_t count, size_t item_size);
void *tiled_keep(TiledReader *reader, const void *bytes, size_t size);

Node tiled_member(Node node, const char *key);

// The entries of a list, which in JSON is the member `list`, and in XML the children called
// `element` (NULL: all of them). Start with a missing `previous`.
typedef struct NodeList {
  Node container;
  const char *element;
} NodeList;
NodeList tiled_list(Node node, const char *list, const char *element);
Node tiled_next(const TiledReader *reader, NodeList list, Node previous);
size_t tiled_count(const TiledReader *reader, NodeList list);
#define TILED_EACH(reader, item, list)                                                             \
  for (Node item = tiled_next(reader, list, (Node){0}); (item).value;                              \
       (item) = tiled_next(reader, list, item))

// The text belongs to the file; tiled_name gives a copy that lasts.
const char *tiled_text(TiledReader *reader, Node node, const char *key, const char *fallback);
const char *tiled_name(TiledReader *reader, Node node, const char *key, const char *fallback);
const char *tiled_class(TiledReader *reader, Node node, const char *fallback);
double tiled_number(TiledReader *reader, Node field, double limit, double fallback);
Vec2 tiled_pair(TiledReader *reader, Node node, const char *x, const char *y, Vec2 fallback);
double tiled_opacity(TiledReader *reader, Node node, double fallback);
bool tiled_flag(TiledReader *reader, Node field, bool fallback);
Color tiled_color(TiledReader *reader, Node field, Color fallback);

// A missing field gives the fallback, and fails if that is outside the range.
int tiled_integer(TiledReader *reader, Node node, const char *key, int low, int high, int fallback);

// The index of the field's text among the names, which end in NULL. A missing or empty one gives 0.
int tiled_choice(TiledReader *reader, Node node, const char *key, const char *const *names);

// Files (tiled_files.c).

// The path that a field names, joined to its file's folder, in room for TILED_PATH_LIMIT + 1 bytes.
void tiled_path(TiledReader *reader, Node field, char *path);

// The file that a field names, or NULL when the field is missing or empty.
TiledFile *tiled_file(TiledReader *reader, Node field, TiledFileKind kind);

// The parts of a map.

TiledProperties tiled_read_properties(TiledReader *reader, Node owner);
TiledProperties tiled_read_members(TiledReader *reader, Node object);

TiledProperties tiled_read_entries(TiledReader *reader, NodeList list);

// Classes (tiled_classes.c). A `use` is one of the words in a class's "useAs", or NULL for any.

void tiled_read_classes(TiledReader *reader, Node project);
TiledClass *tiled_find_class(const TiledReader *reader, const char *name, const char *use);

// The declaration of a member, which is missing if the class is NULL or has no such member.
Node tiled_class_member(TiledReader *reader, const TiledClass *class, const char *name);

// The class's defaults, if it is not NULL, and then the heir's own properties, which override them.
TiledProperties tiled_with_defaults(TiledReader *reader, TiledClass *class, Node heir,
                                    TiledProperties own);

// The same for the owner's properties, and the class of this name.
TiledProperties tiled_read_classed(TiledReader *reader, Node owner, const char *class_name,
                                   const char *use);

// What is written once and inherited many times costs the map's user something each time. A weight
// is that cost, in values; long text counts as several. tiled_inherit fails past the limit.
size_t tiled_text_weight(const char *text);
size_t tiled_properties_weight(TiledProperties properties);
void tiled_inherit(TiledReader *reader, Node heir, size_t weight);

// The index of the picture of a tileset, tile or image layer, or -1.
int tiled_read_image(TiledReader *reader, Node owner);

// Reads the tileset that an entry holds or names.
GidRange tiled_read_tileset(TiledReader *reader, Node entry);

// Turns a tile number with its flag bits into a cell.
uint32_t tiled_cell(TiledReader *reader, GidRanges ranges, uint32_t gid, Node place);

// The objects of a layer, or with `shapes_only` a tile's collision shapes.
TiledObject *tiled_read_objects(TiledReader *reader, Node layer, bool shapes_only, int *count);

typedef enum Compression {
  COMPRESSION_NONE,
  COMPRESSION_ZLIB,
  COMPRESSION_GZIP,
  COMPRESSION_ZSTD,
} Compression;

typedef struct DataFormat {
  bool is_base64;
  Compression compression;
} DataFormat;

// How a layer spells its tile numbers, and those of the layer or of one chunk.
DataFormat tiled_read_format(TiledReader *reader, Node node);
void tiled_read_data(TiledReader *reader, DataFormat format, Node holder, uint32_t *gids,
                     size_t count);

void tiled_read_layers(TiledReader *reader, Node owner, int group);
