#include "platform/audio.h"

#include <SDL.h>
#include <math.h>

#include "base/memory.h"
#include "base/mute.h"

enum {
  PREFERRED_RATE = 44100,
  BUFFER_FRAMES = 1024,
};

typedef LIST(MixerCommand) Commands;

struct Audio {
  SDL_AudioDeviceID device;
  Commands queued; // the game's thread has this
  SDL_mutex *lock;
  Commands handed; // the lock guards this
  Commands taken;  // the device's thread has the rest
  Mixer *mixer;
};

static void forget(Commands *commands) {
  for (size_t i = 0; i < commands->count; i++) {
    sound_release(commands->items[i].sound);
  }
  commands->count = 0;
}

static void hand_over(Audio *audio, Commands *from, Commands *to) {
  SDL_LockMutex(audio->lock);
  for (size_t i = 0; i < from->count; i++) {
    LIST_PUSH(*to, from->items[i]);
  }
  from->count = 0;
  SDL_UnlockMutex(audio->lock);
}

static void fill_buffer(void *context, Uint8 *buffer, int size) {
  Audio *audio = context;
  hand_over(audio, &audio->handed, &audio->taken);
  for (size_t i = 0; i < audio->taken.count; i++) {
    mixer_apply(audio->mixer, &audio->taken.items[i]);
  }
  forget(&audio->taken);

  int16_t *samples = (int16_t *)buffer;
  for (int left = size / (2 * (int)sizeof *samples); left > 0; left -= BUFFER_FRAMES) {
    Stereo frames[BUFFER_FRAMES];
    int count = SDL_min(left, BUFFER_FRAMES);
    mixer_render(audio->mixer, frames, count);
    for (int i = 0; i < count; i++) {
      *samples++ = (int16_t)lrintf(fminf(frames[i].left * 32768, INT16_MAX));
      *samples++ = (int16_t)lrintf(fminf(frames[i].right * 32768, INT16_MAX));
    }
  }
}

// The mixer takes the device's own rate, so that nothing is resampled twice.
static bool open_device(Audio *audio, Error *error) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
    return error_set(error, "%s", SDL_GetError());
  }
  SDL_AudioSpec wanted = {.freq = PREFERRED_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 2,
                          .samples = BUFFER_FRAMES,
                          .callback = fill_buffer,
                          .userdata = audio};
  SDL_AudioSpec got;
  audio->device = SDL_OpenAudioDevice(NULL, false, &wanted, &got, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
  if (audio->device == 0) {
    error_set(error, "%s", SDL_GetError());
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
  }
  audio->mixer = mixer_create(got.freq);
  return true;
}

Audio *audio_open(Error *error) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  Audio *audio = memory_new(1, sizeof *audio);
  // Where there is no device, each sound system that SDL tries prints lines of its own.
  int saved = mute_begin(stderr);
  bool is_open = open_device(audio, error);
  mute_end(stderr, saved);
  if (!is_open) {
    memory_free(audio);
    return NULL;
  }
  audio->lock = SDL_CreateMutex();
  SDL_PauseAudioDevice(audio->device, false);
  return audio;
}

void audio_close(Audio *audio) {
  if (!audio) {
    return;
  }
  SDL_CloseAudioDevice(audio->device);
  SDL_DestroyMutex(audio->lock);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  mixer_destroy(audio->mixer);
  forget(&audio->queued);
  forget(&audio->handed);
  LIST_FREE(audio->queued);
  LIST_FREE(audio->handed);
  LIST_FREE(audio->taken);
  memory_free(audio);
}

void audio_send(Audio *audio, const MixerCommand *command) {
  if (command->sound) {
    sound_retain(command->sound);
  }
  LIST_PUSH(audio->queued, *command);
}

void audio_flush(Audio *audio) {
  if (audio->queued.count > 0) {
    hand_over(audio, &audio->queued, &audio->handed);
  }
}
