// Mixes voices into a buffer. It knows of no device or thread, and tells nothing of what is
// playing, so the simulation cannot come to depend on it.
//
// Every change glides over a few milliseconds, so none clicks. A mix that is too loud is turned
// down instead of being clipped.
#pragma once

#include "sound/sound.h"

enum {
  MIXER_VOICES = 256, // one more takes the place of the oldest, and loops go last
};

typedef enum MixerAction {
  MIXER_PLAY,
  MIXER_SET,
  MIXER_STOP,
} MixerAction;

// A command for a voice that has ended does nothing. Times are in seconds.
typedef struct MixerCommand {
  MixerAction action;
  uint32_t voice; // a number of the sender's choosing

  Sound *sound; // these four are for MIXER_PLAY
  double from;
  double loop_start, loop_end; // with an end of 0, it plays once

  // How long a new volume, a start or a stop takes. Two fades that cross keep an even power.
  double fade;
  double volume;
  double gain;  // a second factor, which does not disturb a fade
  double pitch; // a factor on the speed, from 1/4 to 4
  double pan;   // -1 is left, and 1 is right
  bool is_paused;
} MixerCommand;

typedef struct Mixer Mixer;

Mixer *mixer_create(int32_t rate);
void mixer_destroy(Mixer *mixer);

void mixer_apply(Mixer *mixer, const MixerCommand *command);

// Writes the next frames, each from -1 to 1. All decoding happens here and in mixer_apply.
void mixer_render(Mixer *mixer, Stereo *frames, int32_t count);
