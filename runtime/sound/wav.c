// WAV files: whole numbers, floats, A-law, mu-law and ADPCM, with the loop of a `smpl` chunk.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "sound/adpcm.h"
#include "sound/formats.h"

enum {
  RIFF_HEADER = 12,
  CHUNK_HEADER = 8,
  // A program that writes to a pipe cannot go back to fill in the size, and claims at least this.
  UNKNOWN_DATA_SIZE = 0x7fff0000,

  FORMAT_CHANNELS = 2,
  FORMAT_RATE = 4,
  FORMAT_BLOCK_SIZE = 12,
  FORMAT_BITS = 14,
  FORMAT_BLOCK_FRAMES = 18,
  FORMAT_COEFFICIENTS = 22,
  FORMAT_TRUE_ENCODING = 24,

  SAMPLER_LOOP_COUNT = 28,
  SAMPLER_LOOP_FIRST = 44,
  SAMPLER_LOOP_LAST = 48,

  ENCODING_PCM = 1,
  ENCODING_MICROSOFT_ADPCM = 2,
  ENCODING_FLOAT = 3,
  ENCODING_A_LAW = 6,
  ENCODING_MU_LAW = 7,
  ENCODING_IMA_ADPCM = 0x11,
  ENCODING_EXTENSIBLE = 0xfffe,
};

typedef struct Chunks {
  Span format, data, sampler, fact;
} Chunks;

typedef struct Wav {
  Decoder decoder;
  Chunks chunks;
  int encoding, channels;
  size_t sample_size;
  size_t block_size; // a block is one frame, except in ADPCM
  int64_t block_frames;
  int64_t next_frame;
  int16_t *block; // in ADPCM, the one last decoded
  int64_t block_number;
} Wav;

static bool is_chunk_name(Span file, size_t at) {
  for (size_t i = at; i < at + 4; i++) {
    if (i >= file.size || file.bytes[i] < ' ' || file.bytes[i] > '~') {
      return false;
    }
  }
  return true;
}

// A chunk of odd length should have a byte of padding after it, but some programs leave that out.
static size_t next_chunk(Span file, size_t end, size_t size) {
  bool is_unpadded = span_has_text(file, end, "data") ||
                     (is_chunk_name(file, end) && span_number(file, end + 4, 4) <= file.size - end);
  return is_unpadded ? end : end + size % 2;
}

// False if the sound is not all there.
static bool find_chunks(Span file, Chunks *chunks) {
  size_t at = RIFF_HEADER;
  while (at + CHUNK_HEADER <= file.size) {
    size_t size = span_number(file, at + 4, 4);
    Span body = span_part(file, at + CHUNK_HEADER, size);
    if (span_has_text(file, at, "data") && !chunks->data.bytes) {
      if (body.size < size && size < UNKNOWN_DATA_SIZE) {
        return false;
      }
      chunks->data = body;
    } else if (span_has_text(file, at, "fmt ") && !chunks->format.bytes) {
      chunks->format = body;
    } else if (span_has_text(file, at, "smpl")) {
      chunks->sampler = body;
    } else if (span_has_text(file, at, "fact")) {
      chunks->fact = body;
    }
    at = next_chunk(file, at + CHUNK_HEADER + body.size, size);
  }
  return chunks->data.bytes != NULL;
}

static float from_a_law(int byte) {
  int code = byte ^ 0x55;
  int exponent = (code >> 4) & 7;
  int size = ((code & 15) << 4) + 8;
  size = exponent == 0 ? size : (size + 256) << (exponent - 1);
  return (float)(code & 0x80 ? size : -size) / 32768;
}

static float from_mu_law(int byte) {
  int code = byte ^ 0xff;
  int size = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return (float)(code & 0x80 ? -size : size) / 32768;
}

static float from_float(uint64_t bits, size_t size) {
  double value = 0;
  if (size == sizeof value) {
    memcpy(&value, &bits, sizeof value);
  } else {
    uint32_t low = (uint32_t)bits;
    float single = 0;
    memcpy(&single, &low, sizeof single);
    value = single;
  }
  return fabs(value) < 1e6 ? (float)value : 0; // NaN would spread through the whole mix
}

