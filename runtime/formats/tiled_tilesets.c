// Tilesets, whose tiles all go into the map's one list, and the numbers that refer to them.
#include "formats/image.h"
#include "formats/tiled_reader.h"

#include <limits.h>
#include <string.h>

enum {
  GID_BITS = 28, // above them: the three flips, and a rotation that only hexagons use
  LONGEST_FRAME = INT_MAX,
};

// How a picture is cut into tiles.
typedef struct Sheet {
  int image, columns, count;
  int tile_width, tile_height, margin, spacing;
} Sheet;

static int packed_rgb(Color color) {
  return (int)(lroundf(color.r * 255) << 16 | lroundf(color.g * 255) << 8 | lroundf(color.b * 255));
}

int tiled_read_image(TiledReader *reader, Node owner) {
  bool is_xml = owner.file->is_xml;
  Node node = is_xml ? tiled_member(owner, "image") : owner;
  TiledFile *file =
      tiled_file(reader, tiled_member(node, is_xml ? "source" : "image"), TILED_IMAGE_FILE);
  if (is_xml && tiled_member(node, "data").value) {
    tiled_fail(reader, node, "a picture embedded in the map is not supported; save it as a PNG");
  }
  if (!file) {
    return -1;
  }
  // The real size comes first, as in Tiled: a picture can grow without its tileset being saved.
  TiledImage image = {file->wanted.path, file->width, file->height, -1};
  if (image.width == 0) {
    image.width =
        tiled_integer(reader, node, is_xml ? "width" : "imagewidth", 0, IMAGE_MAX_SIDE, 0);
    image.height =
        tiled_integer(reader, node, is_xml ? "height" : "imageheight", 0, IMAGE_MAX_SIDE, 0);
  }
  Color key =
      tiled_color(reader, tiled_member(node, is_xml ? "trans" : "transparentcolor"), (Color){0});
  image.transparent = key.a > 0 ? packed_rgb(key) : -1;
  LIST_PUSH(reader->images, image);
  return (int)reader->images.count - 1;
}

static int tiles_along(const Sheet *sheet, int length, int tile_length) {
  int count = (length - sheet->margin + sheet->spacing) / (tile_length + sheet->spacing);
  return count > 0 ? count : 0;
}

static Sheet read_sheet(TiledReader *reader, Node node) {
  Sheet sheet = {.image = tiled_read_image(reader, node)};
  if (sheet.image < 0) {
    return sheet;
  }
  sheet.tile_width = tiled_integer(reader, node, "tilewidth", 1, IMAGE_MAX_SIDE, 0);
  sheet.tile_height = tiled_integer(reader, node, "tileheight", 1, IMAGE_MAX_SIDE, 0);
  sheet.margin = tiled_integer(reader, node, "margin", 0, IMAGE_MAX_SIDE, 0);
  sheet.spacing = tiled_integer(reader, node, "spacing", 0, IMAGE_MAX_SIDE, 0);
  const TiledImage *image = &reader->images.items[sheet.image];
  sheet.columns = tiles_along(&sheet, image->width, sheet.tile_width);
  sheet.count = sheet.columns * tiles_along(&sheet, image->height, sheet.tile_height);
  return sheet;
}

static TiledTile cut_tile(const Sheet *sheet, int tileset, int id) {
  TiledTile tile = {.tileset = tileset, .id = id, .image = -1, .class_name = ""};
  if (id < sheet->count) {
    tile.exists = true;
    tile.image = sheet->image;
    tile.x = sheet->margin + id % sheet->columns * (sheet->tile_width + sheet->spacing);
    tile.y = sheet->margin + id / sheet->columns * (sheet->tile_height + sheet->spacing);
    tile.width = sheet->tile_width;
    tile.height = sheet->tile_height;
  }
  return tile;
}

