// A sound file in memory, shared by all that play it. Making one decodes nothing.
#pragma once

#include "sound/decoder.h"

typedef struct Sound Sound;

// Keeps a copy of the bytes. The caller has one reference.
Sound *sound_create(const char *bytes, size_t size, Error *error);

// Any thread may call these four.
void sound_retain(Sound *sound);
void sound_release(Sound *sound);
const SoundInfo *sound_info(const Sound *sound);

// Decodes all of it, to find out whether any part is damaged.
bool sound_verify(const Sound *sound, Error *error);

// A decoder at the start, which the sound must outlive. Those of a short Ogg file share what they
// have decoded, so all of a sound's decoders belong to one thread.
Decoder *sound_open(Sound *sound);
