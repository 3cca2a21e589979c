#include "sound/decoder.h"

#include <string.h>

#include "sound/formats.h"

enum {
  SHORTEST_FILE = 12,
};

bool span_has_text(Span span, size_t at, const char *text) {
  return at + strlen(text) <= span.size && memcmp(span.bytes + at, text, strlen(text)) == 0;
}

uint64_t span_number(Span span, size_t at, size_t width) {
  uint64_t value = 0;
  for (size_t i = 0; i < width && at + width <= span.size; i++) {
    value |= (uint64_t)span.bytes[at + i] << (8 * i);
  }
  return value;
}

Span span_part(Span span, size_t at, size_t size) {
  at = at < span.size ? at : span.size;
  return (Span){span.bytes + at, size < span.size - at ? size : span.size - at};
}

Decoder *decoder_cut_short(Error *error) {
  error_set(error, "the file is cut short; export it again");
  return NULL;
}

// Where each channel goes, by their number: front Left and Right, Centre, back or side left and
// right, and the subwoofer's, which is left out.
static const char *const SPEAKERS[SURROUND_CHANNELS + 1] = {
    "", "C", "LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};

Stereo stereo_from_channels(const float *samples, int channels) {
  if (channels <= 2) {
    return (Stereo){samples[0], samples[channels - 1]};
  }
  const float half_power = 0.7071F;
  Stereo sum = {samples[0], samples[1]};
  for (int channel = 2; channel < channels; channel++) {
    char speaker = SPEAKERS[channels][channel];
    sum.left += speaker == 'C' || speaker == 'l' ? half_power * samples[channel] : 0;
    sum.right += speaker == 'C' || speaker == 'r' ? half_power * samples[channel] : 0;
  }
  return (Stereo){sum.left * half_power, sum.right * half_power};
}

static Decoder *open_format(Span file, Error *error) {
  if (file.size > SOUND_FILE_MAX_BYTES) {
    error_set(error, "a sound file may be at most %d MB; export it as OGG",
              SOUND_FILE_MAX_BYTES >> 20);
    return NULL;
  }
  if (file.size < SHORTEST_FILE) {
    return decoder_cut_short(error);
  }
  if (span_has_text(file, 0, "RIFF") && span_has_text(file, 8, "WAVE")) {
    return wav_open(file, error);
  }
  if (span_has_text(file, 0, "OggS")) {
    return ogg_open(file, error);
  }
  error_set(error, "this is not a WAV or OGG file; convert it to one of those");
  return NULL;
}

static bool check_info(const SoundInfo *info, Error *error) {
  if (info->rate < 1 || info->rate > SOUND_MAX_RATE) {
    return error_set(error, "the sample rate must be from 1 to %d Hz; export it again",
                     SOUND_MAX_RATE);
  }
  if (info->frames <= 0) {
    return error_set(error, "the file holds no sound; export it again");
  }
  if (info->frames > INT32_MAX) {
    return error_set(error, "a sound may be at most %d samples long; split it", INT32_MAX);
  }
  return true;
}

// Editors leave loop points behind when a sound is trimmed.
static void confine_loop(SoundInfo *info) {
  if (info->loop_end <= 0 || info->loop_end > info->frames) {
    info->loop_end = info->frames;
  }
  if (info->loop_start < 0 || info->loop_start >= info->loop_end) {
    info->loop_start = 0;
    info->loop_end = info->frames;
  }
}

Decoder *decoder_open(const char *bytes, size_t size, Error *error) {
  Decoder *decoder = open_format((Span){(const unsigned char *)bytes, size}, error);
  if (!decoder) {
    return NULL;
  }
  if (!check_info(&decoder->info, error)) {
    decoder->close(decoder);
    return NULL;
  }
  confine_loop(&decoder->info);
  decoder->rate = decoder->info.rate;
  return decoder;
}
