// stb_image does the decoding. It forgives a file that stops early and inflates whatever it is
// given, so the file's structure is checked here first.
#include "formats/image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>
#include <zlib.h>

#include "formats/ase.h"
#include "formats/jpeg.h"
#include "formats/kinds.h"

enum {
  PNG_SIGNATURE_SIZE = 8,
  PNG_CHUNK_OVERHEAD = 12, // length, type and checksum
  PNG_HEADER_SIZE = 13,
};

static uint32_t big_endian(const uint8_t *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool check_size(uint32_t width, uint32_t height, Error *error) {
  if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE || width * height > IMAGE_MAX_PIXELS) {
    return error_set(error,
                     "the image is %u x %u, past the limit of %d pixels a side and %d in all; "
                     "scale it down or split it",
                     width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
  }
  return true;
}

static bool cut_short(Error *error) {
  return error_set(error, "the image is cut short; save it again");
}

// Inflates more of the stream, keeping only the count, and stops once that passes the limit.
static void inflate_and_discard(z_stream *stream, const uint8_t *data, uint32_t size,
                                uint64_t limit) {
  uint8_t scratch[16384];
  stream->next_in = (Bytef *)data;
  stream->avail_in = size;
  do {
    stream->next_out = scratch;
    stream->avail_out = sizeof scratch;
  } while (inflate(stream, Z_NO_FLUSH) == Z_OK && stream->total_out <= limit);
}

static bool check_png_chunks(const uint8_t *bytes, size_t size, z_stream *stream, Error *error) {
  uint64_t limit = 0;
  for (size_t at = PNG_SIGNATURE_SIZE; size - at >= PNG_CHUNK_OVERHEAD;) {
    uint32_t length = big_endian(bytes + at);
    const uint8_t *type = bytes + at + 4;
    const uint8_t *data = type + 4;
    if (length > size - at - PNG_CHUNK_OVERHEAD) {
      break;
    }
    bool is_critical = type[0] <= 'Z';
    if (is_critical && crc32(0, type, length + 4) != big_endian(data + length)) {
      return error_set(error, "the image is damaged at byte %zu; save it again", at);
    }
    if (memcmp(type, "IHDR", 4) == 0 && length == PNG_HEADER_SIZE) {
      if (!check_size(big_endian(data), big_endian(data + 4), error)) {
        return false;
      }
      // Eight bytes a pixel is the deepest format; the margins cover filters and interlacing.
      limit = (uint64_t)(big_endian(data) + 8) * (big_endian(data + 4) + 8) * 8;
    } else if (memcmp(type, "IDAT", 4) == 0) {
      inflate_and_discard(stream, data, length, limit);
      if (stream->total_out > limit) {
        return error_set(error, "the image holds far more data than its size needs; save it again");
      }
      if (stream->msg) {
        return error_set(error, "the image is damaged (%s); save it again", stream->msg);
      }
    } else if (memcmp(type, "IEND", 4) == 0) {
      return true;
    }
    at += PNG_CHUNK_OVERHEAD + (size_t)length;
  }
  return cut_short(error);
}

static bool check_png(const uint8_t *bytes, size_t size, Error *error) {
  z_stream stream = {0};
  inflateInit(&stream);
  bool is_sound = check_png_chunks(bytes, size, &stream, error);
  inflateEnd(&stream);
  return is_sound;
}

static bool check_jpeg(const uint8_t *bytes, size_t size, Error *error) {
  JpegState state = jpeg_check(bytes, size);
  if (state == JPEG_CUT_SHORT) {
    return cut_short(error);
  }
  if (state == JPEG_BAD_TABLE) {
    return error_set(error, "the image lacks a sound Huffman table; save it again");
  }
  int width = 0;
  int height = 0;
  stbi_info_from_memory(bytes, (int)size, &width, &height, NULL);
  return check_size(width, height, error);
}

static bool check_file(const uint8_t *bytes, size_t size, Error *error) {
  if (size < PNG_SIGNATURE_SIZE) {
    return cut_short(error);
  }
  if (size > INT32_MAX) {
    return error_set(error, "the image file is larger than 2 GB");
  }
  if (memcmp(bytes, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE) == 0) {
    return check_png(bytes, size, error);
  }
  if (jpeg_is(bytes)) {
    return check_jpeg(bytes, size, error);
  }
  const char *kind = kinds_unread(bytes, size);
  if (kind) {
    return error_set(error, "this is %s, not a PNG or JPEG image; export it as one of those", kind);
  }
  return error_set(error, "this is not a PNG or JPEG image; export it as one of those");
}

bool image_decode(const void *bytes, size_t size, Image *image, Error *error) {
  *image = (Image){0};
  if (ase_is_file(bytes, size) && !jpeg_is(bytes)) {
    return ase_read_first_frame(bytes, size, image, error);
  }
  if (!check_file(bytes, size, error)) {
    return false;
  }
  image->pixels = stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, NULL, 4);
  if (!image->pixels) {
    const char *reason = stbi_failure_reason();
    return error_set(error, "the image cannot be read (%s); save it again",
                     reason ? reason : "damaged");
  }
  if (jpeg_is(bytes)) {
    jpeg_orient(bytes, size, image);
  }
  return true;
}

Image image_new(int width, int height) {
  return (Image){memory_new((size_t)width * height, 4), width, height};
}

void image_free(Image *image) {
  memory_free(image->pixels); // stb_image allocates with malloc too
  *image = (Image){0};
}

void image_clear_color(Image *image, uint32_t rgb) {
  size_t count = (size_t)image->width * image->height;
  for (size_t i = 0; i < count; i++) {
    if (big_endian(image->pixels + 4 * i) >> 8 == rgb) {
      image->pixels[4 * i + 3] = 0;
    }
  }
}

// stb_image_write hands over the whole file in one call.
static void keep_png(void *context, void *data, int size) {
  *(Bytes *)context = (Bytes){memory_copy(data, size), size};
}

void image_encode_png(const Image *image, Bytes *png) {
  *png = (Bytes){0};
  stbi_write_png_to_func(keep_png, png, image->width, image->height, 4, image->pixels, 0);
}
