// Flattens each frame, trims it, and packs the pieces into rows.
#include <math.h>
#include <string.h>

#include "formats/ase_sprite.h"

enum {
  GAP = 1, // clear pixels between frames, for smooth filtering
};

static bool next_frame(AseSprite *sprite, Image *canvas) {
  *canvas = (Image){0};
  ase_read_frame(sprite);
  if (ase_spend(sprite, (uint64_t)sprite->width * (uint64_t)sprite->height)) {
    *canvas = image_new(sprite->width, sprite->height);
    ase_flatten(sprite, canvas);
  }
  if (sprite->failed) {
    image_free(canvas);
  }
  return !sprite->failed;
}

bool ase_read_first_frame(const void *bytes, size_t size, Image *image, Error *error) {
  AseSprite sprite;
  ase_open(&sprite, bytes, size, error);
  bool is_read = next_frame(&sprite, image);
  ase_close(&sprite);
  return is_read;
}

// The part of a canvas that is not clear, with a pixel to spare so that its edge fades as if whole.
static AsepriteFrame trimmed_frame(const Image *canvas) {
  int left = canvas->width;
  int top = canvas->height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < canvas->height; y++) {
    for (int x = 0; x < canvas->width; x++) {
      if (image_pixel(canvas, x, y)[3] != 0) {
        left = x < left ? x : left;
        top = y < top ? y : top;
        right = x + 1 > right ? x + 1 : right;
        bottom = y + 1;
      }
    }
  }
  AsepriteFrame frame = {.canvas_width = canvas->width, .canvas_height = canvas->height};
  if (left < right) {
    frame.offset_x = left - (left > 0);
    frame.offset_y = top - (top > 0);
    frame.width = right + (right < canvas->width) - frame.offset_x;
    frame.height = bottom + (bottom < canvas->height) - frame.offset_y;
  }
  return frame;
}

static Image cut_out(const Image *canvas, const AsepriteFrame *frame) {
  Image piece = frame->width > 0 ? image_new(frame->width, frame->height) : (Image){0};
  for (int y = 0; y < piece.height; y++) {
    memcpy(image_pixel(&piece, 0, y), image_pixel(canvas, frame->offset_x, frame->offset_y + y),
           4 * (size_t)piece.width);
  }
  return piece;
}

static void fail_to_fit(AseSprite *sprite) {
  Error reason;
  error_set(
      &reason,
      "its frames do not fit in a picture of %d pixels a side and %d in all; split the sprite",
      IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
  ase_fail(sprite, reason.message);
}

// Returns the pixels that the pieces take up together.
static uint64_t read_pieces(AseSprite *sprite, AsepriteSheet *sheet, Image *pieces) {
  uint64_t area = 0;
  Image canvas;
  while (sheet->frame_count < sprite->frame_count && next_frame(sprite, &canvas)) {
    AsepriteFrame *frame = &sheet->frames[sheet->frame_count];
    *frame = trimmed_frame(&canvas);
    frame->milliseconds = sprite->milliseconds;
    pieces[sheet->frame_count++] = cut_out(&canvas, frame);
    image_free(&canvas);
    area += (uint64_t)frame->width * (uint64_t)frame->height;
    if (area > IMAGE_MAX_PIXELS) {
      fail_to_fit(sprite);
    }
  }
  return area;
}

// Gives each frame its place, and returns a picture that has only its size.
static Image arrange(AsepriteSheet *sheet, int row_width) {
  Image size = {NULL, 1, 1};
  int x = 0;
  int y = 0;
  for (AsepriteFrame *frame = sheet->frames; frame < sheet->frames + sheet->frame_count; frame++) {
    if (x > 0 && x + frame->width > row_width) {
      x = 0;
      y = size.height + GAP;
    }
    frame->x = x;
    frame->y = y;
    size.width = x + frame->width > size.width ? x + frame->width : size.width;
    size.height = y + frame->height > size.height ? y + frame->height : size.height;
    x += frame->width + GAP;
  }
  return size;
}

static Image pack(AseSprite *sprite, AsepriteSheet *sheet, const Image *pieces, uint64_t area) {
  Image size = arrange(sheet, (int)sqrt(1.5 * (double)area) + 64);
  if (size.height > IMAGE_MAX_SIDE || (int64_t)size.width * size.height > IMAGE_MAX_PIXELS) {
    fail_to_fit(sprite);
    return (Image){0};
  }
  Image picture = image_new(size.width, size.height);
  for (int i = 0; i < sheet->frame_count; i++) {
    for (int y = 0; y < pieces[i].height; y++) {
      memcpy(image_pixel(&picture, sheet->frames[i].x, sheet->frames[i].y + y),
             image_pixel(&pieces[i], 0, y), 4 * (size_t)pieces[i].width);
    }
  }
  return picture;
}

AsepriteSheet *ase_read_sheet(const void *bytes, size_t size, Image *picture, Error *error) {
  AseSprite sprite;
  ase_open(&sprite, bytes, size, error);
  AsepriteSheet *sheet = memory_new(1, sizeof *sheet);
  sheet->image = sheet->image_name = memory_copy("", 0);
  sheet->frames = memory_new((size_t)sprite.frame_count + 1, sizeof *sheet->frames);
  Image *pieces = memory_new((size_t)sprite.frame_count + 1, sizeof *pieces);
  uint64_t area = read_pieces(&sprite, sheet, pieces);
  *picture = sprite.failed ? (Image){0} : pack(&sprite, sheet, pieces, area);
  for (int i = 0; i < sheet->frame_count; i++) {
    sheet->frames[i].name = memory_copy("", 0);
    image_free(&pieces[i]);
  }
  memory_free(pieces);
  sheet->tags = sprite.tags.items;
  sheet->tag_count = (int)sprite.tags.count;
  sprite.tags.items = NULL;
  sprite.tags.count = 0;
  ase_close(&sprite);
  if (sprite.failed) {
    aseprite_free(sheet);
    return NULL;
  }
  return sheet;
}