static float sample_at(const Wav *wav, size_t at) {
  uint64_t bits = span_number(wav->chunks.data, at, wav->sample_size);
  switch (wav->encoding) {
  case ENCODING_FLOAT:
    return from_float(bits, wav->sample_size);
  case ENCODING_A_LAW:
    return from_a_law((int)bits);
  case ENCODING_MU_LAW:
    return from_mu_law((int)bits);
  default:
    bits ^= wav->sample_size == 1 ? 0x80 : 0; // bytes are unsigned
    return (float)(int32_t)(bits << (32 - 8 * wav->sample_size)) / 2147483648.0F;
  }
}

static const int16_t *adpcm_frame(Wav *wav, int64_t frame) {
  int64_t number = frame / wav->block_frames;
  if (number != wav->block_number) {
    Span block = span_part(wav->chunks.data, (size_t)number * wav->block_size, wav->block_size);
    if (wav->encoding == ENCODING_IMA_ADPCM) {
      adpcm_ima_decode(block, wav->channels, wav->block);
    } else {
      Span coefficients = span_part(wav->chunks.format, FORMAT_COEFFICIENTS, SIZE_MAX);
      adpcm_microsoft_decode(block, wav->channels, coefficients, wav->block);
    }
    wav->block_number = number;
  }
  return wav->block + frame % wav->block_frames * wav->channels;
}

static Stereo frame_at(Wav *wav, int64_t frame) {
  float samples[SURROUND_CHANNELS] = {0};
  int channels = wav->channels < SURROUND_CHANNELS ? wav->channels : SURROUND_CHANNELS;
  const int16_t *decoded = wav->block ? adpcm_frame(wav, frame) : NULL;
  for (int channel = 0; channel < channels; channel++) {
    size_t at = (size_t)frame * wav->block_size + (size_t)channel * wav->sample_size;
    samples[channel] = decoded ? (float)decoded[channel] / 32768 : sample_at(wav, at);
  }
  return stereo_from_channels(samples, channels);
}

// Nearly every file is this, and it is several times faster without the general case's choices.
static bool is_usual(const Wav *wav) {
  return wav->encoding == ENCODING_PCM && wav->sample_size == 2 && wav->channels <= 2;
}

static Stereo usual_frame_at(const Wav *wav, int64_t frame) {
  const unsigned char *left = wav->chunks.data.bytes + (size_t)frame * wav->block_size;
  const unsigned char *right = left + wav->block_size - 2;
  return (Stereo){(float)(int16_t)(left[0] | left[1] << 8) / 32768,
                  (float)(int16_t)(right[0] | right[1] << 8) / 32768};
}

static int32_t wav_read(Decoder *decoder, Stereo *frames, int32_t count) {
  Wav *wav = (Wav *)decoder;
  int32_t done = 0;
  while (done < count && wav->next_frame < decoder->info.frames) {
    int64_t frame = wav->next_frame++;
    frames[done++] = is_usual(wav) ? usual_frame_at(wav, frame) : frame_at(wav, frame);
  }
  return done;
}

static void wav_seek(Decoder *decoder, int64_t frame) {
  ((Wav *)decoder)->next_frame = frame;
}

static void wav_close(Decoder *decoder) {
  memory_free(((Wav *)decoder)->block);
  memory_free(decoder);
}

static bool measure_plain(Wav *wav, size_t smallest_sample, size_t largest_sample) {
  size_t channels = (size_t)wav->channels;
  size_t stated = wav->block_size / channels;
  // 24 bits may lie in 4 bytes. Otherwise the stated block size is often wrong, and is not needed.
  wav->sample_size = wav->sample_size == 3 && stated == 4 ? 4 : wav->sample_size;
  if (wav->sample_size < smallest_sample || wav->sample_size > largest_sample) {
    return false;
  }
  wav->block_size = wav->sample_size * channels;
  wav->decoder.info.frames = (int64_t)(wav->chunks.data.size / wav->block_size);
  return true;
}

