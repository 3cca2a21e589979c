// The two ADPCM encodings of WAV files. Each block decodes by itself, to interleaved samples.
#pragma once

#include "sound/formats.h"

// How many frames a block of that many bytes holds.
int32_t adpcm_ima_frames(size_t size, int channels);
int32_t adpcm_microsoft_frames(size_t size, int channels);

void adpcm_ima_decode(Span block, int channels, int16_t *samples);

// The coefficients are the pairs of 16-bit numbers in the file's format chunk.
void adpcm_microsoft_decode(Span block, int channels, Span coefficients, int16_t *samples);
