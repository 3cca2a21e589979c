#include "formats/deflate.h"

#include <zlib.h>

enum {
  MEMORY_LEVEL = 8, // zlib's default
  FLUSH_BYTES = 16, // deflateBound leaves out the marker that ends a part
};

static void *allocate(void *unused, unsigned count, unsigned size) {
  (void)unused;
  return memory_new(count, size);
}

static void release(void *unused, void *block) {
  (void)unused;
  memory_free(block);
}

void deflate_part(const char *bytes, size_t size, bool is_last, Bytes *packed) {
  z_stream stream = {.zalloc = allocate, .zfree = release};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
               Z_DEFAULT_STRATEGY);
  size_t room = deflateBound(&stream, size) + FLUSH_BYTES;
  packed->data = memory_new(room + 1, 1);
  stream.next_in = (Bytef *)bytes;
  stream.avail_in = (uInt)size;
  stream.next_out = (Bytef *)packed->data;
  stream.avail_out = (uInt)room;
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  packed->size = room - stream.avail_out;
  deflateEnd(&stream);
}

uint32_t deflate_checksum(uint32_t so_far, const char *bytes, size_t size) {
  return (uint32_t)crc32_z(so_far, (const Bytef *)bytes, size);
}
