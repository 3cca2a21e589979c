// Layers, flattened into one list, with finite and infinite tile layers both turned into runs.
#include "formats/tiled_reader.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(TiledRun) RunList;

static void include_area(TiledReader *reader, TiledArea chunk, bool is_first) {
  TiledArea *area = &reader->map->area;
  area->left = is_first || chunk.left < area->left ? chunk.left : area->left;
  area->top = is_first || chunk.top < area->top ? chunk.top : area->top;
  area->right = is_first || chunk.right > area->right ? chunk.right : area->right;
  area->bottom = is_first || chunk.bottom > area->bottom ? chunk.bottom : area->bottom;
}

// A rectangle of tiles: a chunk, or a whole finite layer. `frame` has its place and size.
static void read_block(TiledReader *reader, Node frame, DataFormat format, Node holder,
                       RunList *runs) {
  const int side = TILED_SIDE_LIMIT;
  int x = tiled_integer(reader, frame, "x", -side, side, 0);
  int y = tiled_integer(reader, frame, "y", -side, side, 0);
  int width = tiled_integer(reader, frame, "width", 0, side, reader->map->columns);
  int height = tiled_integer(reader, frame, "height", 0, side, reader->map->rows);
  size_t count = (size_t)width * (size_t)height;
  bool is_first = reader->cell_total == 0;
  reader->cell_total += count;
  reader->run_total += (size_t)height;
  if (reader->cell_total > TILED_CELL_LIMIT || reader->run_total > TILED_RUN_LIMIT) {
    tiled_fail(reader, frame,
               "with these %d x %d tiles the map is past the limit of %d tiles in %d rows, "
               "counting every layer; split it",
               width, height, TILED_CELL_LIMIT, TILED_RUN_LIMIT);
  }
  if (reader->failed || count == 0) {
    return;
  }
  uint32_t *cells = tiled_allocate(reader, count, sizeof *cells);
  tiled_read_data(reader, format, holder, cells, count);
  for (size_t i = 0; i < count && !reader->failed; i++) {
    cells[i] = cells[i] ? tiled_cell(reader, reader->gids, cells[i], holder) : 0;
    if (reader->failed) {
      error_set(&reader->error, "%s (at column %d, row %d)", reader->error.message,
                x + (int)(i % (size_t)width), y + (int)(i / (size_t)width));
    }
  }
  for (int row = 0; row < height; row++) {
    LIST_PUSH(*runs, (TiledRun){x, y + row, width, cells + (size_t)row * (size_t)width});
  }
  if (reader->map->infinite) {
    include_area(reader, (TiledArea){x, y, x + width - 1, y + height - 1}, is_first);
  }
}