// Before Tiled 1.2, JSON kept tiles in an object, under their ids.
static int tile_id(TiledReader *reader, Node entry) {
  double id = -1;
  if (!entry.file->is_xml && entry.value->key) {
    number_parse(entry.value->key, entry.value->key_size, &id);
  }
  return tiled_integer(reader, entry, "id", 0, TILED_TILE_LIMIT - 1,
                       id >= 0 && id < TILED_TILE_LIMIT ? (int)id : -1);
}

// Frames that are never seen, or whose tile has since been removed, are left out.
static void read_animation(TiledReader *reader, Node entry, const TiledTileset *tileset,
                           TiledTile *tile) {
  NodeList frames = {tiled_member(entry, "animation"), entry.file->is_xml ? "frame" : NULL};
  tile->frames = tiled_allocate(reader, tiled_count(reader, frames), sizeof *tile->frames);
  tile->frame_count = 0;
  double ends = 0;
  TILED_EACH(reader, frame, frames) {
    int id = tiled_integer(reader, frame, "tileid", 0, INT_MAX, -1);
    int duration = tiled_integer(reader, frame, "duration", 0, LONGEST_FRAME, 0);
    if (id < tileset->tile_count && duration > 0) {
      ends += duration;
      tile->frames[tile->frame_count++] = (TiledFrame){tileset->first_tile + id, ends};
    }
  }
}

static void read_own_picture(TiledReader *reader, Node entry, TiledTile *tile) {
  int index = tiled_read_image(reader, entry);
  if (index >= 0) {
    const TiledImage *image = &reader->images.items[index];
    tile->image = index;
    tile->x = tiled_integer(reader, entry, "x", 0, IMAGE_MAX_SIDE, 0);
    tile->y = tiled_integer(reader, entry, "y", 0, IMAGE_MAX_SIDE, 0);
    tile->width = tiled_integer(reader, entry, "width", 0, IMAGE_MAX_SIDE, image->width);
    tile->height = tiled_integer(reader, entry, "height", 0, IMAGE_MAX_SIDE, image->height);
  }
}

static void read_tile(TiledReader *reader, Node entry, const TiledTileset *tileset) {
  TiledTile *tile = &reader->tiles.items[tileset->first_tile + tile_id(reader, entry)];
  tile->exists = true;
  tile->class_name = tiled_class(reader, entry, "");
  tile->properties = tiled_read_classed(reader, entry, tile->class_name, "tile");
  tile->shapes =
      tiled_read_objects(reader, tiled_member(entry, "objectgroup"), true, &tile->shape_count);
  read_own_picture(reader, entry, tile);
  read_animation(reader, entry, tileset, tile);
}

static void read_tiles(TiledReader *reader, Node node, TiledTileset *tileset) {
  Sheet sheet = read_sheet(reader, node);
  NodeList entries = tiled_list(node, "tiles", "tile");
  int count = sheet.count;
  TILED_EACH(reader, entry, entries) {
    int id = tile_id(reader, entry);
    count = id < count ? count : id + 1;
  }
  if (reader->tiles.count + (size_t)count > TILED_TILE_LIMIT) {
    tiled_fail(reader, node, "the tilesets have more than the limit of %d tiles; use fewer",
               TILED_TILE_LIMIT);
    return;
  }
  tileset->first_tile = (int)reader->tiles.count;
  tileset->tile_count = count;
  for (int id = 0; id < count; id++) {
    LIST_PUSH(reader->tiles, cut_tile(&sheet, (int)reader->tilesets.count, id));
  }
  TILED_EACH(reader, entry, entries) {
    read_tile(reader, entry, tileset);
  }
  NodeList old_properties = tiled_list(node, "tileproperties", "");
  TILED_EACH(reader, entry, old_properties) {
    int id = tile_id(reader, entry);
    if (id < count) {
      reader->tiles.items[tileset->first_tile + id].properties = tiled_read_members(reader, entry);
    }
  }
}

