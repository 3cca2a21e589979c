#include "sound/stream.h"

#include <math.h>
#include <speex/speex_resampler.h>
#include <string.h>

#include "base/memory.h"

enum {
  QUALITY = 5, // of 10: the lowest whose stop band is below 16-bit noise
  // speexdsp multiplies the denominators of two ratios in 32 bits when the ratio changes.
  LARGEST_DENOMINATOR = 65535,
  INPUT_FRAMES = 256,
  RECENT_FRAMES = STREAM_BLOCK,
};

struct Stream {
  Sound *sound;
  Decoder *decoder;
  int32_t rate;
  int64_t next_frame; // to decode
  int64_t loop_start, loop_end;
  bool is_decoded; // to its end

  Stereo input[INPUT_FRAMES];
  int32_t input_at, input_count;
  int64_t silence_taken; // frames of input since the end

  // There is none while the sound is at the mixer's own rate, and is passed on untouched.
  SpeexResamplerState *resampler;
  Stereo recent[RECENT_FRAMES]; // the last that were passed on
  bool has_begun;
};

static int64_t frame_at(const SoundInfo *info, double seconds) {
  if (seconds >= info->seconds) {
    return info->frames;
  }
  return llround(fmin(fmax(0, seconds * info->rate), (double)info->frames));
}

static void seek(Stream *stream, int64_t frame) {
  stream->decoder->seek(stream->decoder, frame);
  stream->next_frame = frame;
}

static int32_t decode_before(Stream *stream, int64_t end) {
  int64_t left = end - stream->next_frame;
  if (left <= 0) {
    return 0;
  }
  int32_t count = left < INPUT_FRAMES ? (int32_t)left : INPUT_FRAMES;
  int32_t got = stream->decoder->read(stream->decoder, stream->input, count);
  stream->next_frame += got;
  return got;
}

// Looping comes before resampling, so that the filter runs smoothly over the join.
static int32_t decode(Stream *stream) {
  if (stream->loop_end <= stream->loop_start) {
    return decode_before(stream, stream->decoder->info.frames);
  }
  int32_t got = decode_before(stream, stream->loop_end);
  if (got == 0) {
    seek(stream, stream->loop_start);
    got = decode_before(stream, stream->loop_end);
  }
  return got;
}

// Makes sure that there is some input: silence, after the end.
static void refill(Stream *stream) {
  if (stream->input_at < stream->input_count) {
    return;
  }
  stream->input_at = 0;
  stream->input_count = stream->is_decoded ? 0 : decode(stream);
  if (stream->input_count == 0) {
    stream->is_decoded = true;
    stream->input_count = INPUT_FRAMES;
    memset(stream->input, 0, sizeof stream->input);
  }
}

Stream *stream_create(Sound *sound, int32_t rate, double from, double loop_start, double loop_end) {
  Stream *stream = memory_new(1, sizeof *stream);
  sound_retain(sound);
  stream->sound = sound;
  stream->decoder = sound_open(sound);
  stream->rate = rate;
  const SoundInfo *info = sound_info(sound);
  stream->loop_start = frame_at(info, loop_start);
  stream->loop_end = frame_at(info, loop_end);
  if (from > 0) {
    seek(stream, frame_at(info, from));
  }
  return stream;
}

void stream_destroy(Stream *stream) {
  if (stream->resampler) {
    speex_resampler_destroy(stream->resampler);
  }
  stream->decoder->close(stream->decoder);
  sound_release(stream->sound);
  memory_free(stream);
}

// The counts say how much there is room for, and then how much was done. Resampling is most of the
// mixer's work, so a mono sound has just its left side done.
static void resample(Stream *stream, const Stereo *input, uint32_t *taken, Stereo *output,
                     uint32_t *made) {
  if (!stream->decoder->info.is_mono) {
    speex_resampler_process_interleaved_float(stream->resampler, (const float *)input, taken,
                                              (float *)output, made);
    return;
  }
  speex_resampler_process_float(stream->resampler, 0, (const float *)input, taken, (float *)output,
                                made);
  for (uint32_t i = 0; i < *made; i++) {
    output[i].right = output[i].left;
  }
}

static void convert(Stream *stream, Stereo *frames, uint32_t count) {
  while (count > 0) {
    refill(stream);
    const Stereo *input = stream->input + stream->input_at;
    uint32_t taken = (uint32_t)(stream->input_count - stream->input_at);
    uint32_t made = count;
    if (stream->resampler) {
      resample(stream, input, &taken, frames, &made);
    } else {
      taken = made = taken < count ? taken : count;
      memcpy(frames, input, made * sizeof *frames);
    }
    stream->input_at += (int32_t)taken;
    stream->silence_taken += stream->is_decoded ? taken : 0;
    frames += made;
    count -= made;
  }
}

static void create_resampler(Stream *stream, uint32_t numerator, uint32_t denominator) {
  uint32_t channels = stream->decoder->info.is_mono ? 1 : 2;
  stream->resampler = speex_resampler_init(channels, numerator, denominator, QUALITY, NULL);
  speex_resampler_set_input_stride(stream->resampler, 2);
  speex_resampler_set_output_stride(stream->resampler, 2);
  speex_resampler_skip_zeros(stream->resampler);
}

// Gives a new resampler what has just been heard, so that it takes over without a click.
static void take_over(Stream *stream) {
  create_resampler(stream, 1, 1);
  Stereo heard[RECENT_FRAMES];
  uint32_t taken = RECENT_FRAMES;
  uint32_t made = RECENT_FRAMES;
  resample(stream, stream->recent, &taken, heard, &made);
  convert(stream, heard, RECENT_FRAMES - made);
}

static void tune(Stream *stream, double pitch) {
  uint32_t denominator = (uint32_t)stream->rate;
  while (denominator > LARGEST_DENOMINATOR) {
    denominator /= 2;
  }
  double ratio = stream->decoder->rate * pitch / stream->rate;
  uint32_t numerator = (uint32_t)fmax(1, round(ratio * denominator));
  if (!stream->resampler && numerator == denominator) {
    return;
  }
  if (!stream->resampler && stream->has_begun) {
    take_over(stream);
  } else if (!stream->resampler) {
    create_resampler(stream, numerator, denominator);
  }
  uint32_t old_numerator = 0;
  uint32_t old_denominator = 0;
  speex_resampler_get_rate(stream->resampler, &old_numerator, &old_denominator);
  if (numerator != old_numerator || denominator != old_denominator) {
    speex_resampler_set_rate(stream->resampler, numerator, denominator);
  }
}

bool stream_read(Stream *stream, double pitch, Stereo *frames, int32_t count) {
  refill(stream); // first, since it can change the rate
  tune(stream, pitch);
  convert(stream, frames, (uint32_t)count);
  stream->has_begun = true;
  if (stream->resampler) {
    int64_t filter_length = 2 * (int64_t)speex_resampler_get_input_latency(stream->resampler);
    return stream->silence_taken < filter_length;
  }
  size_t kept = RECENT_FRAMES - (size_t)count;
  memmove(stream->recent, stream->recent + count, kept * sizeof *frames);
  memcpy(stream->recent + kept, frames, (size_t)count * sizeof *frames);
  return !stream->is_decoded;
}