static int compare_runs(const void *first, const void *second) {
  const TiledRun *a = first;
  const TiledRun *b = second;
  return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void read_tile_layer(TiledReader *reader, Node node, TiledLayer *layer) {
  Node data = node.file->is_xml ? tiled_member(node, "data") : node;
  NodeList chunks = tiled_list(data, "chunks", "chunk");
  RunList runs = {0};
  DataFormat format = tiled_read_format(reader, data);
  TILED_EACH(reader, chunk, chunks) {
    read_block(reader, chunk, format, chunk, &runs);
  }
  bool has_data = node.file->is_xml ? data.value && !reader->map->infinite
                                    : tiled_member(node, "data").value != NULL;
  if (runs.count == 0 && has_data) {
    read_block(reader, node, format, data, &runs);
  }
  layer->runs = tiled_keep(reader, runs.items, runs.count * sizeof *runs.items);
  layer->run_count = (int)runs.count;
  LIST_FREE(runs);
  qsort(layer->runs, (size_t)layer->run_count, sizeof *layer->runs, compare_runs);
  for (int i = 1; i < layer->run_count; i++) {
    const TiledRun *run = &layer->runs[i];
    if (run[-1].y == run->y && run[-1].x + run[-1].length > run->x) {
      tiled_fail(reader, node, "two chunks overlap at column %d, row %d; save the map again",
                 run->x, run->y);
    }
  }
}

typedef struct Ranked {
  double depth;
  const TiledObject *object;
} Ranked;

static int compare_ranked(const void *first, const void *second) {
  const Ranked *a = first;
  const Ranked *b = second;
  if (a->depth != b->depth) {
    return a->depth < b->depth ? -1 : 1;
  }
  return (a->object > b->object) - (a->object < b->object);
}

// Lower on the screen is in front; objects that are level keep the file's order.
static void sort_top_down(const TiledMap *map, TiledLayer *layer) {
  size_t count = (size_t)layer->object_count;
  TiledObject *unsorted = memory_copy(layer->objects, count * sizeof *unsorted);
  Ranked *order = memory_new(count, sizeof *order);
  for (size_t i = 0; i < count; i++) {
    Vec2 position = unsorted[i].position;
    order[i] = (Ranked){map->isometric ? position.x + position.y : position.y, &unsorted[i]};
  }
  qsort(order, count, sizeof *order, compare_ranked);
  for (size_t i = 0; i < count; i++) {
    layer->objects[i] = *order[i].object;
  }
  memory_free(order);
  memory_free(unsorted);
}

static void read_object_layer(TiledReader *reader, Node node, TiledLayer *layer) {
  static const char *const orders[] = {"topdown", "index", NULL};
  layer->objects = tiled_read_objects(reader, node, false, &layer->object_count);
  if (tiled_choice(reader, node, "draworder", orders) == 0) {
    sort_top_down(reader->map, layer);
  }
}

static void read_image_layer(TiledReader *reader, Node node, TiledLayer *layer) {
  layer->image = tiled_read_image(reader, node);
  layer->repeat_x = tiled_flag(reader, tiled_member(node, "repeatx"), false);
  layer->repeat_y = tiled_flag(reader, tiled_member(node, "repeaty"), false);
  if (!tiled_member(node, "offsetx").value) { // older maps placed it with x and y
    layer->offset = vec2_add(layer->offset, tiled_pair(reader, node, "x", "y", (Vec2){0, 0}));
  }
}

static TiledLayer read_common(TiledReader *reader, Node node, int group) {
  static const TiledLayer top = {.visible = true, .parallax = {1, 1}, .tint = {1, 1, 1, 1}};
  const TiledLayer *outer = group >= 0 ? &reader->layers.items[group] : &top;
  TiledLayer layer = {.name = tiled_name(reader, node, "name", ""), .group = group, .image = -1};
  layer.class_name = tiled_name(reader, node, "class", "");
  layer.visible = tiled_flag(reader, tiled_member(node, "visible"), true) && outer->visible;
  layer.offset =
      vec2_add(outer->offset, tiled_pair(reader, node, "offsetx", "offsety", top.offset));
  Vec2 parallax = tiled_pair(reader, node, "parallaxx", "parallaxy", top.parallax);
  layer.parallax = (Vec2){parallax.x * outer->parallax.x, parallax.y * outer->parallax.y};
  if (vec2_length(layer.parallax) > TILED_SIDE_LIMIT) {
    tiled_fail(reader, node, "the parallax factor is too large; 1 moves with the map");
  }
  Color tint = tiled_color(reader, tiled_member(node, "tintcolor"), top.tint);
  layer.tint = (Color){tint.r * outer->tint.r, tint.g * outer->tint.g, tint.b * outer->tint.b,
                       tint.a * outer->tint.a * (float)tiled_opacity(reader, node, 1)};
  layer.properties = tiled_read_classed(reader, node, layer.class_name, "layer");
  for (int above = group; above >= 0; above = reader->layers.items[above].group) {
    tiled_inherit(reader, node, tiled_properties_weight(reader->layers.items[above].properties));
  }
  return layer;
}

// A TiledLayerKind, or -1 for anything else, which is ignored.
static int kind_of(TiledReader *reader, Node node) {
  bool is_xml = node.file->is_xml;
  const char *const names[] = {is_xml ? "layer" : "tilelayer", "objectgroup", "imagelayer",
                               "group"};
  const char *name = is_xml ? node.value->key : tiled_text(reader, node, "type", "");
  for (int kind = TILED_TILE_LAYER; kind <= TILED_GROUP_LAYER; kind++) {
    if (strcmp(name, names[kind]) == 0) {
      return kind;
    }
  }
  return -1;
}

void tiled_read_layers(TiledReader *reader, Node owner, int group) {
  NodeList list = tiled_list(owner, "layers", NULL);
  TILED_EACH(reader, node, list) {
    int kind = kind_of(reader, node);
    if (kind < 0) {
      continue;
    }
    if (reader->layers.count == TILED_LAYER_LIMIT) {
      tiled_fail(reader, node, "the map has more than the limit of %d layers", TILED_LAYER_LIMIT);
    }
    TiledLayer layer = read_common(reader, node, group);
    layer.kind = (TiledLayerKind)kind;
    if (kind == TILED_TILE_LAYER) {
      read_tile_layer(reader, node, &layer);
    } else if (kind == TILED_OBJECT_LAYER) {
      read_object_layer(reader, node, &layer);
    } else if (kind == TILED_IMAGE_LAYER) {
      read_image_layer(reader, node, &layer);
    }
    LIST_PUSH(reader->layers, layer);
    if (kind == TILED_GROUP_LAYER) {
      tiled_read_layers(reader, node, (int)reader->layers.count - 1);
    }
  }
}
