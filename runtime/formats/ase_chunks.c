// Reads the header and the chunks, as Aseprite's docs/ase-file-specs.md lays them out. Chunks that
// do not change the pictures or the animations are skipped.
#include <string.h>
#include <zlib.h>

#include "formats/ase_sprite.h"

enum {
  HEADER_SIZE = 128,
  FILE_MAGIC = 0xA5E0,
  FRAME_MAGIC = 0xF1FA,

  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_SIX_BIT_PALETTE = 0x0011,
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_TAGS = 0x2018,
  CHUNK_PALETTE = 0x2019,
  CHUNK_TILESET = 0x2023,

  LAYER_VISIBLE = 1,
  LAYER_BACKGROUND = 8,
  LAYER_REFERENCE = 64,
  LAYER_KIND_GROUP = 1,
  LAYER_KIND_TILEMAP = 2,
  TILESET_LINKS_TO_FILE = 1,
  TILESET_HAS_TILES = 2,
};

static const char DAMAGED[] = "the sprite is damaged or cut short; save it again from Aseprite";

void ase_fail(AseSprite *sprite, const char *message) {
  if (!sprite->failed) {
    sprite->failed = true;
    error_set(sprite->error, "%s", message);
  }
}

static void fail_past_limit(AseSprite *sprite, int limit, const char *what) {
  Error reason;
  error_set(&reason, "the sprite has more than the limit of %d %s; split it", limit, what);
  ase_fail(sprite, reason.message);
}

bool ase_spend(AseSprite *sprite, uint64_t pixels) {
  sprite->work += pixels;
  if (pixels > IMAGE_MAX_PIXELS) {
    fail_past_limit(sprite, IMAGE_MAX_PIXELS, "pixels in one picture");
  } else if (sprite->work > ASE_WORK_LIMIT) {
    fail_past_limit(sprite, ASE_WORK_LIMIT, "pixels in its frames and cels");
  }
  return !sprite->failed;
}

AseCursor ase_take(AseSprite *sprite, AseCursor *cursor, size_t size) {
  if (size > (size_t)(cursor->end - cursor->at)) {
    ase_fail(sprite, DAMAGED);
    size = 0;
  }
  cursor->at += size;
  return (AseCursor){cursor->at - size, cursor->at};
}

uint32_t ase_number(AseSprite *sprite, AseCursor *cursor, size_t size) {
  AseCursor bytes = ase_take(sprite, cursor, size);
  uint32_t number = 0;
  while (bytes.end > bytes.at) {
    number = number << 8 | *--bytes.end;
  }
  return number;
}

static AseCursor take_text(AseSprite *sprite, AseCursor *cursor) {
  return ase_take(sprite, cursor, ase_number(sprite, cursor, 2));
}

// A frame or a chunk, whose size counts its own four bytes.
static AseCursor take_block(AseSprite *sprite, AseCursor *cursor) {
  return ase_take(sprite, cursor, (size_t)ase_number(sprite, cursor, 4) - 4);
}

uint8_t *ase_inflate(AseSprite *sprite, AseCursor packed, uint64_t count, size_t item_size) {
  if (!ase_spend(sprite, count)) {
    return NULL;
  }
  uint8_t *items = memory_new(count + 1, item_size);
  z_stream stream = {.next_in = (Bytef *)packed.at,
                     .avail_in = (uInt)(packed.end - packed.at),
                     .next_out = items,
                     .avail_out = (uInt)(count * item_size)};
  inflateInit(&stream);
  inflate(&stream, Z_FINISH);
  bool is_whole = stream.avail_out == 0 && !stream.msg;
  sprite->work += stream.total_in / 4; // linked cels could have a long stream read again and again
  inflateEnd(&stream);
  if (!is_whole) {
    ase_fail(sprite, DAMAGED);
    memory_free(items);
    return NULL;
  }
  return items;
}

