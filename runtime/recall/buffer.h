// One object's samples: a stack whose oldest end can be forgotten.
//
// The newest samples are open, which is to say stored plainly. When there is a window of them the
// older ones are packed into a block, and taking samples off the stack opens blocks again.
#pragma once

#include "recall/codec.h"
#include "recall/pages.h"

// The open samples of this many buffers are interleaved, so that a tick writes memory in order.
enum {
  BUFFER_STRIDE = 16
};

// Samples are numbered from 0 as they are pushed. Start with all zeros but `open`.
typedef struct SampleBuffer {
  Sample *open; // room for CODEC_WINDOW samples, BUFFER_STRIDE apart
  int32_t open_count;
  int32_t count;     // one more than the newest sample's number
  int32_t clock;     // the sum of every sample's moving ticks
  int32_t kept_from; // samples before this one are forgotten
  PageRun blocks;
} SampleBuffer;

// Walks a buffer from its newest sample back, without changing it.
typedef struct SampleReader {
  const PagePool *pool;
  PageRun blocks;
  Sample window[CODEC_WINDOW];
  int32_t unread;
} SampleReader;

// Packs the older open samples of a full buffer. Returns whether that took a page from the pool.
bool buffer_close_block(SampleBuffer *buffer, PagePool *pool);

// The open sample that is `age` before the newest. Ages 0 and 1 are open unless forgotten.
static inline Sample *buffer_recent(const SampleBuffer *buffer, int32_t age) {
  return &buffer->open[(ptrdiff_t)(buffer->open_count - 1 - age) * BUFFER_STRIDE];
}

// Returns whether it took a page, which is the time to call buffer_forget.
static inline bool buffer_push(SampleBuffer *buffer, PagePool *pool, const Sample *sample) {
  bool grew = buffer->open_count == CODEC_WINDOW && buffer_close_block(buffer, pool);
  buffer->open_count++;
  buffer->count++;
  buffer->clock += (int32_t)sample->moving_ticks;
  *buffer_recent(buffer, 0) = *sample;
  return grew;
}

// Removes the newest sample. There is one that has not been forgotten.
Sample buffer_pop(SampleBuffer *buffer, PagePool *pool);

// Gives up whole pages of samples that have a lower number than `count` or an earlier clock.
void buffer_forget(SampleBuffer *buffer, PagePool *pool, int32_t count, int32_t clock);

// Gives up every packed sample.
void buffer_forget_blocks(SampleBuffer *buffer, PagePool *pool);

void buffer_start_reading(const SampleBuffer *buffer, const PagePool *pool, SampleReader *reader);

// The next older sample, valid until the next call. The caller stops at `kept_from`.
const Sample *buffer_read(SampleReader *reader);