static Vec2 read_anchor(TiledReader *reader, Node node) {
  static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                      "left",        "center",      "right", "bottomleft",
                                      "bottom",      "bottomright", NULL};
  int choice = tiled_choice(reader, node, "objectalignment", names);
  if (choice == 0) {
    return (Vec2){reader->map->isometric ? 0.5 : 0, 1};
  }
  int column = (choice - 1) % 3;
  int row = (choice - 1) / 3;
  return (Vec2){column / 2.0, row / 2.0};
}

static int read_definition(TiledReader *reader, Node node) {
  static const char *const sizes[] = {"tile", "grid", NULL};
  static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
  TiledTileset tileset = {.name = tiled_name(reader, node, "name", "")};
  tileset.offset = tiled_pair(reader, tiled_member(node, "tileoffset"), "x", "y", (Vec2){0, 0});
  tileset.anchor = read_anchor(reader, node);
  tileset.fits_grid = tiled_choice(reader, node, "tilerendersize", sizes) == 1;
  tileset.keeps_aspect = tiled_choice(reader, node, "fillmode", fills) == 1;
  tileset.properties =
      tiled_read_classed(reader, node, tiled_text(reader, node, "class", ""), "tileset");
  Node grid = tiled_member(node, "grid");
  if (strcmp(tiled_text(reader, grid, "orientation", ""), "isometric") == 0) {
    tileset.isometric_grid.x = tiled_integer(reader, grid, "width", 1, IMAGE_MAX_SIDE, 0);
    tileset.isometric_grid.y = tiled_integer(reader, grid, "height", 1, IMAGE_MAX_SIDE, 0);
  }
  read_tiles(reader, node, &tileset);
  LIST_PUSH(reader->tilesets, tileset);
  return (int)reader->tilesets.count - 1;
}

GidRange tiled_read_tileset(TiledReader *reader, Node entry) {
  uint32_t first = (uint32_t)tiled_integer(reader, entry, "firstgid", 1, (1 << GID_BITS) - 1, 1);
  TiledFile *file = tiled_file(reader, tiled_member(entry, "source"), TILED_TILESET_FILE);
  if (!file) {
    return (GidRange){first, read_definition(reader, entry)};
  }
  if (file->tileset < 0) {
    file->tileset = read_definition(reader, file->root);
  }
  return (GidRange){first, file->tileset};
}

// The last range that starts at or below the number, or NULL.
static const GidRange *find_range(GidRanges ranges, uint32_t number) {
  size_t low = 0;
  size_t high = ranges.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (ranges.items[middle].first_gid <= number) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low > 0 ? &ranges.items[low - 1] : NULL;
}

uint32_t tiled_cell(TiledReader *reader, GidRanges ranges, uint32_t gid, Node place) {
  uint32_t number = gid & ((1U << GID_BITS) - 1);
  if (number == 0 || reader->failed) {
    return 0;
  }
  const GidRange *range = find_range(ranges, number);
  if (!range) {
    tiled_fail(reader, place, "the tile gid %u is in no tileset; add its tileset in Tiled", number);
    return 0;
  }
  const TiledTileset *tileset = &reader->tilesets.items[range->tileset];
  uint32_t id = number - range->first_gid;
  uint32_t index = (uint32_t)tileset->first_tile + id;
  if (id >= (uint32_t)tileset->tile_count || !reader->tiles.items[index].exists) {
    tiled_fail(reader, place,
               "the tile gid %u is out of range: the tileset \"%s\" has %d tiles from gid %u, and "
               "not that one; erase the tile in Tiled, or restore the tileset",
               number, tileset->name, tileset->tile_count, range->first_gid);
    return 0;
  }
  uint32_t flips = (gid >> 31 & 1 ? TILED_FLIP_X : 0) | (gid >> 30 & 1 ? TILED_FLIP_Y : 0) |
                   (gid >> 29 & 1 ? TILED_FLIP_DIAGONAL : 0);
  return (index + 1) << TILED_CELL_SHIFT | flips;
}
