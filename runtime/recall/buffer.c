// In the pages, each block is followed by its size in 16 bits, so that they can be read backwards.
#include "recall/buffer.h"

#include <string.h>

typedef uint16_t BlockSize;

bool buffer_close_block(SampleBuffer *buffer, PagePool *pool) {
  uint8_t bytes[CODEC_ROOM];
  BlockSize size = (BlockSize)codec_pack(buffer->open, BUFFER_STRIDE, bytes);
  memcpy(bytes + size, &size, sizeof size);
  for (size_t i = 0; i < CODEC_CONTEXT; i++) {
    buffer->open[i * BUFFER_STRIDE] = buffer->open[(CODEC_BLOCK + i) * BUFFER_STRIDE];
  }
  buffer->open_count = CODEC_CONTEXT;
  PageLabel label = {buffer->count - CODEC_CONTEXT, buffer->clock};
  return pages_append(pool, &buffer->blocks, bytes, size + sizeof size, label);
}

void buffer_push(SampleBuffer *buffer, PagePool *pool, const Sample *sample) {
  if (buffer_is_full(buffer)) {
    buffer_close_block(buffer, pool);
  }
  *buffer_extend(buffer, (int32_t)sample->moving_ticks) = *sample;
}

// Moves the first samples of the window to its end, and unpacks the block before them.
static void open_block(const PagePool *pool, PageRun *blocks, Sample *window, size_t stride) {
  for (size_t i = 0; i < CODEC_CONTEXT; i++) {
    window[(CODEC_BLOCK + i) * stride] = window[i * stride];
  }
  BlockSize size;
  uint8_t bytes[CODEC_ROOM] = {0};
  pages_read_back(pool, blocks, (uint8_t *)&size, sizeof size);
  pages_read_back(pool, blocks, bytes, size);
  codec_unpack(bytes, window, stride);
}

Sample buffer_pop(SampleBuffer *buffer, PagePool *pool) {
  if (buffer->open_count == CODEC_CONTEXT && buffer->count - CODEC_CONTEXT > buffer->kept_from) {
    PageRun rest = buffer->blocks;
    open_block(pool, &rest, buffer->open, BUFFER_STRIDE);
    pages_truncate(pool, &buffer->blocks, rest);
    buffer->open_count = CODEC_WINDOW;
  }
  Sample sample = *buffer_recent(buffer, 0);
  buffer->open_count--;
  buffer->count--;
  buffer->clock -= (int32_t)sample.moving_ticks;
  return sample;
}

void buffer_forget(SampleBuffer *buffer, PagePool *pool, int32_t count, int32_t clock) {
  while (buffer->blocks.oldest != buffer->blocks.newest) {
    PageLabel label = pages_oldest_label(pool, &buffer->blocks);
    if (label.count > count && label.clock >= clock) {
      return;
    }
    buffer->kept_from = label.count;
    pages_drop_oldest(pool, &buffer->blocks);
  }
}

void buffer_forget_blocks(SampleBuffer *buffer, PagePool *pool) {
  pages_truncate(pool, &buffer->blocks, (PageRun){0});
  buffer->kept_from = buffer->count - buffer->open_count;
}

void buffer_start_reading(const SampleBuffer *buffer, const PagePool *pool, SampleReader *reader) {
  reader->pool = pool;
  reader->blocks = buffer->blocks;
  reader->unread = buffer->open_count;
  for (ptrdiff_t i = 0; i < buffer->open_count; i++) {
    reader->window[i] = buffer->open[i * BUFFER_STRIDE];
  }
}

const Sample *buffer_read(SampleReader *reader) {
  if (reader->unread == 0) {
    open_block(reader->pool, &reader->blocks, reader->window, 1);
    reader->unread = CODEC_BLOCK;
  }
  return &reader->window[--reader->unread];
}
