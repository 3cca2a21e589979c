// Any .aseprite file that is accepted gives frames inside its picture, and any bytes can stand for
// a JPEG's Exif data.
#include "formats/ase.h"
#include "formats/exif.h"
#include "formats/kinds.h"
#include "fuzz.h"
#include "visual/sheet.h"

enum {
  WIDTH_AT = 8, // in the header
  HEIGHT_AT = 10,
};

static void read_sprite(const char *data, size_t size) {
  Error error;
  Image picture;
  AsepriteSheet *frames = ase_read_sheet(data, size, &picture, &error);
  if (frames) {
    Sheet *sheet = sheet_create();
    REQUIRE(sheet_cut_export(sheet, frames, picture.width, picture.height, &error));
    for (int i = 0; i < frames->tag_count; i++) {
      REQUIRE(frames->tags[i].from <= frames->tags[i].to &&
              frames->tags[i].to < frames->frame_count);
    }
    sheet_destroy(sheet);
    image_free(&picture);
  }
  aseprite_free(frames);
}

FUZZ(data, size) {
  // A large canvas finds nothing new, and takes seconds.
  if (size <= HEIGHT_AT + 1 || (data[WIDTH_AT + 1] == 0 && data[HEIGHT_AT + 1] == 0)) {
    read_sprite(data, size);
  }
  Image image = image_new(3, 2);
  exif_orient((const uint8_t *)data, size, &image);
  REQUIRE(image.width * image.height == 6);
  image_free(&image);
  kinds_unread(data, size);
  return 0;
}
