// Draws the cels of one frame, from the back to the front.
#include <stdlib.h>
#include <string.h>

#include "formats/ase_sprite.h"

typedef enum Flip {
  FLIP_X = 1,
  FLIP_Y = 2,
  FLIP_DIAGONAL = 4,
} Flip;

// A cel's or a tile's pixels, in the sprite's own format, and where they go.
typedef struct Stamp {
  const uint8_t *pixels;
  int width, height;
  int64_t x, y;
  uint32_t flips;
} Stamp;

// A cel, or a group that is flattened by itself.
typedef struct Item {
  int layer, z_index;
  const AseCel *cel;
} Item;

typedef LIST(Item) Items;

static void read_pixel(const AseSprite *sprite, const AseLayer *layer, const uint8_t *stored,
                       uint8_t *color) {
  if (sprite->pixel_size == 4) {
    memcpy(color, stored, 4);
  } else if (sprite->pixel_size == 2) {
    memset(color, stored[0], 3);
    color[3] = stored[1];
  } else if (stored[0] == sprite->transparent_index && !layer->is_background) {
    memset(color, 0, 4);
  } else {
    memcpy(color, sprite->palette[stored[0]], 4);
  }
}

// NULL where a tile that is not square has been turned out of its cell.
static const uint8_t *stored_pixel(const AseSprite *sprite, const Stamp *stamp, int x, int y) {
  x = stamp->flips & FLIP_X ? stamp->width - 1 - x : x;
  y = stamp->flips & FLIP_Y ? stamp->height - 1 - y : y;
  int column = stamp->flips & FLIP_DIAGONAL ? y : x;
  int row = stamp->flips & FLIP_DIAGONAL ? x : y;
  if (column >= stamp->width || row >= stamp->height) {
    return NULL;
  }
  return stamp->pixels + ((size_t)row * stamp->width + column) * sprite->pixel_size;
}

static void draw_stamp(const AseSprite *sprite, const AseCel *cel, const Stamp *stamp,
                       Image *canvas) {
  const AseLayer *layer = &sprite->layers.items[cel->layer];
  for (int64_t y = stamp->y > 0 ? stamp->y : 0; y < stamp->y + stamp->height && y < canvas->height;
       y++) {
    for (int64_t x = stamp->x > 0 ? stamp->x : 0; x < stamp->x + stamp->width && x < canvas->width;
         x++) {
      const uint8_t *stored = stored_pixel(sprite, stamp, (int)(x - stamp->x), (int)(y - stamp->y));
      if (stored) {
        uint8_t color[4];
        read_pixel(sprite, layer, stored, color);
        blend_pixel(image_pixel(canvas, (int)x, (int)y), color, cel->opacity * layer->opacity,
                    layer->blend);
      }
    }
  }
}

static const AseTileset *tileset_of(AseSprite *sprite, const AseCel *cel) {
  ase_spend(sprite, sprite->tilesets.count);
  for (size_t i = 0; i < sprite->tilesets.count; i++) {
    const AseTileset *tileset = &sprite->tilesets.items[i];
    if (tileset->id == sprite->layers.items[cel->layer].tileset && tileset->pixels) {
      return tileset;
    }
  }
  ase_fail(sprite, "a tilemap layer's tiles are not in this file; export the sprite as a sheet");
  return NULL;
}

static void draw_tilemap(AseSprite *sprite, const AseCel *cel, Image *canvas) {
  AseCursor body = cel->body;
  uint64_t columns = ase_number(sprite, &body, 2);
  uint64_t count = columns * ase_number(sprite, &body, 2);
  uint32_t bits = ase_number(sprite, &body, 2);
  size_t size = bits == 8 || bits == 16 ? bits / 8 : 4;
  uint32_t id_mask = ase_number(sprite, &body, 4);
  uint32_t x_mask = ase_number(sprite, &body, 4);
  uint32_t y_mask = ase_number(sprite, &body, 4);
  uint32_t diagonal_mask = ase_number(sprite, &body, 4);
  ase_take(sprite, &body, 10);
  const AseTileset *tileset = tileset_of(sprite, cel);
  uint8_t *tiles = tileset ? ase_inflate(sprite, body, count, size) : NULL;
  if (!tiles) {
    return;
  }
  size_t area = (size_t)tileset->width * tileset->height;
  AseCursor list = {tiles, tiles + count * size};
  for (uint64_t i = 0; i < count && ase_spend(sprite, area); i++) {
    uint32_t tile = ase_number(sprite, &list, size);
    if ((tile & id_mask) < tileset->count) {
      Stamp stamp = {
          .pixels = tileset->pixels + (tile & id_mask) * area * sprite->pixel_size,
          .width = tileset->width,
          .height = tileset->height,
          .x = cel->x + (int64_t)(i % columns) * tileset->width,
          .y = cel->y + (int64_t)(i / columns) * tileset->height,
          .flips = (tile & x_mask ? FLIP_X : 0) | (tile & y_mask ? FLIP_Y : 0) |
                   (tile & diagonal_mask ? FLIP_DIAGONAL : 0),
      };
      draw_stamp(sprite, cel, &stamp, canvas);
    }
  }
  memory_free(tiles);
}

