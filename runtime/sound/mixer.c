#include "sound/mixer.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "sound/stream.h"

static const double GLIDE_SECONDS = 0.015; // about a tick, so that a change in each is seamless
static const double LIMITER_RELEASE_SECONDS = 0.25;
static const double QUARTER_TURN = 1.5707963267948966;

// A value on its way to another.
typedef struct Ramp {
  double from, to;
  double seconds, elapsed;
} Ramp;

typedef struct Voice {
  uint32_t id;
  Stream *stream;
  bool loops, is_stopping;
  Ramp volume;
  Ramp left, right, pitch;
  Ramp presence; // 0 when paused
} Voice;

struct Mixer {
  int32_t rate;
  Voice voices[MIXER_VOICES]; // oldest first
  int count;
  double peak; // the recent highest level, by which the limiter divides; at least 1
};

static Ramp ramp_at(double value) {
  return (Ramp){.from = value, .to = value};
}

static bool ramp_is_done(const Ramp *ramp) {
  return ramp->elapsed >= ramp->seconds;
}

static double ramp_linear(const Ramp *ramp) {
  if (ramp_is_done(ramp)) {
    return ramp->to;
  }
  return ramp->from + (ramp->to - ramp->from) * ramp->elapsed / ramp->seconds;
}

// A sine going up and a cosine going down, whose squares add up to 1.
static double ramp_equal_power(const Ramp *ramp) {
  if (ramp_is_done(ramp)) {
    return ramp->to;
  }
  double angle = QUARTER_TURN * ramp->elapsed / ramp->seconds;
  double share = ramp->to > ramp->from ? sin(angle) : 1 - cos(angle);
  return ramp->from + (ramp->to - ramp->from) * share;
}

static void glide(Ramp *ramp, double to) {
  if (to != ramp->to) {
    *ramp = (Ramp){.from = ramp_linear(ramp), .to = to, .seconds = GLIDE_SECONDS};
  }
}

static void fade(Ramp *ramp, double to, double seconds) {
  *ramp = (Ramp){.from = ramp_equal_power(ramp), .to = to, .seconds = fmax(seconds, GLIDE_SECONDS)};
}

// NaN becomes the lowest.
static double within(double value, double lowest, double highest) {
  return fmin(fmax(value, lowest), highest);
}

Mixer *mixer_create(int32_t rate) {
  Mixer *mixer = memory_new(1, sizeof *mixer);
  mixer->rate = rate;
  return mixer;
}

static void remove_voice(Mixer *mixer, int index) {
  Voice *voice = &mixer->voices[index];
  stream_destroy(voice->stream);
  mixer->count--;
  memmove(voice, voice + 1, (size_t)(mixer->count - index) * sizeof *voice);
}

void mixer_destroy(Mixer *mixer) {
  while (mixer->count > 0) {
    remove_voice(mixer, mixer->count - 1);
  }
  memory_free(mixer);
}

static void set(Voice *voice, const MixerCommand *command) {
  double gain = within(command->gain, 0, 1);
  double volume = within(command->volume, 0, 1);
  glide(&voice->left, gain * within(1 - command->pan, 0, 1));
  glide(&voice->right, gain * within(1 + command->pan, 0, 1));
  glide(&voice->pitch, within(command->pitch, 0.25, 4));
  glide(&voice->presence, command->is_paused ? 0 : 1);
  if (volume != voice->volume.to && !voice->is_stopping) {
    fade(&voice->volume, volume, command->fade);
  }
}

static int most_expendable(const Mixer *mixer) {
  for (int i = 0; i < mixer->count; i++) {
    if (!mixer->voices[i].loops || mixer->voices[i].is_stopping) {
      return i;
    }
  }
  return 0;
}

static void play(Mixer *mixer, const MixerCommand *command) {
  if (mixer->count == MIXER_VOICES) {
    remove_voice(mixer, most_expendable(mixer));
  }
  Voice *voice = &mixer->voices[mixer->count++];
  *voice = (Voice){.id = command->voice, .loops = command->loop_end > 0};
  voice->stream = stream_create(command->sound, mixer->rate, command->from, command->loop_start,
                                command->loop_end);
  set(voice, command);
  voice->left = ramp_at(voice->left.to);
  voice->right = ramp_at(voice->right.to);
  voice->pitch = ramp_at(voice->pitch.to);
  voice->presence = ramp_at(voice->presence.to);
  if (command->fade <= 0 && command->from <= 0) {
    voice->volume = ramp_at(voice->volume.to); // a sound's own attack is left sharp
  }
}

void mixer_apply(Mixer *mixer, const MixerCommand *command) {
  if (command->action == MIXER_PLAY) {
    play(mixer, command);
    return;
  }
  for (Voice *voice = mixer->voices; voice < mixer->voices + mixer->count; voice++) {
    if (voice->id == command->voice && command->action == MIXER_SET) {
      set(voice, command);
    } else if (voice->id == command->voice) {
      voice->is_stopping = true;
      fade(&voice->volume, 0, command->fade);
    }
  }
}

static Stereo gains(const Voice *voice) {
  double level = ramp_equal_power(&voice->volume) * ramp_linear(&voice->presence);
  return (Stereo){(float)(level * ramp_linear(&voice->left)),
                  (float)(level * ramp_linear(&voice->right))};
}

static void advance(Voice *voice, double seconds) {
  voice->volume.elapsed += seconds;
  voice->left.elapsed += seconds;
  voice->right.elapsed += seconds;
  voice->pitch.elapsed += seconds;
  voice->presence.elapsed += seconds;
}

// Returns false when the voice has ended.
static bool add_voice(Voice *voice, int32_t rate, Stereo *mix, int32_t count) {
  if (voice->presence.to == 0 && ramp_is_done(&voice->presence)) {
    return !voice->is_stopping;
  }
  Stereo frames[STREAM_BLOCK];
  bool has_more = stream_read(voice->stream, ramp_linear(&voice->pitch), frames, count);
  Stereo first = gains(voice);
  advance(voice, (double)count / rate);
  Stereo last = gains(voice);
  for (int32_t i = 0; i < count; i++) {
    float share = (float)i / (float)count;
    mix[i].left += frames[i].left * (first.left + (last.left - first.left) * share);
    mix[i].right += frames[i].right * (first.right + (last.right - first.right) * share);
  }
  return has_more && !(voice->is_stopping && ramp_is_done(&voice->volume));
}

static void limit(Mixer *mixer, Stereo *mix, int32_t count) {
  double decay = exp(-1 / (LIMITER_RELEASE_SECONDS * mixer->rate));
  for (int32_t i = 0; i < count; i++) {
    if (!isfinite(mix[i].left + mix[i].right)) {
      mix[i] = (Stereo){0};
    }
    double level = fmaxf(fabsf(mix[i].left), fabsf(mix[i].right));
    mixer->peak = fmax(fmax(1, level), mixer->peak * decay);
    mix[i].left = (float)(mix[i].left / mixer->peak);
    mix[i].right = (float)(mix[i].right / mixer->peak);
  }
}

void mixer_render(Mixer *mixer, Stereo *frames, int32_t count) {
  memset(frames, 0, (size_t)count * sizeof *frames);
  for (int32_t done = 0; done < count; done += STREAM_BLOCK) {
    int32_t block = count - done < STREAM_BLOCK ? count - done : STREAM_BLOCK;
    for (int i = mixer->count - 1; i >= 0; i--) {
      if (!add_voice(&mixer->voices[i], mixer->rate, frames + done, block)) {
        remove_voice(mixer, i);
      }
    }
  }
  limit(mixer, frames, count);
}
