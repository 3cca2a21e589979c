#include "platform/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>

#include "base/memory.h"
#include "base/mute.h"

enum {
  BUFFER_FRAMES = 1024,
  ANY_GROUP = -1,
  FOR_EVER = -1,
};

// The device is always opened in this format, so every decoded sound is in it too.
typedef struct Frame {
  int16_t left, right;
} Frame;

struct Sound {
  Mix_Chunk *chunk;
};

// What was last started on one of the mixer's channels.
typedef struct Voice {
  const Sound *sound;
  SoundOptions options;
  Mix_Chunk repitched; // the mixer has no pitch, so such a voice plays a copy of its own
} Voice;

struct Audio {
  Voice voices[AUDIO_VOICES];
  LIST(Sound *) sounds;
  double effects_volume;
  Mix_Music *music;
  void *music_bytes;
};

static bool open_device(void) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
    return false;
  }
  if (Mix_OpenAudioDevice(AUDIO_SAMPLES_A_SECOND, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
  }
  return true;
}

// Where there is no device, each sound system that SDL tries prints lines of its own.
static bool open_device_quietly(void) {
  int saved = mute_begin(stderr);
  bool opened = open_device();
  mute_end(stderr, saved);
  return opened;
}

Audio *audio_open(Error *error) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!open_device_quietly()) {
    error_set(error, "%s", SDL_GetError());
    return NULL;
  }
  Mix_AllocateChannels(AUDIO_VOICES);
  Audio *audio = memory_new(1, sizeof *audio);
  audio_set_volumes(audio, 1, 1);
  return audio;
}

static void drop_music(Audio *audio) {
  Mix_HaltMusic(); // or freeing it would wait for a fade to end
  Mix_FreeMusic(audio->music);
  memory_free(audio->music_bytes);
}

void audio_close(Audio *audio) {
  if (!audio) {
    return;
  }
  while (audio->sounds.count > 0) {
    audio_unload(audio, audio->sounds.items[0]);
  }
  LIST_FREE(audio->sounds);
  drop_music(audio);
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  memory_free(audio);
}

static void explain_decoding(Error *error) {
  error_set(error, "it cannot be decoded (%s); export it as 16-bit WAV or Ogg Vorbis",
            Mix_GetError());
}

Sound *audio_load(Audio *audio, const char *bytes, size_t size, Error *error) {
  Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), true);
  if (!chunk) {
    explain_decoding(error);
    return NULL;
  }
  Sound *sound = memory_new(1, sizeof *sound);
  sound->chunk = chunk;
  LIST_PUSH(audio->sounds, sound);
  return sound;
}

void audio_unload(Audio *audio, Sound *sound) {
  audio_stop(audio, sound);
  for (size_t i = 0; i < audio->sounds.count; i++) {
    if (audio->sounds.items[i] == sound) {
      audio->sounds.items[i] = audio->sounds.items[--audio->sounds.count];
      break;
    }
  }
  Mix_FreeChunk(sound->chunk);
  memory_free(sound);
}

void audio_replace(Audio *audio, Sound *sound, const Sound *replacement) {
  for (int channel = 0; channel < AUDIO_VOICES; channel++) {
    Voice voice = audio->voices[channel];
    if (voice.sound == sound && voice.options.loop) {
      Mix_HaltChannel(channel);
      audio_play(audio, replacement, &voice.options);
    }
  }
  audio_unload(audio, sound);
}

static int16_t blend(int16_t from, int16_t to, double share) {
  return (int16_t)(from + (to - from) * share);
}

static Mix_Chunk repitch(const Mix_Chunk *chunk, double pitch) {
  const Frame *source = (const Frame *)chunk->abuf;
  size_t source_count = chunk->alen / sizeof(Frame);
  size_t count = source_count < 2 ? 0 : (size_t)((double)(source_count - 1) / pitch);
  Frame *frames = memory_new(count + 1, sizeof *frames);
  for (size_t i = 0; i < count; i++) {
    double place = (double)i * pitch;
    const Frame *pair = &source[(size_t)place];
    double share = place - floor(place);
    frames[i].left = blend(pair[0].left, pair[1].left, share);
    frames[i].right = blend(pair[0].right, pair[1].right, share);
  }
  return (Mix_Chunk){
      .abuf = (Uint8 *)frames, .alen = (Uint32)(count * sizeof *frames), .volume = MIX_MAX_VOLUME};
}

static void silence(Audio *audio, int channel) {
  Mix_HaltChannel(channel);
  memory_free(audio->voices[channel].repitched.abuf);
  audio->voices[channel] = (Voice){0};
}

// A free channel, or else the one that has played longest. Loops are the last to be cut off.
static int choose_channel(void) {
  int channel = Mix_GroupAvailable(ANY_GROUP);
  if (channel < 0) {
    channel = Mix_GroupOldest(false);
  }
  return channel < 0 ? Mix_GroupOldest(ANY_GROUP) : channel;
}

static void apply_volume(const Audio *audio, int channel) {
  double volume = audio->effects_volume * audio->voices[channel].options.volume;
  Mix_Volume(channel, (int)lround(volume * MIX_MAX_VOLUME));
}

void audio_play(Audio *audio, const Sound *sound, const SoundOptions *options) {
  int channel = choose_channel();
  silence(audio, channel);
  Voice *voice = &audio->voices[channel];
  voice->sound = sound;
  voice->options = *options;

  Mix_Chunk *chunk = sound->chunk;
  if (options->pitch != 1) {
    voice->repitched = repitch(chunk, options->pitch);
    chunk = &voice->repitched;
  }
  apply_volume(audio, channel);
  Mix_SetPanning(channel, (Uint8)(UINT8_MAX * fmin(1, 1 - options->pan)),
                 (Uint8)(UINT8_MAX * fmin(1, 1 + options->pan)));
  Mix_GroupChannel(channel, options->loop);
  Mix_PlayChannel(channel, chunk, options->loop ? FOR_EVER : 0);
}

void audio_stop(Audio *audio, const Sound *sound) {
  for (int channel = 0; channel < AUDIO_VOICES; channel++) {
    if (!sound || audio->voices[channel].sound == sound) {
      silence(audio, channel);
    }
  }
}

void audio_stop_loops(Audio *audio) {
  for (int channel = 0; channel < AUDIO_VOICES; channel++) {
    if (audio->voices[channel].options.loop) {
      silence(audio, channel);
    }
  }
}

bool audio_play_music(Audio *audio, const char *bytes, size_t size, bool loop, double fade_seconds,
                      Error *error) {
  void *copy = memory_copy(bytes, size);
  Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromConstMem(copy, (int)size), true);
  if (!music) {
    explain_decoding(error);
    memory_free(copy);
    return false;
  }
  drop_music(audio);
  audio->music = music;
  audio->music_bytes = copy;
  Mix_FadeInMusic(music, loop ? FOR_EVER : 1, (int)(fade_seconds * 1000));
  return true;
}

void audio_stop_music(Audio *audio, double fade_seconds) {
  if (audio->music) {
    Mix_FadeOutMusic((int)(fade_seconds * 1000));
  }
}

void audio_set_volumes(Audio *audio, double effects, double music) {
  audio->effects_volume = effects;
  for (int channel = 0; channel < AUDIO_VOICES; channel++) {
    apply_volume(audio, channel);
  }
  Mix_VolumeMusic((int)lround(music * MIX_MAX_VOLUME));
}
