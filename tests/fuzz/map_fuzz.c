// Any Tiled map that is accepted can be drawn and made solid. An input is the map and then, each
// after a line of "----", its tilesets and templates in the order that they are wanted. If
// it has "propertyTypes", a Tiled project comes straight after the map.
#include "formats/tiled.h"
#include "fuzz.h"
#include "visual/tilemap_solids.h"

#include <string.h>

static const char DIVIDER[] = "\n----\n";

static TiledMap *read_map(const char *data, size_t size) {
  const char *end = data + size;
  TiledReader *reader = tiled_open("maps/level");
  if (memmem(data, size, "propertyTypes", strlen("propertyTypes"))) {
    tiled_use_project(reader, "game.tiled-project");
  }
  for (const TiledWanted *wanted = tiled_wanted(reader); wanted; wanted = tiled_wanted(reader)) {
    if (wanted->kind == TILED_IMAGE_FILE) {
      tiled_give_image(reader, strstr(wanted->path, "png") ? 64 : 0, 48);
      continue;
    }
    const char *divider = memmem(data, (size_t)(end - data), DIVIDER, strlen(DIVIDER));
    tiled_give_file(reader, data, (size_t)((divider ? divider : end) - data));
    data = divider ? divider + strlen(DIVIDER) : end;
  }
  Error error;
  TiledMap *map = tiled_finish(reader, &error);
  tiled_close(reader);
  return map;
}

static void make_solid(const TiledMap *map, const TiledLayer *layer) {
  TileSolids *solids = tilemap_solids_create(map);
  tilemap_solids_add_tiles(solids, layer, true);
  for (int i = 0; i < layer->object_count; i++) {
    tilemap_solids_add_object(solids, &layer->objects[i]);
  }
  const TileSolid *list = NULL;
  int count = 0;
  Error error;
  tilemap_solids_finish(solids, &list, &count, &error);
  for (int i = 0; i < count; i++) {
    REQUIRE(isfinite(list[i].centre.x + list[i].centre.y + list[i].size.x + list[i].size.y));
  }
  tilemap_solids_destroy(solids);
}

FUZZ(data, size) {
  TiledMap *map = read_map(data, size);
  if (!map) {
    return 0;
  }
  TileFinder *finder = tilemap_finder_create(map);
  for (int i = 0; i < map->layer_count; i++) {
    size_t count = 0;
    Box view = {{-100, -100}, {100, 100}};
    const TilePiece *pieces = tilemap_find(finder, &map->layers[i], &view, 1.5, &count);
    for (size_t piece = 0; piece < count; piece++) {
      REQUIRE(pieces[piece].image >= 0 && pieces[piece].image < map->image_count);
    }
    make_solid(map, &map->layers[i]);
  }
  tilemap_finder_destroy(finder);
  tiled_free(map);
  return 0;
}
