// The map itself, read once all of its files are in.
#include "formats/image.h"
#include "formats/tiled_reader.h"

#include <string.h>

static void read_orientation(TiledReader *reader, Node node) {
  static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
  TiledMap *map = reader->map;
  const char *orientation = tiled_text(reader, node, "orientation", "orthogonal");
  map->isometric = strcmp(orientation, "isometric") == 0;
  if (!map->isometric && strcmp(orientation, "orthogonal") != 0) {
    tiled_fail(reader, tiled_member(node, "orientation"),
               "%.40s maps are not supported; make the map orthogonal or isometric", orientation);
  }
  int order = tiled_choice(reader, node, "renderorder", orders);
  map->draws_upwards = !map->isometric && order % 2 == 1;
  map->draws_leftwards = !map->isometric && order >= 2;
}

static void read_header(TiledReader *reader, Node node) {
  TiledMap *map = reader->map;
  read_orientation(reader, node);
  map->infinite = tiled_flag(reader, tiled_member(node, "infinite"), false);
  map->columns = tiled_integer(reader, node, "width", 0, TILED_SIDE_LIMIT, -1);
  map->rows = tiled_integer(reader, node, "height", 0, TILED_SIDE_LIMIT, -1);
  map->area = (TiledArea){0, 0, map->columns - 1, map->rows - 1};
  map->tile_width = tiled_integer(reader, node, "tilewidth", 1, IMAGE_MAX_SIDE, 0);
  map->tile_height = tiled_integer(reader, node, "tileheight", 1, IMAGE_MAX_SIDE, 0);
  map->parallax_origin =
      tiled_pair(reader, node, "parallaxoriginx", "parallaxoriginy", (Vec2){0, 0});
  map->background = tiled_color(reader, tiled_member(node, "backgroundcolor"), (Color){0});
  map->properties = tiled_read_classed(reader, node, tiled_text(reader, node, "class", ""), "map");
}

static void read_tilesets(TiledReader *reader, Node node) {
  NodeList entries = tiled_list(node, "tilesets", "tileset");
  size_t count = tiled_count(reader, entries);
  if (count > TILED_FILE_LIMIT) {
    tiled_fail(reader, node, "the map has more than the limit of %d tilesets", TILED_FILE_LIMIT);
    return;
  }
  GidRanges *gids = &reader->gids;
  gids->items = tiled_allocate(reader, count, sizeof *gids->items);
  TILED_EACH(reader, entry, entries) {
    GidRange range = tiled_read_tileset(reader, entry);
    size_t at = gids->count++;
    for (; at > 0 && gids->items[at - 1].first_gid > range.first_gid; at--) {
      gids->items[at] = gids->items[at - 1];
    }
    gids->items[at] = range;
  }
}

#define KEEP_LIST(reader, list)                                                                    \
  tiled_keep(reader, (list).items, (list).count * sizeof *(list).items)

TiledMap *tiled_finish(TiledReader *reader, Error *error) {
  if (tiled_wanted(reader)) {
    tiled_refuse(reader, "it was not supplied");
  }
  if (!reader->failed) {
    Node root = reader->files.items[0]->root;
    if (reader->project) {
      tiled_read_classes(reader, reader->project->root);
    }
    read_header(reader, root);
    read_tilesets(reader, root);
    tiled_read_layers(reader, root, -1);
  }
  if (reader->failed) {
    *error = reader->error;
    return NULL;
  }
  TiledMap *map = reader->map;
  map->images = KEEP_LIST(reader, reader->images);
  map->image_count = (int)reader->images.count;
  map->tilesets = KEEP_LIST(reader, reader->tilesets);
  map->tileset_count = (int)reader->tilesets.count;
  map->tiles = KEEP_LIST(reader, reader->tiles);
  map->tile_count = (int)reader->tiles.count;
  map->layers = KEEP_LIST(reader, reader->layers);
  map->layer_count = (int)reader->layers.count;
  reader->map = NULL;
  return map;
}
