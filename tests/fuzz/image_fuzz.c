// Any PNG, JPEG or TGA file that is accepted has all its pixels, within the limits.
#include "formats/image.h"
#include "formats/tga.h"
#include "fuzz.h"

#include <stb_image.h>

enum {
  MOST_PIXELS = 512 * 512 // a larger picture finds nothing new, and takes seconds
};

FUZZ(data, size) {
  int width = 0;
  int height = 0;
  stbi_info_from_memory((const uint8_t *)data, (int)size, &width, &height, NULL);
  if ((int64_t)width * height > MOST_PIXELS && width <= IMAGE_MAX_SIDE &&
      height <= IMAGE_MAX_SIDE) {
    return 0;
  }
  Error error;
  Image image;
  if ((tga_is(data, size) ? tga_decode : image_decode)(data, size, &image, &error)) {
    REQUIRE(image.width > 0 && image.width <= IMAGE_MAX_SIDE);
    REQUIRE(image.height > 0 && image.height <= IMAGE_MAX_SIDE);
    image_clear_color(&image, 0xff00ff);
    image_free(&image);
  }
  return 0;
}
