// Tiled maps written inside a test. Every picture is 64 x 32.
#pragma once

#include "formats/tiled.h"
#include "unit.h"

#include <string.h>

// A map of 16-pixel cells, with more attributes and a body.
#define MAP(attributes, body) "<map tilewidth='16' tileheight='16' " attributes ">" body "</map>"

// A tileset of eight tiles, likewise.
#define TILESET(attributes, body)                                                                  \
  "<tileset name='set' tilewidth='16' tileheight='16' " attributes ">"                             \
  "<image source='set.png'/>" body "</tileset>"

#define CSV(numbers) "<layer><data encoding='csv'>" numbers "</data></layer>"

// Reads the map "maps/level". After its text come the path and the text of each other file.
#define READ_MAP(...) read_map((const char *const[]){"maps/level", __VA_ARGS__, NULL})

static Error map_error;

static inline TiledMap *read_map(const char *const *files) {
  TiledReader *reader = tiled_open(files[0]);
  for (const TiledWanted *wanted = tiled_wanted(reader); wanted; wanted = tiled_wanted(reader)) {
    const char *const *file = files;
    while (*file && strcmp(*file, wanted->path) != 0) {
      file += 2;
    }
    if (wanted->kind == TILED_IMAGE_FILE) {
      tiled_give_image(reader, 64, 32);
    } else if (*file) {
      tiled_give_file(reader, file[1], strlen(file[1]));
    } else {
      tiled_refuse(reader, wanted->path);
    }
  }
  TiledMap *map = tiled_finish(reader, &map_error);
  tiled_close(reader);
  return map;
}
