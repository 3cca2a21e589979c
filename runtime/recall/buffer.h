// One object's samples: a stack whose oldest end can be forgotten.
//
// The newest samples are open, which is to say stored plainly. When there is a window of them the
// older ones are packed into a block, and taking samples off the stack opens blocks again.
#pragma once

#include "recall/codec.h"
#include "recall/pages.h"

// The open samples of this many buffers are interleaved, so that a tick writes memory in order.
enum {
  BUFFER_STRIDE = 64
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

// Packs the older open samples of a full buffer. Returns whether that took a page from the pool,
// which is the time to call buffer_forget.
bool buffer_close_block(SampleBuffer *buffer, PagePool *pool);

// The open sample that is `age` before the newest. Ages 0 and 1 are open unless forgotten.
static inline Sample *buffer_recent(const SampleBuffer *buffer, int32_t age) {
  return &buffer->open[(ptrdiff_t)(buffer->open_count - 1 - age) * BUFFER_STRIDE];
}

static inline bool buffer_is_full(const SampleBuffer *buffer) {
  return buffer->open_count == CODEC_WINDOW;
}

// Adds a sample to a buffer that is not full, for the caller to fill in where it lies.
static inline Sample *buffer_extend(SampleBuffer *buffer, int32_t moving_ticks) {
  buffer->open_count++;
  buffer->count++;
  buffer->clock += moving_ticks;
  return buffer_recent(buffer, 0);
}

void buffer_push(SampleBuffer *buffer, PagePool *pool, const Sample *sample);

// Removes the newest sample. There is one that has not been forgotten.
Sample buffer_pop(SampleBuffer *buffer, PagePool *pool);

// Gives up whole pages of samples that have a lower number than `count` or an earlier clock.
void buffer_forget(SampleBuffer *buffer, PagePool *pool, int32_t count, int32_t clock);

// Gives up every packed sample.
void buffer_forget_blocks(SampleBuffer *buffer, PagePool *pool);

void buffer_start_reading(const SampleBuffer *buffer, const PagePool *pool, SampleReader *reader);

// The next older sample, valid until the next call. The caller stops at `kept_from`.
const Sample *buffer_read(SampleReader *reader);
