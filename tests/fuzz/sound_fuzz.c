// Any sound file that is accepted can be played, looped and sought in, and stays within range.
#include <math.h>

#include "fuzz.h"
#include "sound/mixer.h"

enum {
  FRAMES = 512,
};

// libvorbisfile 1.3.7 itself leaks a few bytes on some damaged files.
const char *__lsan_default_suppressions(void);  // NOLINT(*-reserved-identifier,cert-dcl*)
const char *__lsan_default_suppressions(void) { // NOLINT(*-reserved-identifier,cert-dcl*)
  return "leak:libvorbisfile";
}

FUZZ(data, size) {
  Error error;
  Sound *sound = sound_create(data, size, &error);
  if (!sound) {
    return 0;
  }
  const SoundInfo *info = sound_info(sound);
  Mixer *mixer = mixer_create(44100);
  MixerCommand command = {.sound = sound, .volume = 1, .gain = 1, .pitch = 1};
  mixer_apply(mixer, &command);
  command.from = info->seconds * 0.99;
  command.loop_start = (double)info->loop_start / info->rate;
  command.loop_end = (double)info->loop_end / info->rate;
  mixer_apply(mixer, &command);

  Stereo frames[FRAMES];
  mixer_render(mixer, frames, FRAMES);
  for (int i = 0; i < FRAMES; i++) {
    REQUIRE(fabsf(frames[i].left) <= 1 && fabsf(frames[i].right) <= 1);
  }
  mixer_destroy(mixer);
  sound_release(sound);
  return 0;
}
