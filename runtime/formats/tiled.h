// Reads Tiled's maps, tilesets and templates, each in XML or JSON.
//
// The reader opens no files. It asks for them one at a time, so that the caller decides what a map
// may reach: call tiled_wanted and answer it until it returns NULL, then tiled_finish. The first
// file wanted is the map. Every message starts with "PATH:LINE:COLUMN: ".
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "formats/tiled_map.h"

enum {
  TILED_CELL_LIMIT = 32 * 1024 * 1024, // in all the layers together
  TILED_RUN_LIMIT = 2 * 1024 * 1024,   // rows of layers and of chunks, likewise
  TILED_SIDE_LIMIT = 1000 * 1000,      // cells along a side, and from the origin to a chunk
  TILED_TILE_LIMIT = 256 * 1024,       // in all the tilesets together
  TILED_LAYER_LIMIT = 1024,
  TILED_OBJECT_LIMIT = 256 * 1024,         // collision shapes included
  TILED_POINT_LIMIT = 4096,                // in one polygon or polyline
  TILED_INHERITED_LIMIT = 2 * 1024 * 1024, // values taken from templates, tiles and groups
  TILED_CLASS_LIMIT = 4096,                // custom types in the project
  TILED_MEMBER_LIMIT = 256,                // in one class
  TILED_FILE_LIMIT = 8192,                 // tilesets, templates and pictures
  TILED_PATH_LIMIT = 1024,                 // bytes
  TILED_BYTE_LIMIT = 128 * 1024 * 1024,    // in the map, its tilesets and its templates together
};

typedef enum TiledFileKind {
  TILED_MAP_FILE,
  TILED_TILESET_FILE,
  TILED_TEMPLATE_FILE,
  TILED_PROJECT_FILE,
  TILED_IMAGE_FILE,
} TiledFileKind;

// The path is joined to the folder of the file that names it, and has forward slashes. It comes
// from a stranger: it may be absolute, or start with "../".
typedef struct TiledWanted {
  TiledFileKind kind;
  const char *path;
} TiledWanted;

typedef struct TiledReader TiledReader;

TiledReader *tiled_open(const char *map_path);
void tiled_close(TiledReader *reader);

// Makes it want a .tiled-project file too, for its classes. Call it at most once.
void tiled_use_project(TiledReader *reader, const char *path);

// The next file that is needed. NULL when none is, or when the reader has failed.
const TiledWanted *tiled_wanted(const TiledReader *reader);

// The three answers. A picture only needs its size: 0, 0 trusts the size that the tileset gives.
void tiled_give_file(TiledReader *reader, const char *bytes, size_t size);
void tiled_give_image(TiledReader *reader, int width, int height);
void tiled_refuse(TiledReader *reader, const char *reason);

// The map, which outlives the reader, or NULL and the first failure. Call it once.
TiledMap *tiled_finish(TiledReader *reader, Error *error);