static void read_old_palette(AseSprite *sprite, AseCursor chunk, uint32_t brightest) {
  uint32_t index = 0;
  uint32_t packets = sprite->has_new_palette ? 0 : ase_number(sprite, &chunk, 2);
  for (; packets > 0 && !sprite->failed; packets--) {
    index += ase_number(sprite, &chunk, 1);
    uint32_t count = ase_number(sprite, &chunk, 1);
    for (uint32_t end = index + (count > 0 ? count : 256); index < end; index++) {
      for (int channel = 0; channel < 3; channel++) {
        sprite->palette[index % 256][channel] =
            (uint8_t)(ase_number(sprite, &chunk, 1) * 255 / brightest);
      }
      sprite->palette[index % 256][3] = 255;
    }
  }
}

static void read_palette(AseSprite *sprite, AseCursor chunk) {
  ase_take(sprite, &chunk, 4);
  uint32_t first = ase_number(sprite, &chunk, 4);
  uint32_t last = ase_number(sprite, &chunk, 4);
  ase_take(sprite, &chunk, 8);
  sprite->has_new_palette = true;
  for (uint32_t index = first; index <= last && index < 256; index++) {
    bool has_name = ase_number(sprite, &chunk, 2) & 1;
    for (int channel = 0; channel < 4; channel++) {
      sprite->palette[index][channel] = (uint8_t)ase_number(sprite, &chunk, 1);
    }
    if (has_name) {
      take_text(sprite, &chunk);
    }
  }
}

// Puts a layer in the group that is open at the depth above its own.
static void nest_layer(AseSprite *sprite, AseLayer *layer, int depth) {
  if (depth > sprite->depth ||
      (depth > 0 && !sprite->layers.items[sprite->groups[depth - 1]].is_group)) {
    ase_fail(sprite, DAMAGED);
    return;
  }
  if (depth > 0) {
    int group = sprite->groups[depth - 1];
    layer->is_shown &= sprite->layers.items[group].is_shown;
    layer->surface = sprite->flattens_groups ? group : -1;
  }
  sprite->groups[depth] = (int)sprite->layers.count;
  sprite->depth = depth + 1;
}

static void read_layer(AseSprite *sprite, AseCursor chunk) {
  uint32_t flags = ase_number(sprite, &chunk, 2);
  uint32_t kind = ase_number(sprite, &chunk, 2);
  int depth = (int)ase_number(sprite, &chunk, 2);
  ase_take(sprite, &chunk, 4);
  AseLayer layer = {
      .is_shown = (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE),
      .is_group = kind == LAYER_KIND_GROUP,
      .is_background = flags & LAYER_BACKGROUND,
      .surface = -1,
      .blend = (BlendMode)ase_number(sprite, &chunk, 2),
  };
  layer.opacity = ase_number(sprite, &chunk, 1) / 255.0;
  if (!sprite->has_layer_opacity || layer.is_background) {
    layer.opacity = 1;
  }
  ase_take(sprite, &chunk, 3);
  take_text(sprite, &chunk);
  layer.tileset = kind == LAYER_KIND_TILEMAP ? ase_number(sprite, &chunk, 4) : 0;
  if (sprite->layers.count == ASE_LAYER_LIMIT) {
    fail_past_limit(sprite, ASE_LAYER_LIMIT, "layers");
  } else if (depth > ASE_GROUP_DEPTH_LIMIT) {
    fail_past_limit(sprite, ASE_GROUP_DEPTH_LIMIT, "groups inside each other");
  } else {
    nest_layer(sprite, &layer, depth);
    LIST_PUSH(sprite->layers, layer);
  }
}

static void follow_link(AseSprite *sprite, AseCel *cel) {
  size_t frame = ase_number(sprite, &cel->body, 2);
  const size_t *firsts = sprite->first_cels.items;
  if (frame + 1 >= sprite->first_cels.count ||
      !ase_spend(sprite, firsts[frame + 1] - firsts[frame])) {
    ase_fail(sprite, DAMAGED);
    return;
  }
  for (size_t i = firsts[frame]; i < firsts[frame + 1]; i++) {
    if (sprite->cels.items[i].layer == cel->layer) {
      cel->kind = sprite->cels.items[i].kind;
      cel->body = sprite->cels.items[i].body;
    }
  }
}

