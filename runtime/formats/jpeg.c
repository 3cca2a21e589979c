#include "formats/jpeg.h"

#include <string.h>

#include "formats/exif.h"

// Markers.
enum {
  PROGRESSIVE_FRAME = 0xc2,
  HUFFMAN_TABLES = 0xc4,
  FIRST_RESTART = 0xd0,
  LAST_RESTART = 0xd7,
  END_OF_IMAGE = 0xd9,
  START_OF_SCAN = 0xda,
  APP1 = 0xe1,
};

enum {
  CODE_LENGTHS = 16,
  MOST_SYMBOLS = 256,
  AC = 0x10, // added to the number of a table that is for AC coefficients, and not DC
};

typedef struct Segment {
  uint8_t marker;
  const uint8_t *data;
  size_t size;
} Segment;

typedef struct Tables {
  bool is_given[UINT8_MAX + 1];
  bool is_progressive;
} Tables;

bool jpeg_is(const void *bytes) {
  return memcmp(bytes, "\xff\xd8\xff", 3) == 0;
}

// Anything else is padding, or a part of a scan's data.
static bool begins_segment(const uint8_t *bytes) {
  bool is_restart = bytes[1] >= FIRST_RESTART && bytes[1] <= LAST_RESTART;
  return bytes[0] == 0xff && bytes[1] != 0xff && bytes[1] != 0 && !is_restart;
}

// Reads the next segment from `at` on, and moves past it. False if the file stops before its end.
static bool next_segment(const uint8_t *bytes, size_t size, size_t *at, Segment *segment) {
  while (*at + 2 <= size && !begins_segment(bytes + *at)) {
    ++*at;
  }
  if (*at + 2 > size) {
    return false;
  }
  *segment = (Segment){.marker = bytes[*at + 1]};
  *at += 2;
  if (segment->marker == END_OF_IMAGE) {
    return true;
  }
  size_t length = *at + 2 <= size ? (size_t)bytes[*at] << 8 | bytes[*at + 1] : 0;
  if (length < 2 || length > size - *at) {
    return false;
  }
  segment->data = bytes + *at + 2;
  segment->size = length - 2;
  *at += length;
  return true;
}

// Each has its number, a count of the symbols of each length, and then the symbols.
static bool read_tables(Segment segment, Tables *tables) {
  size_t at = 0;
  while (at + CODE_LENGTHS < segment.size) {
    size_t symbols = 0;
    for (size_t length = 1; length <= CODE_LENGTHS; length++) {
      symbols += segment.data[at + length];
    }
    if (symbols > MOST_SYMBOLS) {
      return false;
    }
    tables->is_given[segment.data[at]] = true;
    at += 1 + CODE_LENGTHS + symbols;
  }
  return at == segment.size;
}

// A scan has a count, an id and two tables' numbers for each channel, and what it holds of them.
static bool has_tables(Segment scan, const Tables *tables) {
  size_t channels = scan.size > 0 ? scan.data[0] : 0;
  if (scan.size != 2 * channels + 4) {
    return false;
  }
  bool is_of_dc = scan.data[scan.size - 3] == 0;
  bool is_refinement = scan.data[scan.size - 1] >> 4 != 0;
  bool needs_dc = !tables->is_progressive || (is_of_dc && !is_refinement);
  bool needs_ac = !tables->is_progressive || !is_of_dc;
  for (size_t channel = 0; channel < channels; channel++) {
    uint8_t numbers = scan.data[2 * channel + 2];
    if ((needs_dc && !tables->is_given[numbers >> 4]) ||
        (needs_ac && !tables->is_given[AC + (numbers & 15)])) {
      return false;
    }
  }
  return true;
}

JpegState jpeg_check(const uint8_t *bytes, size_t size) {
  Tables tables = {0};
  bool has_scan = false;
  Segment segment;
  for (size_t at = 2; next_segment(bytes, size, &at, &segment);) {
    if (segment.marker == END_OF_IMAGE) {
      return has_scan ? JPEG_SOUND : JPEG_CUT_SHORT;
    }
    if ((segment.marker == HUFFMAN_TABLES && !read_tables(segment, &tables)) ||
        (segment.marker == START_OF_SCAN && !has_tables(segment, &tables))) {
      return JPEG_BAD_TABLE;
    }
    tables.is_progressive |= segment.marker == PROGRESSIVE_FRAME;
    has_scan |= segment.marker == START_OF_SCAN;
  }
  return JPEG_CUT_SHORT;
}

// XMP is in an APP1 segment too, and may come first.
void jpeg_orient(const uint8_t *bytes, size_t size, Image *image) {
  Segment segment;
  size_t at = 2;
  while (next_segment(bytes, size, &at, &segment) && segment.marker != START_OF_SCAN) {
    if (segment.marker == APP1 && segment.size >= 4 && memcmp(segment.data, "Exif", 4) == 0) {
      exif_orient(segment.data, segment.size, image);
      return;
    }
  }
}
