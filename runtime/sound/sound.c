#include "sound/sound.h"

#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"

enum {
  LONGEST_CACHED_FRAMES = 500000, // about ten seconds, and 4 MB
  VERIFIED_AT_ONCE = 1024,
};

struct Sound {
  atomic_int references;
  Bytes file;
  SoundInfo info;
  Decoder *filler; // fills the cache, as far as anything has played
  Stereo *cache;
  int64_t cached;
};

typedef struct CacheReader {
  Decoder decoder;
  Sound *sound;
  int64_t next_frame;
} CacheReader;

Sound *sound_create(const char *bytes, size_t size, Error *error) {
  Decoder *decoder = decoder_open(bytes, size, error);
  if (!decoder) {
    return NULL;
  }
  Sound *sound = memory_new(1, sizeof *sound);
  atomic_init(&sound->references, 1);
  sound->file = (Bytes){memory_copy(bytes, size), size};
  sound->info = decoder->info;
  decoder->close(decoder);
  return sound;
}

void sound_retain(Sound *sound) {
  atomic_fetch_add(&sound->references, 1);
}

static void close_filler(Sound *sound) {
  if (sound->filler) {
    sound->filler->close(sound->filler);
    sound->filler = NULL;
  }
}

void sound_release(Sound *sound) {
  if (sound && atomic_fetch_sub(&sound->references, 1) == 1) {
    close_filler(sound);
    memory_free(sound->cache);
    memory_free(sound->file.data);
    memory_free(sound);
  }
}

const SoundInfo *sound_info(const Sound *sound) {
  return &sound->info;
}

// It cannot fail, since the same bytes have been opened before.
static Decoder *open_file(const Sound *sound) {
  Error unused;
  return decoder_open(sound->file.data, sound->file.size, &unused);
}

bool sound_verify(const Sound *sound, Error *error) {
  Decoder *decoder = open_file(sound);
  Stereo frames[VERIFIED_AT_ONCE];
  int64_t total = 0;
  int32_t got = 1;
  while (got > 0 && !decoder->is_damaged) {
    got = decoder->read(decoder, frames, VERIFIED_AT_ONCE);
    total += got;
  }
  bool is_damaged = decoder->is_damaged;
  decoder->close(decoder);
  return !is_damaged || error_set(error, "the sound is damaged after %.1f seconds; export it again",
                                  (double)total / sound->info.rate);
}

static void fill_cache(Sound *sound, int64_t wanted) {
  wanted = wanted < sound->info.frames ? wanted : sound->info.frames;
  while (sound->filler && sound->cached < wanted) {
    int32_t count = (int32_t)(wanted - sound->cached);
    int32_t got = sound->filler->read(sound->filler, sound->cache + sound->cached, count);
    sound->cached += got;
    if (got == 0 || sound->cached == sound->info.frames) {
      close_filler(sound);
    }
  }
}

static int32_t cache_read(Decoder *decoder, Stereo *frames, int32_t count) {
  CacheReader *reader = (CacheReader *)decoder;
  fill_cache(reader->sound, reader->next_frame + count);
  int64_t ready = reader->sound->cached - reader->next_frame;
  if (ready <= 0) {
    return 0;
  }
  count = ready < count ? (int32_t)ready : count;
  memcpy(frames, reader->sound->cache + reader->next_frame, (size_t)count * sizeof *frames);
  reader->next_frame += count;
  return count;
}

static void cache_seek(Decoder *decoder, int64_t frame) {
  ((CacheReader *)decoder)->next_frame = frame;
}

static void cache_close(Decoder *decoder) {
  memory_free(decoder);
}

Decoder *sound_open(Sound *sound) {
  if (!sound->info.is_costly || sound->info.frames > LONGEST_CACHED_FRAMES) {
    return open_file(sound);
  }
  if (!sound->cache) {
    sound->cache = memory_new((size_t)sound->info.frames, sizeof *sound->cache);
    sound->filler = open_file(sound);
  }
  CacheReader *reader = memory_new(1, sizeof *reader);
  reader->sound = sound;
  reader->decoder = (Decoder){.info = sound->info,
                              .rate = sound->info.rate,
                              .read = cache_read,
                              .seek = cache_seek,
                              .close = cache_close};
  return &reader->decoder;
}
