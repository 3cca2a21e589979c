#include "formats/image.h"
#include "unit.h"

#include <stb/stb_image_write.h>
#include <string.h>
#include <zlib.h>

#include "base/random.h"

static Error error;

static Image noise(int width, int height) {
  Image image = image_new(width, height);
  Random random = {7};
  for (int i = 0; i < width * height * 4; i++) {
    image.pixels[i] = random_below(&random, 256);
  }
  return image;
}

static Bytes noise_png(int width, int height) {
  Image image = noise(width, height);
  Bytes png;
  image_encode_png(&image, &png);
  image_free(&image);
  return png;
}

static void append(void *context, void *data, int size) {
  Bytes *bytes = context;
  bytes->data = memory_resize(bytes->data, bytes->size + size, 1);
  memcpy(bytes->data + bytes->size, data, size);
  bytes->size += size;
}

static void put_number(char *at, uint32_t value) {
  for (int i = 0; i < 4; i++) {
    at[i] = (char)(value >> (24 - 8 * i));
  }
}

// Rewrites the size in the header, and its checksum.
static void claim_size(Bytes *png, uint32_t width, uint32_t height) {
  put_number(png->data + 16, width);
  put_number(png->data + 20, height);
  put_number(png->data + 29, crc32(0, (const Bytef *)png->data + 12, 17));
}

static void assert_refused(Bytes bytes, const char *reason) {
  Image image;
  assert_false(image_decode(bytes.data, bytes.size, &image, &error));
  assert_null(image.pixels);
  if (!strstr(error.message, reason)) {
    fail_msg("\"%s\" does not say \"%s\"", error.message, reason);
  }
}

TEST(a_written_png_reads_back_the_same) {
  Image original = noise(13, 7);
  Bytes png = noise_png(13, 7);
  Image image;
  assert_true(image_decode(png.data, png.size, &image, &error));
  assert_int_equal(image.width, 13);
  assert_int_equal(image.height, 7);
  assert_memory_equal(image.pixels, original.pixels, (size_t)13 * 7 * 4);
  image_free(&image);
  image_free(&original);
  memory_free(png.data);
}

TEST(a_png_cut_anywhere_is_refused) {
  Bytes png = noise_png(6, 6);
  for (size_t size = 0; size < png.size; size++) {
    assert_refused((Bytes){png.data, size}, "cut short");
  }
  memory_free(png.data);
}

TEST(a_jpeg_loads_whole_and_is_refused_cut_anywhere) {
  uint8_t orange[16 * 16][3];
  for (int i = 0; i < 16 * 16; i++) {
    memcpy(orange[i], (uint8_t[]){200, 100, 20}, 3);
  }
  Bytes jpeg = {0};
  stbi_write_jpg_to_func(append, &jpeg, 16, 16, 3, orange, 95);
  Image image;
  assert_true(image_decode(jpeg.data, jpeg.size, &image, &error));
  assert_near(image.pixels[0], 200, 3);
  assert_near(image.pixels[1], 100, 3);
  assert_int_equal(image.pixels[3], 255);
  image_free(&image);
  for (size_t size = 0; size < jpeg.size; size++) {
    assert_refused((Bytes){jpeg.data, size}, "cut short");
  }
  memory_free(jpeg.data);
}

TEST(a_jpeg_that_lacks_a_huffman_table_or_overfills_one_is_refused) {
  Image picture = noise(16, 16);
  Bytes jpeg = {0};
  stbi_write_jpg_to_func(append, &jpeg, 16, 16, 4, picture.pixels, 95);
  uint8_t *table = (uint8_t *)memmem(jpeg.data, jpeg.size, "\xff\xc4", 2) + 4;
  table[0] = 3; // its number, which no scan uses
  assert_refused(jpeg, "Huffman table");
  table[0] = 0;
  table[16] = 255; // how many symbols have the longest code
  assert_refused(jpeg, "Huffman table");
  image_free(&picture);
  memory_free(jpeg.data);
}

TEST(damage_and_other_formats_are_named) {
  Bytes png = noise_png(6, 6);
  png.data[60] ^= 1;
  assert_refused(png, "damaged");
  assert_refused((Bytes){"GIF89a and so on", 16}, "not a PNG or JPEG");
  memory_free(png.data);
}

TEST(sizes_past_the_limits_are_refused_before_decoding) {
  Bytes png = noise_png(64, 64);
  claim_size(&png, 16385, 1);
  assert_refused(png, "16385 x 1, past the limit");
  claim_size(&png, 10000, 10000);
  assert_refused(png, "past the limit");
  claim_size(&png, 1, 1);
  assert_refused(png, "far more data");
  memory_free(png.data);
}

TEST(a_colour_key_clears_that_colour_alone) {
  uint8_t pixels[] = {255, 0, 255, 255, 255, 0, 254, 255};
  image_clear_color(&(Image){pixels, 2, 1}, 0xff00ff);
  assert_int_equal(pixels[3], 0);
  assert_int_equal(pixels[7], 255);
}

// A picture of 32 x 16 that is black but for its top left corner.
static Bytes jpeg_with_orientation(uint8_t orientation) {
  static uint8_t pixels[16][32];
  for (int y = 0; y < 8; y++) {
    memset(pixels[y], 255, 8);
  }
  Bytes plain = {0};
  stbi_write_jpg_to_func(append, &plain, 32, 16, 1, pixels, 95);
  char big[] = "\xff\xd8\xff\xe1\0\4xm\xff\xe1\0\34Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?";
  char little[] =
      "\xff\xd8\xff\xe1\0\4xm\xff\xe1\0\34Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0";
  big[sizeof big - 2] = little[sizeof little - 3] = (char)orientation;
  Bytes jpeg = {0};
  append(&jpeg, orientation % 2 ? big : little, sizeof big - 1);
  append(&jpeg, plain.data + 2, (int)plain.size - 2);
  memory_free(plain.data);
  return jpeg;
}

TEST(a_jpeg_is_turned_as_its_exif_data_says) {
  // Where the stored top left belongs, for the orientations 1 to 8.
  static const bool is_right[] = {0, 1, 1, 0, 0, 1, 1, 0};
  static const bool is_low[] = {0, 0, 1, 1, 0, 0, 1, 1};
  for (uint8_t orientation = 1; orientation <= 8; orientation++) {
    Bytes jpeg = jpeg_with_orientation(orientation);
    Image image;
    assert_true(image_decode(jpeg.data, jpeg.size, &image, &error));
    assert_int_equal(image.width, orientation <= 4 ? 32 : 16);
    size_t x = is_right[orientation - 1] ? image.width - 1 : 0;
    size_t y = is_low[orientation - 1] ? image.height - 1 : 0;
    assert_near(image.pixels[4 * (y * image.width + x)], 255, 8);
    image_free(&image);
    memory_free(jpeg.data);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_written_png_reads_back_the_same),
      cmocka_unit_test(a_png_cut_anywhere_is_refused),
      cmocka_unit_test(a_jpeg_loads_whole_and_is_refused_cut_anywhere),
      cmocka_unit_test(a_jpeg_that_lacks_a_huffman_table_or_overfills_one_is_refused),
      cmocka_unit_test(damage_and_other_formats_are_named),
      cmocka_unit_test(sizes_past_the_limits_are_refused_before_decoding),
      cmocka_unit_test(a_colour_key_clears_that_colour_alone),
      cmocka_unit_test(a_jpeg_is_turned_as_its_exif_data_says),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