static bool measure_adpcm(Wav *wav, int32_t (*frames_in)(size_t size, int channels)) {
  int64_t room = frames_in(wav->block_size, wav->channels);
  if (room == 0 || span_number(wav->chunks.format, FORMAT_BITS, 2) != 4) {
    return false;
  }
  int64_t stated = (int64_t)span_number(wav->chunks.format, FORMAT_BLOCK_FRAMES, 2);
  wav->block_frames = stated > 0 && stated < room ? stated : room;
  wav->block = memory_new((size_t)(room * wav->channels), sizeof *wav->block);
  wav->block_number = -1;

  size_t size = wav->chunks.data.size;
  int64_t rest = frames_in(size % wav->block_size, wav->channels);
  int64_t frames = (int64_t)(size / wav->block_size) * wav->block_frames;
  frames += rest < wav->block_frames ? rest : wav->block_frames;
  // The last block is filled out with silence, which would be a gap in a loop.
  int64_t exact = (int64_t)span_number(wav->chunks.fact, 0, 4);
  bool is_credible = exact > 0 && exact <= frames && frames - exact < wav->block_frames;
  wav->decoder.info.frames = is_credible ? exact : frames;
  return true;
}

static bool measure(Wav *wav) {
  switch (wav->encoding) {
  case ENCODING_PCM:
    return measure_plain(wav, 1, 4);
  case ENCODING_FLOAT:
    return wav->sample_size % 4 == 0 && measure_plain(wav, 4, 8);
  case ENCODING_A_LAW:
  case ENCODING_MU_LAW:
    return measure_plain(wav, 1, 1);
  case ENCODING_IMA_ADPCM:
    return measure_adpcm(wav, adpcm_ima_frames);
  case ENCODING_MICROSOFT_ADPCM:
    return measure_adpcm(wav, adpcm_microsoft_frames);
  default:
    return false;
  }
}

static void read_format(Wav *wav) {
  Span format = wav->chunks.format;
  wav->encoding = (int)span_number(format, 0, 2);
  if (wav->encoding == ENCODING_EXTENSIBLE) {
    wav->encoding = (int)span_number(format, FORMAT_TRUE_ENCODING, 2);
  }
  wav->channels = (int)span_number(format, FORMAT_CHANNELS, 2);
  wav->block_size = span_number(format, FORMAT_BLOCK_SIZE, 2);
  wav->sample_size = (span_number(format, FORMAT_BITS, 2) + 7) / 8;
  wav->decoder.info.rate = (int32_t)span_number(format, FORMAT_RATE, 4);
}

static void read_loop(Span sampler, SoundInfo *info) {
  int64_t last = (int64_t)span_number(sampler, SAMPLER_LOOP_LAST, 4);
  if (span_number(sampler, SAMPLER_LOOP_COUNT, 4) > 0 && last > 0) {
    info->loop_start = (int64_t)span_number(sampler, SAMPLER_LOOP_FIRST, 4);
    info->loop_end = last + 1;
  }
}

Decoder *wav_open(Span file, Error *error) {
  Chunks chunks = {0};
  if (!find_chunks(file, &chunks)) {
    return decoder_cut_short(error);
  }
  Wav *wav = memory_new(1, sizeof *wav);
  wav->decoder = (Decoder){.read = wav_read, .seek = wav_seek, .close = wav_close};
  wav->chunks = chunks;
  read_format(wav);
  if (wav->channels == 0 || !measure(wav)) {
    error_set(error,
              "it cannot be decoded (WAV encoding 0x%04x, %d bits, %d channels); export it as "
              "16-bit WAV or Ogg Vorbis",
              (unsigned)wav->encoding, (int)span_number(chunks.format, FORMAT_BITS, 2),
              wav->channels);
    wav_close(&wav->decoder);
    return NULL;
  }
  SoundInfo *info = &wav->decoder.info;
  info->seconds = (double)info->frames / fmax(1, info->rate);
  info->is_mono = wav->channels == 1;
  read_loop(chunks.sampler, info);
  return &wav->decoder;
}
