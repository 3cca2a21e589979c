// Ogg files, through libvorbisfile and opusfile.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <string.h>
#include <vorbis/vorbisfile.h>

#include "base/memory.h"
#include "sound/formats.h"
#include "sound/loop_tags.h"

enum {
  PAGE_FLAGS = 5,
  PAGE_SEGMENT_COUNT = 26,
  PAGE_HEADER = 27,
  PAGE_IS_LAST = 4,
  OPUS_RATE = 48000,
};

typedef struct Vorbis {
  Decoder decoder;
  OggVorbis_File file;
  Span bytes;
  size_t offset;
} Vorbis;

typedef struct Opus {
  Decoder decoder;
  OggOpusFile *file;
} Opus;

// For each number of channels, the Vorbis channel that each of WAV's is.
static const uint8_t WAV_ORDER[SURROUND_CHANNELS + 1][SURROUND_CHANNELS] = {
    {0},
    {0},
    {0, 1},
    {0, 2, 1},
    {0, 1, 2, 3},
    {0, 2, 1, 3, 4},
    {0, 2, 1, 5, 3, 4},
    {0, 2, 1, 6, 5, 3, 4},
    {0, 2, 1, 7, 5, 6, 3, 4},
};

static Decoder *undecodable(const char *codec, Error *error) {
  error_set(error, "it cannot be decoded, since its %s headers are damaged; export it again",
            codec);
  return NULL;
}

static size_t read_bytes(void *into, size_t size, size_t count, void *source) {
  Vorbis *vorbis = source;
  Span part = span_part(vorbis->bytes, vorbis->offset, size * count);
  memcpy(into, part.bytes, part.size);
  vorbis->offset += part.size;
  return part.size / size;
}

static int seek_bytes(void *source, ogg_int64_t offset, int whence) {
  Vorbis *vorbis = source;
  offset += whence == SEEK_CUR ? (int64_t)vorbis->offset : 0;
  offset += whence == SEEK_END ? (int64_t)vorbis->bytes.size : 0;
  if (offset < 0 || offset > (int64_t)vorbis->bytes.size) {
    return -1;
  }
  vorbis->offset = (size_t)offset;
  return 0;
}

static long tell_bytes(void *source) { // the library's choice of type
  return (long)((Vorbis *)source)->offset;
}

static int32_t vorbis_read(Decoder *decoder, Stereo *frames, int32_t count) {
  OggVorbis_File *file = &((Vorbis *)decoder)->file;
  float **planes = NULL;
  int32_t got = 0;
  do {
    got = (int32_t)ov_read_float(file, &planes, count, NULL);
    decoder->is_damaged |= got < 0;
  } while (got == OV_HOLE);
  const vorbis_info *format = ov_info(file, -1);
  if (got <= 0 || format->rate > SOUND_MAX_RATE) {
    return 0;
  }

  decoder->rate = (int32_t)format->rate;
  int channels = format->channels < SURROUND_CHANNELS ? format->channels : SURROUND_CHANNELS;
  for (int32_t i = 0; i < got; i++) {
    float samples[SURROUND_CHANNELS] = {0};
    for (int channel = 0; channel < channels; channel++) {
      samples[channel] = planes[WAV_ORDER[channels][channel]][i];
    }
    frames[i] = stereo_from_channels(samples, channels);
  }
  return got;
}

static void vorbis_seek(Decoder *decoder, int64_t frame) {
  decoder->is_damaged |= ov_pcm_seek(&((Vorbis *)decoder)->file, frame) != 0;
}

static void vorbis_close(Decoder *decoder) {
  ov_clear(&((Vorbis *)decoder)->file);
  memory_free(decoder);
}

static Decoder *vorbis_open(Span bytes, Error *error) {
  Vorbis *vorbis = memory_new(1, sizeof *vorbis);
  vorbis->decoder = (Decoder){.read = vorbis_read, .seek = vorbis_seek, .close = vorbis_close};
  vorbis->bytes = bytes;
  OggVorbis_File *file = &vorbis->file;
  ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
  if (ov_open_callbacks(vorbis, file, NULL, 0, callbacks) != 0) {
    memory_free(vorbis);
    return undecodable("Vorbis", error);
  }
  if (ov_streams(file) > 1) {
    ov_pcm_seek(file, 0); // or a first part that is one page long is skipped
  }
  SoundInfo *info = &vorbis->decoder.info;
  info->rate = (int32_t)ov_info(file, 0)->rate;
  info->frames = ov_pcm_total(file, -1);
  info->seconds = ov_time_total(file, -1);
  info->is_costly = ov_streams(file) == 1; // what is decoded once must have one rate
  info->is_mono = ov_streams(file) == 1 && ov_info(file, 0)->channels == 1;
  const vorbis_comment *tags = ov_comment(file, 0);
  loop_tags_read(tags->user_comments, tags->comments, info);
  return &vorbis->decoder;
}

static int32_t opus_read(Decoder *decoder, Stereo *frames, int32_t count) {
  int got = 0;
  do {
    got = op_read_float_stereo(((Opus *)decoder)->file, (float *)frames, 2 * count);
    decoder->is_damaged |= got < 0;
  } while (got == OP_HOLE);
  return got < 0 ? 0 : got;
}

static void opus_seek(Decoder *decoder, int64_t frame) {
  decoder->is_damaged |= op_pcm_seek(((Opus *)decoder)->file, frame) != 0;
}

static void opus_close(Decoder *decoder) {
  op_free(((Opus *)decoder)->file);
  memory_free(decoder);
}

static Decoder *opus_open(Span bytes, Error *error) {
  OggOpusFile *file = op_open_memory(bytes.bytes, bytes.size, NULL);
  if (!file) {
    return undecodable("Opus", error);
  }
  Opus *opus = memory_new(1, sizeof *opus);
  opus->decoder = (Decoder){.read = opus_read, .seek = opus_seek, .close = opus_close};
  opus->file = file;
  SoundInfo *info = &opus->decoder.info;
  info->rate = OPUS_RATE;
  info->frames = op_pcm_total(file, -1);
  info->seconds = (double)info->frames / OPUS_RATE;
  info->is_costly = true;
  info->is_mono = op_link_count(file) == 1 && op_channel_count(file, 0) == 1;
  const OpusTags *tags = op_tags(file, 0);
  loop_tags_read(tags->user_comments, tags->comments, info);
  return &opus->decoder;
}

static size_t page_body(Span file, size_t page) {
  return page + PAGE_HEADER + span_number(file, page + PAGE_SEGMENT_COUNT, 1);
}

static size_t page_end(Span file, size_t page) {
  size_t body = page_body(file, page);
  size_t end = body;
  for (size_t segment = page + PAGE_HEADER; segment < body; segment++) {
    end += span_number(file, segment, 1);
  }
  return end;
}

Decoder *ogg_open(Span file, Error *error) {
  size_t last = 0;
  size_t end = 0;
  while (span_has_text(file, end, "OggS")) {
    last = end;
    end = page_end(file, last);
  }
  if (end > file.size || !(span_number(file, last + PAGE_FLAGS, 1) & PAGE_IS_LAST)) {
    return decoder_cut_short(error);
  }

  file.size = end; // some programs put an ID3 tag after the last page
  size_t codec = page_body(file, 0);
  if (span_has_text(file, codec, "\1vorbis")) {
    return vorbis_open(file, error);
  }
  if (span_has_text(file, codec, "OpusHead")) {
    return opus_open(file, error);
  }
  error_set(error, "the Ogg file holds neither Vorbis nor Opus; export it as Ogg Vorbis");
  return NULL;
}
