// What the parts of the .aseprite reader share. Not for use outside it.
//
// The first failure sticks, and reading past the end is one: numbers are then 0.
#pragma once

#include "formats/ase.h"
#include "formats/blend.h"

typedef struct AseCursor {
  const uint8_t *at, *end;
} AseCursor;

typedef struct AseLayer {
  bool is_shown; // it and all its groups are visible, and it is no reference
  bool is_group, is_background;
  int surface; // the group that it is flattened into first, or -1
  BlendMode blend;
  double opacity;
  uint32_t tileset;
} AseLayer;

typedef enum AseCelKind {
  ASE_RAW,
  ASE_LINKED,
  ASE_COMPRESSED,
  ASE_TILEMAP,
} AseCelKind;

// One layer's picture in one frame. A linked one has taken the kind and body of the other.
typedef struct AseCel {
  int layer, x, y, z_index;
  double opacity;
  AseCelKind kind;
  AseCursor body;
} AseCel;

typedef struct AseTileset {
  uint32_t id, count;
  int width, height; // of a tile
  uint8_t *pixels;   // the tiles from top to bottom; NULL if another file has them
} AseTileset;

typedef struct AseSprite {
  AseCursor rest; // the frames that are still to be read
  int width, height, frame_count;
  size_t pixel_size; // 4 for RGBA, 2 for grey and alpha, 1 for an index
  bool has_layer_opacity, flattens_groups;
  int transparent_index;
  int milliseconds, default_milliseconds; // the first is that of the frame last read

  uint8_t palette[256][4];
  bool has_new_palette;
  LIST(AseLayer) layers;
  int groups[ASE_GROUP_DEPTH_LIMIT + 1]; // the latest layer at each depth
  int depth;                             // how many of those there are
  LIST(AseTileset) tilesets;
  LIST(AsepriteTag) tags;
  LIST(AseCel) cels;       // of all the frames so far
  LIST(size_t) first_cels; // for each of those frames

  uint64_t work;
  bool failed;
  Error *error;
} AseSprite;

void ase_open(AseSprite *sprite, const void *bytes, size_t size, Error *error);
void ase_close(AseSprite *sprite);

// Takes in the next frame's chunks.
void ase_read_frame(AseSprite *sprite);

// Draws the frame that was last read on a transparent picture of the sprite's size.
void ase_flatten(AseSprite *sprite, Image *canvas);

void ase_fail(AseSprite *sprite, const char *message);

// Counts pixels against the limit. Returns whether all is still well.
bool ase_spend(AseSprite *sprite, uint64_t pixels);

// A little-endian number of up to four bytes.
uint32_t ase_number(AseSprite *sprite, AseCursor *cursor, size_t size);

// Splits off the next bytes.
AseCursor ase_take(AseSprite *sprite, AseCursor *cursor, size_t size);

// Unpacks that many items for the caller to free, or fails and returns NULL.
uint8_t *ase_inflate(AseSprite *sprite, AseCursor packed, uint64_t count, size_t item_size);
