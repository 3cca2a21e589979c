#include "formats/tga.h"

enum {
  HEADER_SIZE = 18,
  TYPE_COLOR = 2,
  TYPE_GREY = 3,
  TYPE_RUNS = 8, // added to either
  FROM_THE_TOP = 0x20,
  IS_RUN = 0x80,
};

bool tga_is(const void *bytes, size_t size) {
  const uint8_t *header = bytes;
  if (size < HEADER_SIZE || header[1] != 0) {
    return false;
  }
  int type = header[2] & ~TYPE_RUNS;
  int bits = header[16];
  return (type == TYPE_GREY && bits == 8) || (type == TYPE_COLOR && (bits == 24 || bits == 32));
}

static void put_pixel(Image *image, const uint8_t *header, size_t index, const uint8_t *from) {
  int depth = header[16] / 8;
  size_t row = index / image->width;
  row = header[17] & FROM_THE_TOP ? row : image->height - 1 - row;
  uint8_t *to = image->pixels + 4 * (row * image->width + index % image->width);
  for (int channel = 0; channel < 3; channel++) {
    to[channel] = from[depth == 1 ? 0 : 2 - channel];
  }
  to[3] = depth == 4 ? from[3] : 255;
}

static bool read_pixels(Image *image, const uint8_t *bytes, size_t size) {
  size_t depth = bytes[16] / 8;
  size_t total = (size_t)image->width * image->height;
  size_t at = HEADER_SIZE + bytes[0];
  for (size_t done = 0; done < total;) {
    size_t count = total;
    size_t stride = depth;
    if ((bytes[2] & TYPE_RUNS) && at < size) {
      count = (bytes[at] & ~IS_RUN) + 1;
      stride = bytes[at++] & IS_RUN ? 0 : depth;
    }
    size_t used = stride * (count - 1) + depth;
    if (at + used > size) {
      return false;
    }
    for (size_t i = 0; i < count && done < total; i++) {
      put_pixel(image, bytes, done++, bytes + at + i * stride);
    }
    at += used;
  }
  return true;
}

bool tga_decode(const void *bytes, size_t size, Image *image, Error *error) {
  const uint8_t *header = bytes;
  int width = header[12] | header[13] << 8;
  int height = header[14] | header[15] << 8;
  if (width < 1 || height < 1 || width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE ||
      width * height > IMAGE_MAX_PIXELS) {
    return error_set(error, "the image is %d x %d; a side is from 1 to %d pixels, and all are %d",
                     width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
  }
  *image = image_new(width, height);
  if (!read_pixels(image, bytes, size)) {
    image_free(image);
    return error_set(error, "the image is cut short; save it again");
  }
  return true;
}