static void read_cel(AseSprite *sprite, AseCursor chunk) {
  AseCel cel = {.layer = (int)ase_number(sprite, &chunk, 2)};
  cel.x = (int16_t)ase_number(sprite, &chunk, 2);
  cel.y = (int16_t)ase_number(sprite, &chunk, 2);
  cel.opacity = ase_number(sprite, &chunk, 1) / 255.0;
  cel.kind = (AseCelKind)ase_number(sprite, &chunk, 2);
  cel.z_index = (int16_t)ase_number(sprite, &chunk, 2);
  ase_take(sprite, &chunk, 5);
  cel.body = chunk;
  if (cel.kind == ASE_LINKED) {
    follow_link(sprite, &cel);
  }
  if ((size_t)cel.layer >= sprite->layers.count || sprite->layers.items[cel.layer].is_group) {
    ase_fail(sprite, DAMAGED);
  } else if (cel.kind > ASE_TILEMAP) {
    ase_fail(sprite,
             "the sprite has a kind of cel that is newer than this reader; export it as a sheet");
  } else if (cel.kind != ASE_LINKED) { // a link to an empty cel is empty
    LIST_PUSH(sprite->cels, cel);
  }
}

static void read_tags(AseSprite *sprite, AseCursor chunk) {
  uint32_t count = ase_number(sprite, &chunk, 2);
  ase_take(sprite, &chunk, 8);
  for (; count > 0 && !sprite->failed && sprite->tags.count < ASEPRITE_TAG_LIMIT; count--) {
    AsepriteTag tag = {.from = (int)ase_number(sprite, &chunk, 2)};
    tag.to = (int)ase_number(sprite, &chunk, 2);
    uint32_t direction = ase_number(sprite, &chunk, 1);
    tag.direction = direction <= ASEPRITE_PINGPONG_REVERSE ? direction : ASEPRITE_FORWARD;
    tag.repeat = (int)ase_number(sprite, &chunk, 2);
    ase_take(sprite, &chunk, 10);
    AseCursor name = take_text(sprite, &chunk);
    tag.to = tag.to < sprite->frame_count ? tag.to : sprite->frame_count - 1;
    if (tag.from <= tag.to) {
      tag.name = memory_copy(name.at, (size_t)(name.end - name.at));
      LIST_PUSH(sprite->tags, tag);
    }
  }
}

static void read_tileset(AseSprite *sprite, AseCursor chunk) {
  AseTileset tileset = {.id = ase_number(sprite, &chunk, 4)};
  uint32_t flags = ase_number(sprite, &chunk, 4);
  tileset.count = ase_number(sprite, &chunk, 4);
  tileset.width = (int)ase_number(sprite, &chunk, 2);
  tileset.height = (int)ase_number(sprite, &chunk, 2);
  ase_take(sprite, &chunk, 16);
  take_text(sprite, &chunk);
  ase_take(sprite, &chunk, flags & TILESET_LINKS_TO_FILE ? 8 : 0);
  if (sprite->tilesets.count == ASE_LAYER_LIMIT) {
    fail_past_limit(sprite, ASE_LAYER_LIMIT, "tilesets");
  } else if (flags & TILESET_HAS_TILES) {
    AseCursor packed = ase_take(sprite, &chunk, ase_number(sprite, &chunk, 4));
    uint64_t pixels = (uint64_t)tileset.width * (uint64_t)tileset.height * tileset.count;
    tileset.pixels = ase_inflate(sprite, packed, pixels, sprite->pixel_size);
  }
  LIST_PUSH(sprite->tilesets, tileset);
}

