// The tile numbers of a layer, in each of their spellings. The layer's size says how many there
// must be, and nothing is unpacked beyond that, which is the whole defence against bombs.
#include "formats/tiled_reader.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char *const COMPRESSION_NAMES[] = {"none", "zlib", "gzip", "zstd", NULL};

// The unpacking functions return the bytes made, or one of these.
static const size_t TOO_MUCH = SIZE_MAX;
static const size_t DAMAGED = SIZE_MAX - 1;

static bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static const char *skip_blanks(const char *text) {
  while (is_blank(*text)) {
    text++;
  }
  return text;
}

// Each of the readers returns how many numbers it found, though it stores no more than count.

static size_t read_csv(TiledReader *reader, Node text, uint32_t *gids, size_t count) {
  size_t found = 0;
  const char *at = text.value->string;
  for (at = skip_blanks(at); *at; found++) {
    const char *start = at;
    uint64_t gid = 0;
    while (*at >= '0' && *at <= '9' && gid <= UINT32_MAX) {
      gid = gid * 10 + (uint64_t)(*at++ - '0');
    }
    if (at == start || gid > UINT32_MAX) {
      tiled_fail(reader, text, "entry %zu of the CSV data is not a tile's gid; save the map again",
                 found + 1);
      break;
    }
    if (found < count) {
      gids[found] = (uint32_t)gid;
    }
    at = skip_blanks(at);
    if (*at == ',') {
      at = skip_blanks(at + 1);
    }
  }
  return found;
}

// A JSON array of numbers, or XML's <tile gid="..."/> elements.
static size_t read_entries(TiledReader *reader, NodeList list, uint32_t *gids, size_t count) {
  size_t found = 0;
  TILED_EACH(reader, entry, list) {
    Node field = entry.file->is_xml ? tiled_member(entry, "gid") : entry;
    double gid = tiled_number(reader, field, UINT32_MAX, 0);
    if (gid != floor(gid)) {
      tiled_fail(reader, field, "a tile's gid must be a whole number; save the map again");
    }
    if (found < count) {
      gids[found] = (uint32_t)(int64_t)gid;
    }
    found++;
  }
  return found;
}

static int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') {
    return c - 'A';
  }
  if (c >= 'a' && c <= 'z') {
    return c - 'a' + 26;
  }
  if (c >= '0' && c <= '9') {
    return c - '0' + 52;
  }
  if (c == '+' || c == '/') {
    return c == '+' ? 62 : 63;
  }
  return -1;
}

static size_t decode_base64(const char *text, uint8_t *bytes) {
  size_t size = 0;
  uint32_t bits = 0;
  int bit_count = 0;
  for (; *text; text++) {
    int digit = base64_digit(*text);
    if (digit >= 0) {
      bits = bits << 6 | (uint32_t)digit;
      bit_count += 6;
    } else if (*text != '=' && !is_blank(*text)) {
      return DAMAGED;
    }
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes[size++] = (uint8_t)(bits >> bit_count);
    }
  }
  return size;
}

static size_t unpack_deflate(const uint8_t *packed, size_t size, void *room, size_t room_size) {
  const int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream = {.next_in = (Bytef *)packed,
                     .avail_in = (uInt)size,
                     .next_out = room,
                     .avail_out = (uInt)room_size};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
    return DAMAGED;
  }
  int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status == Z_STREAM_END) {
    return room_size - stream.avail_out;
  }
  return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MUCH : DAMAGED;
}

static size_t unpack(Compression compression, const uint8_t *packed, size_t size, void *room,
                     size_t room_size) {
  if (compression == COMPRESSION_NONE) {
    memcpy(room, packed, size < room_size ? size : room_size);
    return size;
  }
  if (compression != COMPRESSION_ZSTD) {
    return unpack_deflate(packed, size, room, room_size);
  }
  size_t made = ZSTD_decompress(room, room_size, packed, size);
  if (!ZSTD_isError(made)) {
    return made;
  }
  return ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall ? TOO_MUCH : DAMAGED;
}

static size_t read_base64(TiledReader *reader, Compression compression, Node text, uint32_t *gids,
                          size_t count) {
  uint8_t *packed = memory_new(text.value->size, 1);
  size_t size = decode_base64(text.value->string, packed);
  if (size != DAMAGED) {
    size = unpack(compression, packed, size, gids, count * sizeof *gids);
  }
  memory_free(packed);
  if (size == TOO_MUCH) {
    tiled_fail(reader, text,
               "the %s data unpacks to more than the layer's %zu tiles; save the map again",
               COMPRESSION_NAMES[compression], count);
  } else if (size == DAMAGED || size % sizeof *gids != 0) {
    tiled_fail(reader, text, "the %s tile data is damaged or cut short; save the map again",
               compression == COMPRESSION_NONE ? "base64" : COMPRESSION_NAMES[compression]);
  }
  for (size_t i = 0; i < count && !reader->failed; i++) {
    const uint8_t *bytes = (const uint8_t *)&gids[i];
    gids[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  }
  return size / sizeof *gids;
}

DataFormat tiled_read_format(TiledReader *reader, Node node) {
  static const char *const encodings[] = {"csv", "base64", NULL};
  bool is_base64 = tiled_choice(reader, node, "encoding", encodings) == 1;
  return (DataFormat){is_base64, tiled_choice(reader, node, "compression", COMPRESSION_NAMES)};
}

void tiled_read_data(TiledReader *reader, DataFormat format, Node holder, uint32_t *gids,
                     size_t count) {
  Node text = tiled_member(holder, holder.file->is_xml ? "" : "data");
  size_t found = 0;
  if (!text.value || text.value->type != JSON_STRING) {
    found = read_entries(reader, tiled_list(holder, "data", "tile"), gids, count);
  } else if (format.is_base64 || !holder.file->is_xml) {
    found = read_base64(reader, format.compression, text, gids, count);
  } else {
    found = read_csv(reader, text, gids, count);
  }
  if (found != count) {
    tiled_fail(reader, holder,
               "the data has %zu tiles, but its width and height call for %zu; save the map again",
               found, count);
  }
}
