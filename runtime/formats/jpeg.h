// The segments of a JPEG file. stb_image decodes its pixels, and trusts what is checked here.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "formats/image.h"

typedef enum JpegState {
  JPEG_SOUND,
  JPEG_CUT_SHORT,
  JPEG_BAD_TABLE, // a Huffman table is too long, or a scan uses one that the file has not given
} JpegState;

// There must be at least three bytes.
bool jpeg_is(const void *bytes);

JpegState jpeg_check(const uint8_t *bytes, size_t size);

// Turns the file's decoded image as its Exif data says.
void jpeg_orient(const uint8_t *bytes, size_t size, Image *image);