static void read_chunk(AseSprite *sprite, AseCursor chunk) {
  switch (ase_number(sprite, &chunk, 2)) {
  case CHUNK_OLD_PALETTE:
    read_old_palette(sprite, chunk, 255);
    break;
  case CHUNK_SIX_BIT_PALETTE:
    read_old_palette(sprite, chunk, 63);
    break;
  case CHUNK_PALETTE:
    read_palette(sprite, chunk);
    break;
  case CHUNK_LAYER:
    read_layer(sprite, chunk);
    break;
  case CHUNK_CEL:
    read_cel(sprite, chunk);
    break;
  case CHUNK_TAGS:
    read_tags(sprite, chunk);
    break;
  case CHUNK_TILESET:
    read_tileset(sprite, chunk);
    break;
  default:
    break;
  }
}

void ase_read_frame(AseSprite *sprite) {
  AseCursor frame = take_block(sprite, &sprite->rest);
  if (ase_number(sprite, &frame, 2) != FRAME_MAGIC) {
    ase_fail(sprite, DAMAGED);
  }
  uint32_t old_count = ase_number(sprite, &frame, 2);
  int milliseconds = (int)ase_number(sprite, &frame, 2);
  sprite->milliseconds = milliseconds > 0 ? milliseconds : sprite->default_milliseconds;
  ase_take(sprite, &frame, 2);
  uint32_t count = ase_number(sprite, &frame, 4);
  LIST_PUSH(sprite->first_cels, sprite->cels.count);
  for (count = count > 0 ? count : old_count; count > 0 && !sprite->failed; count--) {
    read_chunk(sprite, take_block(sprite, &frame));
  }
}

bool ase_is_file(const void *bytes, size_t size) {
  const uint8_t *start = bytes;
  return size >= 6 && (start[4] | start[5] << 8) == FILE_MAGIC;
}

void ase_open(AseSprite *sprite, const void *bytes, size_t size, Error *error) {
  *sprite = (AseSprite){.rest = {bytes, (const uint8_t *)bytes + size}, .error = error};
  if (!ase_is_file(bytes, size)) {
    ase_fail(sprite,
             size < 6 ? DAMAGED : "this is not an Aseprite sprite; save it again from Aseprite");
  }
  AseCursor header = ase_take(sprite, &sprite->rest, HEADER_SIZE);
  ase_take(sprite, &header, 6);
  sprite->frame_count = (int)ase_number(sprite, &header, 2);
  sprite->width = (int)ase_number(sprite, &header, 2);
  sprite->height = (int)ase_number(sprite, &header, 2);
  uint32_t bits = ase_number(sprite, &header, 2);
  sprite->pixel_size = bits / 8;
  uint32_t flags = ase_number(sprite, &header, 4);
  sprite->has_layer_opacity = flags & 1;
  sprite->flattens_groups = flags & 2;
  int milliseconds = (int)ase_number(sprite, &header, 2);
  sprite->default_milliseconds = milliseconds > 0 ? milliseconds : 1;
  ase_take(sprite, &header, 8);
  sprite->transparent_index = (int)ase_number(sprite, &header, 1);
  if (sprite->frame_count == 0 || sprite->width == 0 || sprite->height == 0 ||
      (bits != 8 && bits != 16 && bits != 32)) {
    ase_fail(sprite, DAMAGED);
  } else if (sprite->width > IMAGE_MAX_SIDE || sprite->height > IMAGE_MAX_SIDE) {
    fail_past_limit(sprite, IMAGE_MAX_SIDE, "pixels a side");
  }
}

void ase_close(AseSprite *sprite) {
  for (size_t i = 0; i < sprite->tilesets.count; i++) {
    memory_free(sprite->tilesets.items[i].pixels);
  }
  for (size_t i = 0; i < sprite->tags.count; i++) {
    memory_free((char *)sprite->tags.items[i].name);
  }
  LIST_FREE(sprite->layers);
  LIST_FREE(sprite->tilesets);
  LIST_FREE(sprite->tags);
  LIST_FREE(sprite->cels);
  LIST_FREE(sprite->first_cels);
}
