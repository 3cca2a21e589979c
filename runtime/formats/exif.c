#include "formats/exif.h"

#include <string.h>

enum {
  SIGNATURE_SIZE = 6,
  ENTRY_SIZE = 12,
  ORIENTATION_TAG = 0x0112,
};

// The segment holds a TIFF file, in either byte order.
typedef struct Tiff {
  const uint8_t *bytes;
  size_t size;
} Tiff;

// 0 past the end.
static uint32_t number_at(Tiff tiff, uint64_t offset, size_t length) {
  uint32_t number = 0;
  for (size_t i = 0; i < length && offset + length <= tiff.size; i++) {
    number = number << 8 | tiff.bytes[offset + (tiff.bytes[0] == 'M' ? i : length - 1 - i)];
  }
  return number;
}

static uint32_t orientation_of(Tiff tiff) {
  uint64_t directory = number_at(tiff, 4, 4);
  uint32_t count = number_at(tiff, directory, 2);
  for (uint64_t i = 0; i < count; i++) {
    uint64_t entry = directory + 2 + i * ENTRY_SIZE;
    if (number_at(tiff, entry, 2) == ORIENTATION_TAG) {
      return number_at(tiff, entry + 8, 2);
    }
  }
  return 1;
}

void exif_orient(const uint8_t *segment, size_t size, Image *image) {
  if (size < SIGNATURE_SIZE || memcmp(segment, "Exif\0", SIGNATURE_SIZE) != 0) {
    return;
  }
  uint32_t orientation = orientation_of((Tiff){segment + SIGNATURE_SIZE, size - SIGNATURE_SIZE});
  if (orientation < 2 || orientation > 8) {
    return;
  }
  // From 5 on, stored rows are columns. Then the result is mirrored across, both ways or down.
  bool is_transposed = orientation >= 5;
  bool mirrors_x = orientation % 4 == 2 || orientation % 4 == 3;
  bool mirrors_y = orientation % 4 == 3 || orientation % 4 == 0;
  Image upright = is_transposed ? image_new(image->height, image->width)
                                : image_new(image->width, image->height);
  for (int y = 0; y < upright.height; y++) {
    for (int x = 0; x < upright.width; x++) {
      size_t across = (size_t)(mirrors_x ? upright.width - 1 - x : x);
      size_t down = (size_t)(mirrors_y ? upright.height - 1 - y : y);
      size_t stored = is_transposed ? across * image->width + down : down * image->width + across;
      memcpy(image_pixel(&upright, x, y), image->pixels + 4 * stored, 4);
    }
  }
  image_free(image);
  *image = upright;
}