static void draw_picture(AseSprite *sprite, const AseCel *cel, Image *canvas) {
  AseCursor body = cel->body;
  Stamp stamp = {.x = cel->x, .y = cel->y};
  stamp.width = (int)ase_number(sprite, &body, 2);
  stamp.height = (int)ase_number(sprite, &body, 2);
  uint64_t count = (uint64_t)stamp.width * (uint64_t)stamp.height;
  uint8_t *unpacked = NULL;
  if (cel->kind == ASE_COMPRESSED) {
    stamp.pixels = unpacked = ase_inflate(sprite, body, count, sprite->pixel_size);
  } else if (ase_spend(sprite, count)) {
    stamp.pixels = ase_take(sprite, &body, count * sprite->pixel_size).at;
  }
  if (!sprite->failed && count > 0) {
    draw_stamp(sprite, cel, &stamp, canvas);
  }
  memory_free(unpacked);
}

static void draw_surface(AseSprite *sprite, const Items *items, int surface, Image *canvas);

static void draw_group(AseSprite *sprite, const Items *items, int group, Image *canvas) {
  size_t area = (size_t)canvas->width * canvas->height;
  if (ase_spend(sprite, area) && ase_spend(sprite, items->count)) {
    const AseLayer *layer = &sprite->layers.items[group];
    Image own = image_new(canvas->width, canvas->height);
    draw_surface(sprite, items, group, &own);
    for (size_t i = 0; i < area; i++) {
      blend_pixel(canvas->pixels + 4 * i, own.pixels + 4 * i, layer->opacity, layer->blend);
    }
    image_free(&own);
  }
}

static void draw_surface(AseSprite *sprite, const Items *items, int surface, Image *canvas) {
  for (size_t i = 0; i < items->count && !sprite->failed; i++) {
    const Item *item = &items->items[i];
    const AseLayer *layer = &sprite->layers.items[item->layer];
    if (!layer->is_shown || layer->surface != surface) {
      continue;
    }
    if (!item->cel) {
      draw_group(sprite, items, item->layer, canvas);
    } else if (item->cel->kind == ASE_TILEMAP) {
      draw_tilemap(sprite, item->cel, canvas);
    } else {
      draw_picture(sprite, item->cel, canvas);
    }
  }
}

// A z-index moves a cel by that many layers, and just past the one that it lands on.
static int back_to_front(const void *first, const void *second) {
  const Item *a = first;
  const Item *b = second;
  int order = (a->layer + a->z_index) - (b->layer + b->z_index);
  return order != 0 ? order : a->z_index - b->z_index;
}

void ase_flatten(AseSprite *sprite, Image *canvas) {
  Items items = {0};
  size_t first = sprite->first_cels.items[sprite->first_cels.count - 1];
  for (size_t i = first; i < sprite->cels.count; i++) {
    const AseCel *cel = &sprite->cels.items[i];
    LIST_PUSH(items, (Item){cel->layer, cel->z_index, cel});
  }
  ase_spend(sprite, sprite->layers.count);
  for (size_t i = 0; sprite->flattens_groups && i < sprite->layers.count; i++) {
    if (sprite->layers.items[i].is_group) {
      LIST_PUSH(items, (Item){(int)i, 0, NULL});
    }
  }
  if (items.count > 1) {
    qsort(items.items, items.count, sizeof(Item), back_to_front);
  }
  draw_surface(sprite, &items, -1, canvas);
  LIST_FREE(items);
}
