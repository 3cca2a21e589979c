// A copy of a tile layer whose cells can be changed, a chunk at a time. It shares the original's
// cells until they differ.
#pragma once

#include "visual/tilemap.h"

enum {
  TILE_CHUNK_SIDE = 16,   // cells
  TILE_CODE_LETTERS = 26, // a cell's code is two letters from 'a' on, the higher digit first
  TILE_AS_ORIGINAL = 1,   // in a palette, stands for what the original layer has. It is no cell
};

typedef struct TileEdits TileEdits;

// The map, and its layer, must outlive it.
TileEdits *tilemap_edits_create(const TiledMap *map, const TiledLayer *original, bool is_solid);
void tilemap_edits_destroy(TileEdits *edits);

// The layer as it is now. The pointer never changes.
const TiledLayer *tilemap_edits_layer(const TileEdits *edits);

// Sets the chunk that starts at a cell from a code for each of its cells, row by row. A code is an
// index into the palette, and any other text means the original. Cells off a finite map are
// ignored. Returns whether the layer now collides differently.
bool tilemap_edits_set(TileEdits *edits, int left, int top, const char *codes,
                       const uint32_t *palette, int palette_size);
