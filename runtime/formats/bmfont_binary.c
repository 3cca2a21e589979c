// Version 3 of the binary form: blocks, each a type byte and a 32-bit size. Numbers are
// little-endian.
#include <string.h>

#include "formats/bmfont_reader.h"

enum {
  BLOCK_INFO = 1,
  BLOCK_COMMON,
  BLOCK_PAGES,
  BLOCK_CHARS,
  BLOCK_KERNINGS,
};

enum {
  VERSION = 3,
  HEADER_SIZE = 4,
  BLOCK_HEADER_SIZE = 5,
  LEAST_FIELDS_SIZE = 4,
  CHAR_SIZE = 20,
  KERNING_SIZE = 10,
  UNICODE_FLAGS = 0x42, // writers differ on which end of the byte bit 1 is counted from
  FIRST_DOUBLE_BYTE_SET = 128,
  LAST_DOUBLE_BYTE_SET = 136,
};

static uint16_t unsigned16(const uint8_t *bytes) {
  return bytes[0] | bytes[1] << 8;
}

static int32_t signed16(const uint8_t *bytes) {
  return (int16_t)unsigned16(bytes);
}

static uint32_t unsigned32(const uint8_t *bytes) {
  return unsigned16(bytes) | (uint32_t)unsigned16(bytes + 2) << 16;
}

static bool read_pages(BmfontReader *reader, const char *names, size_t size) {
  for (size_t at = 0; at < size;) {
    size_t length = strnlen(names + at, size - at);
    if (length > 0 && !bmfont_add_page(reader, reader->font->page_count, names + at, length)) {
      return false;
    }
    at += length + 1;
  }
  return true;
}

static BmfontGlyph read_glyph(const uint8_t *bytes) {
  return (BmfontGlyph){.code = (int32_t)unsigned32(bytes),
                       .x = unsigned16(bytes + 4),
                       .y = unsigned16(bytes + 6),
                       .width = unsigned16(bytes + 8),
                       .height = unsigned16(bytes + 10),
                       .left = signed16(bytes + 12),
                       .top = signed16(bytes + 14),
                       .advance = signed16(bytes + 16),
                       .page = bytes[18],
                       .channels = bytes[19]};
}

static BmfontKerning read_kerning(const uint8_t *bytes) {
  return (BmfontKerning){(int32_t)unsigned32(bytes), (int32_t)unsigned32(bytes + 4),
                         signed16(bytes + 8)};
}

static bool read_block(BmfontReader *reader, int type, const uint8_t *bytes, size_t size) {
  if (type == BLOCK_INFO && size >= LEAST_FIELDS_SIZE) {
    reader->font->size = signed16(bytes);
    reader->is_double_byte = !(bytes[2] & UNICODE_FLAGS) && bytes[3] >= FIRST_DOUBLE_BYTE_SET &&
                             bytes[3] <= LAST_DOUBLE_BYTE_SET;
  } else if (type == BLOCK_COMMON && size >= LEAST_FIELDS_SIZE) {
    reader->font->line_height = unsigned16(bytes);
    reader->font->base = unsigned16(bytes + 2);
  } else if (type == BLOCK_PAGES) {
    return read_pages(reader, (const char *)bytes, size);
  } else if (type == BLOCK_CHARS) {
    for (size_t at = 0; at + CHAR_SIZE <= size; at += CHAR_SIZE) {
      LIST_PUSH(reader->glyphs, read_glyph(bytes + at));
    }
  } else if (type == BLOCK_KERNINGS) {
    for (size_t at = 0; at + KERNING_SIZE <= size; at += KERNING_SIZE) {
      LIST_PUSH(reader->kernings, read_kerning(bytes + at));
    }
  }
  return true;
}

bool bmfont_read_binary(BmfontReader *reader, const uint8_t *bytes, size_t size) {
  if (size >= HEADER_SIZE && bytes[3] != VERSION) {
    return error_set(reader->error,
                     "this is version %d of BMFont's binary form, and only %d is read; export the "
                     "font as text",
                     bytes[3], VERSION);
  }
  for (size_t at = HEADER_SIZE; at < size;) {
    size_t left = size - at;
    if (left < BLOCK_HEADER_SIZE || unsigned32(bytes + at + 1) > left - BLOCK_HEADER_SIZE) {
      return error_set(reader->error, "the font is cut short; export it again");
    }
    size_t block_size = unsigned32(bytes + at + 1);
    if (!read_block(reader, bytes[at], bytes + at + BLOCK_HEADER_SIZE, block_size)) {
      return false;
    }
    at += BLOCK_HEADER_SIZE + block_size;
  }
  return true;
}
