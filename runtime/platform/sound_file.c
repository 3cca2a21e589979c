#include "platform/sound_file.h"

#include <stdint.h>
#include <string.h>

enum {
  RIFF_HEADER = 12,
  CHUNK_HEADER = 8,
  FORMAT_SIZE = 16,
  FORMAT_BYTES_A_SECOND = 8,
  // A program that writes to a pipe cannot go back to fill in the size, and claims at least this.
  UNKNOWN_DATA_SIZE = 0x7fff0000,

  PAGE_FLAGS = 5,
  PAGE_POSITION = 6,
  PAGE_SEGMENT_COUNT = 26,
  PAGE_HEADER = 27,
  PAGE_IS_LAST = 4,
  VORBIS_RATE = 12,
  OPUS_SAMPLES_A_SECOND = 48000,
};

typedef struct Span {
  const unsigned char *bytes;
  size_t size;
} Span;

static bool has_text(Span file, size_t at, const char *text) {
  return at + strlen(text) <= file.size && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

// A little-endian number, or 0 past the end.
static uint64_t number_at(Span file, size_t at, size_t width) {
  uint64_t value = 0;
  for (size_t i = 0; i < width && at + width <= file.size; i++) {
    value |= (uint64_t)file.bytes[at + i] << (8 * i);
  }
  return value;
}

static bool cut_short(Error *error) {
  return error_set(error, "the file is cut short; export it again");
}

static bool measure_wav(Span file, double *seconds, Error *error) {
  uint64_t bytes_a_second = 0;
  size_t at = RIFF_HEADER;
  while (at + CHUNK_HEADER <= file.size) {
    size_t body = at + CHUNK_HEADER;
    size_t size = number_at(file, at + 4, 4);
    if (has_text(file, at, "fmt ") && size >= FORMAT_SIZE) {
      bytes_a_second = number_at(file, body + FORMAT_BYTES_A_SECOND, 4);
    } else if (has_text(file, at, "data")) {
      size = size >= UNKNOWN_DATA_SIZE ? file.size - body : size;
      if (size > file.size - body) {
        return cut_short(error);
      }
      if (bytes_a_second == 0) {
        return error_set(error, "the WAV file does not give its sample rate; export it again");
      }
      *seconds = (double)size / (double)bytes_a_second;
      return true;
    }
    at = body + size + size % 2;
  }
  return cut_short(error);
}

static size_t page_body(Span file, size_t page) {
  return page + PAGE_HEADER + number_at(file, page + PAGE_SEGMENT_COUNT, 1);
}

static size_t page_end(Span file, size_t page) {
  size_t body = page_body(file, page);
  size_t end = body;
  for (size_t segment = page + PAGE_HEADER; segment < body; segment++) {
    end += number_at(file, segment, 1);
  }
  return end;
}

static bool measure_ogg(Span file, double *seconds, Error *error) {
  size_t last = 0;
  size_t end = 0;
  while (has_text(file, end, "OggS")) {
    last = end;
    end = page_end(file, last);
  }
  if (end > file.size || !(number_at(file, last + PAGE_FLAGS, 1) & PAGE_IS_LAST)) {
    return cut_short(error);
  }

  size_t codec = page_body(file, 0);
  uint64_t rate = 0;
  if (has_text(file, codec, "\1vorbis")) {
    rate = number_at(file, codec + VORBIS_RATE, 4);
  } else if (has_text(file, codec, "OpusHead")) {
    rate = OPUS_SAMPLES_A_SECOND;
  }
  if (rate == 0) {
    return error_set(error, "the Ogg file holds neither Vorbis nor Opus; export it as Ogg Vorbis");
  }
  *seconds = (double)number_at(file, last + PAGE_POSITION, 8) / (double)rate;
  return true;
}

static bool measure(Span file, double *seconds, Error *error) {
  if (file.size < RIFF_HEADER) {
    return cut_short(error);
  }
  if (has_text(file, 0, "RIFF") && has_text(file, 8, "WAVE")) {
    return measure_wav(file, seconds, error);
  }
  if (has_text(file, 0, "OggS")) {
    return measure_ogg(file, seconds, error);
  }
  return error_set(error, "this is not a WAV or OGG file; convert it to one of those");
}

bool sound_file_check(const char *bytes, size_t size, double *seconds, Error *error) {
  if (size > SOUND_FILE_MAX_BYTES) {
    return error_set(error, "a sound file may be at most %d MB; export it as OGG",
                     SOUND_FILE_MAX_BYTES >> 20);
  }
  if (!measure((Span){(const unsigned char *)bytes, size}, seconds, error)) {
    return false;
  }
  if (*seconds <= 0) {
    return error_set(error, "the file holds no sound; export it again");
  }
  return true;
}
