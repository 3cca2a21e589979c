#include "visual/tilemap_edits.h"

#include <string.h>

#include "base/memory.h"
#include "visual/tilemap_solids.h"

struct TileEdits {
  const TiledMap *map;
  const TiledLayer *original;
  bool is_solid;
  TiledLayer layer;
  LIST(TiledRun) runs;
  LIST(uint32_t *) own; // for each run, its cells if they are a copy, or else NULL
};

TileEdits *tilemap_edits_create(const TiledMap *map, const TiledLayer *original, bool is_solid) {
  TileEdits *edits = memory_new(1, sizeof *edits);
  *edits = (TileEdits){map, original, is_solid, .layer = *original};
  for (int i = 0; i < original->run_count; i++) {
    LIST_PUSH(edits->runs, original->runs[i]);
    LIST_PUSH(edits->own, NULL);
  }
  edits->layer.runs = edits->runs.items;
  return edits;
}

void tilemap_edits_destroy(TileEdits *edits) {
  for (size_t i = 0; i < edits->own.count; i++) {
    memory_free(edits->own.items[i]);
  }
  LIST_FREE(edits->runs);
  LIST_FREE(edits->own);
  memory_free(edits);
}

const TiledLayer *tilemap_edits_layer(const TileEdits *edits) {
  return &edits->layer;
}

// Adds an empty run at this index, over as much of the span as its neighbours leave.
static void insert_run(TileEdits *edits, size_t index, int left, int right, int y) {
  size_t later = edits->runs.count - index;
  LIST_PUSH(edits->runs, (TiledRun){0});
  LIST_PUSH(edits->own, NULL);
  TiledRun *run = &edits->runs.items[index];
  if (index > 0 && run[-1].y == y && run[-1].x + run[-1].length > left) {
    left = run[-1].x + run[-1].length;
  }
  if (later > 0 && run->y == y && run->x <= right) {
    right = run->x - 1;
  }
  uint32_t **own = &edits->own.items[index];
  memmove(run + 1, run, later * sizeof *run);
  memmove((void *)(own + 1), (void *)own, later * sizeof *own);
  int length = right - left + 1;
  *own = memory_new((size_t)length, sizeof(uint32_t));
  *run = (TiledRun){left, y, length, *own};
  edits->layer.runs = edits->runs.items;
  edits->layer.run_count++;
}

static void put_cell(TileEdits *edits, int chunk_left, int x, int y, uint32_t cell) {
  const TiledMap *map = edits->map;
  size_t index = (size_t)tilemap_run_from(&edits->layer, x, y);
  if (index == edits->runs.count || edits->runs.items[index].y != y ||
      edits->runs.items[index].x > x) {
    insert_run(edits, index, map->infinite ? chunk_left : 0,
               map->infinite ? chunk_left + TILE_CHUNK_SIDE - 1 : map->columns - 1, y);
  }
  TiledRun *run = &edits->runs.items[index];
  if (!edits->own.items[index]) {
    edits->own.items[index] = memory_copy(run->cells, (size_t)run->length * sizeof(uint32_t));
    run->cells = edits->own.items[index];
  }
  edits->own.items[index][x - run->x] = cell;
}

static uint32_t look_up(const char *code, const uint32_t *palette, int palette_size) {
  int index = (code[0] - 'a') * TILE_CODE_LETTERS + (code[1] - 'a');
  return index >= 0 && index < palette_size ? palette[index] : TILE_AS_ORIGINAL;
}

// The same for any two cells that collide alike.
static uint32_t collision_of(const TileEdits *edits, uint32_t cell) {
  if (cell == 0 || !tilemap_is_solid(edits->map, cell, edits->is_solid)) {
    return 0;
  }
  return tilemap_tile(edits->map, cell)->shape_count > 0 ? cell : UINT32_MAX;
}

bool tilemap_edits_set(TileEdits *edits, int left, int top, const char *codes,
                       const uint32_t *palette, int palette_size) {
  const TiledMap *map = edits->map;
  bool collides_differently = false;
  for (int y = top; y < top + TILE_CHUNK_SIDE; y++) {
    uint32_t before[TILE_CHUNK_SIDE];
    uint32_t original[TILE_CHUNK_SIDE];
    tilemap_read_row(&edits->layer, left, y, TILE_CHUNK_SIDE, before);
    tilemap_read_row(edits->original, left, y, TILE_CHUNK_SIDE, original);
    for (int i = 0; i < TILE_CHUNK_SIDE; i++, codes += 2) {
      int x = left + i;
      uint32_t cell = look_up(codes, palette, palette_size);
      cell = cell == TILE_AS_ORIGINAL ? original[i] : cell;
      if (cell != before[i] &&
          (map->infinite || (x >= 0 && x < map->columns && y >= 0 && y < map->rows))) {
        collides_differently |= collision_of(edits, cell) != collision_of(edits, before[i]);
        put_cell(edits, left, x, y, cell);
      }
    }
  }
  return collides_differently;
}
