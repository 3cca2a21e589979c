// Makes WAV files in memory, and measures what the mixer plays.
#pragma once

#include "unit.h"

#include <string.h>

#include "base/memory.h"
#include "sound/mixer.h"

enum {
  RATE = 44100,
  PCM = 1,
  FLOAT = 3,
};

static const double TURN = 6.283185307179586;

typedef LIST(char) File;

static inline void put(File *file, const void *bytes, size_t size) {
  LIST_RESERVE(*file, file->count + size);
  memcpy(file->items + file->count, bytes, size);
  file->count += size;
}

// It adds no padding.
static inline void put_chunk(File *file, const char *name, const void *body, size_t size) {
  put(file, name, 4);
  put(file, &(uint32_t){(uint32_t)size}, 4);
  put(file, body, size);
}

// A file as far as the end of its format chunk.
static inline File begin_wav(int encoding, int channels, int rate, int bits) {
  File file = {0};
  put(&file, "RIFF\xff\xff\xff\xffWAVE", 12);
  int block = channels * bits / 8;
  uint32_t format[] = {encoding | channels << 16, rate, rate * block, block | bits << 16};
  put_chunk(&file, "fmt ", format, sizeof format);
  return file;
}

// Frees the file.
static inline Sound *load(File file) {
  Error error;
  Sound *sound = sound_create(file.items, file.count, &error);
  LIST_FREE(file);
  if (!sound) {
    fail_msg("%s", error.message);
  }
  return sound;
}

// A cosine at half of full scale. At 0 Hz, that is a steady level.
static inline Sound *tone(double hertz, int rate, double seconds) {
  size_t count = (size_t)llround(rate * seconds);
  float *samples = memory_new(count, sizeof *samples);
  for (size_t i = 0; i < count; i++) {
    samples[i] = (float)(0.5 * cos(TURN * hertz * (double)i / rate));
  }
  File file = begin_wav(FLOAT, 1, rate, 32);
  put_chunk(&file, "data", samples, count * sizeof *samples);
  memory_free(samples);
  return load(file);
}

static inline MixerCommand plainly(Sound *sound) {
  return (MixerCommand){.voice = 1, .sound = sound, .volume = 1, .gain = 1, .pitch = 1};
}

// A mixer that has the only reference to the command's sound, and has begun to play it.
static inline Mixer *playing(MixerCommand command, int rate) {
  Mixer *mixer = mixer_create(rate);
  mixer_apply(mixer, &command);
  sound_release(command.sound);
  return mixer;
}

typedef struct Purity {
  double amplitude; // of the tone
  double noise;     // all the rest, in decibels against a tone at half of full scale
} Purity;

// Fits a tone to the left side, by least squares.
static inline Purity measure(const Stereo *frames, int count, double hertz, int rate) {
  double cos_cos = 0;
  double cos_sin = 0;
  double with_cos = 0;
  double with_sin = 0;
  for (int i = 0; i < count; i++) {
    double angle = TURN * hertz * i / rate;
    cos_cos += cos(angle) * cos(angle);
    cos_sin += cos(angle) * sin(angle);
    with_cos += frames[i].left * cos(angle);
    with_sin += frames[i].left * sin(angle);
  }
  double sin_sin = count - cos_cos;
  double determinant = cos_cos * sin_sin - cos_sin * cos_sin;
  double real = (with_cos * sin_sin - with_sin * cos_sin) / determinant;
  double imaginary = (with_sin * cos_cos - with_cos * cos_sin) / determinant;
  double power = 1e-30;
  for (int i = 0; i < count; i++) {
    double angle = TURN * hertz * i / rate;
    power += pow(frames[i].left - real * cos(angle) - imaginary * sin(angle), 2) / count;
  }
  return (Purity){hypot(real, imaginary), 10 * log10(power / 0.125)};
}
