// PNG and JPEG files: bytes in, checked pixels out.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

enum {
  IMAGE_MAX_SIDE = 16384,
  IMAGE_MAX_PIXELS = 67108864, // 8192 x 8192
};

// Rows from the top, four bytes a pixel: red, green, blue and straight alpha.
typedef struct Image {
  uint8_t *pixels;
  int width, height;
} Image;

// A JPEG is turned as its Exif data says, and an Aseprite sprite gives its first frame.
// Refuses other formats, files that are cut short or damaged, and pictures past the limits.
// The message does not name the file.
bool image_decode(const void *bytes, size_t size, Image *image, Error *error);

// A transparent picture of a size within the limits.
Image image_new(int width, int height);
void image_free(Image *image);

// The four bytes of a pixel that is inside the picture.
static inline uint8_t *image_pixel(const Image *image, int x, int y) {
  return image->pixels + 4 * ((size_t)y * image->width + x);
}

// Makes every pixel of this colour (0xRRGGBB) transparent.
void image_clear_color(Image *image, uint32_t rgb);

// Writes a PNG file's bytes, which the caller frees.
void image_encode_png(const Image *image, Bytes *png);
