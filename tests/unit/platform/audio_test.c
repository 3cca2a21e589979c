// Listens to the mixer through SDL's `disk` driver, which writes what it would play to a file.
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/audio.h"
#include "platform/sound_file.h"

enum {
  FRAMES = 2000,
  LEVEL = 8000,
  LISTEN_BYTES = 80000
};

typedef struct Wav {
  char riff[4];
  uint32_t riff_size;
  char wave_and_format[8];
  uint32_t format_size;
  uint16_t encoding, channels;
  uint32_t rate, bytes_a_second;
  uint16_t frame_size, bits;
  char data[4];
  uint32_t data_size;
  int16_t samples[FRAMES];
} Wav;

// How many frames were not silent, and the highest level on each side.
typedef struct Heard {
  int frames, left, right;
} Heard;

static char output[] = "/tmp/retrace-audio-XXXXXX";
static Error error;

static Wav steady_wav(int16_t level) {
  Wav wav = {"RIFF",
             sizeof wav - 8,
             "WAVEfmt ",
             16,
             1,
             1,
             AUDIO_SAMPLES_A_SECOND,
             2 * AUDIO_SAMPLES_A_SECOND,
             2,
             16,
             "data",
             sizeof wav.samples,
             {0}};
  for (int i = 0; i < FRAMES; i++) {
    wav.samples[i] = level;
  }
  return wav;
}

static Sound *load(Audio *audio, int16_t level) {
  Wav wav = steady_wav(level);
  return audio_load(audio, (const char *)&wav, sizeof wav, &error);
}

static off_t output_size(void) {
  struct stat status;
  assert_int_equal(stat(output, &status), 0);
  return status.st_size;
}

// Lets the mixer play for ten times the length of a test sound, then closes it.
static Heard listen_and_close(Audio *audio) {
  off_t enough = output_size() + LISTEN_BYTES;
  while (output_size() < enough) {
    usleep(1000);
  }
  audio_close(audio);

  Heard heard = {0};
  FILE *file = fopen(output, "rb");
  int16_t frame[2];
  while (fread(frame, sizeof frame, 1, file) == 1) {
    heard.frames += frame[0] != 0 || frame[1] != 0;
    heard.left = frame[0] > heard.left ? frame[0] : heard.left;
    heard.right = frame[1] > heard.right ? frame[1] : heard.right;
  }
  fclose(file);
  return heard;
}

static Heard play(SoundOptions options) {
  Audio *audio = audio_open(&error);
  audio_play(audio, load(audio, LEVEL), &options);
  return listen_and_close(audio);
}

TEST(an_effect_plays_once_at_its_volume) {
  Heard heard = play((SoundOptions){.volume = 0.5, .pitch = 1});
  assert_int_equal(heard.frames, FRAMES);
  assert_int_equal(heard.left, LEVEL / 2);
  assert_int_equal(heard.right, LEVEL / 2);
}

TEST(pitch_changes_the_length_and_pan_the_side) {
  Heard heard = play((SoundOptions){.volume = 1, .pitch = 2, .pan = 1});
  assert_near(heard.frames, FRAMES / 2.0, 1);
  assert_int_equal(heard.left, 0);
  assert_near(heard.right, LEVEL, 1);
}

TEST(a_loop_goes_on_with_the_sound_that_replaces_it) {
  Audio *audio = audio_open(&error);
  Sound *quiet = load(audio, 1);
  audio_play(audio, quiet, &(SoundOptions){.volume = 1, .pitch = 1, .loop = true});
  audio_replace(audio, quiet, load(audio, LEVEL));
  Heard heard = listen_and_close(audio);
  assert_true(heard.frames > 5 * FRAMES);
  assert_int_equal(heard.left, LEVEL);
}

TEST(a_flood_of_effects_does_not_cut_off_a_loop) {
  Audio *audio = audio_open(&error);
  audio_play(audio, load(audio, LEVEL), &(SoundOptions){.volume = 1, .pitch = 1, .loop = true});
  Sound *silent = load(audio, 0);
  for (int i = 0; i < 10 * AUDIO_VOICES; i++) {
    audio_play(audio, silent, &(SoundOptions){.volume = 1, .pitch = 0.5});
  }
  assert_true(listen_and_close(audio).frames > 5 * FRAMES);
}

TEST(music_loops_and_outlasts_a_file_that_cannot_be_decoded) {
  Audio *audio = audio_open(&error);
  Wav wav = steady_wav(LEVEL);
  audio_set_volumes(audio, 1, 0.25);
  assert_true(audio_play_music(audio, (const char *)&wav, sizeof wav, true, 0, &error));
  wav.encoding = 0x1234;
  assert_false(audio_play_music(audio, (const char *)&wav, sizeof wav, true, 0, &error));
  assert_non_null(strstr(error.message, "cannot be decoded"));
  Heard heard = listen_and_close(audio);
  assert_true(heard.frames > 5 * FRAMES);
  assert_int_equal(heard.left, LEVEL / 4);
}

TEST(a_wav_file_is_refused_wherever_it_is_cut) {
  Wav wav = steady_wav(LEVEL);
  double seconds = 0;
  assert_true(sound_file_check((const char *)&wav, sizeof wav, &seconds, &error));
  assert_near(seconds, (double)FRAMES / AUDIO_SAMPLES_A_SECOND, 1e-12);
  for (size_t size = 0; size < sizeof wav; size++) {
    assert_false(sound_file_check((const char *)&wav, size, &seconds, &error));
    assert_non_null(strstr(error.message, "cut short"));
  }
}

TEST(a_wav_file_that_was_written_to_a_pipe_is_whole) {
  Wav wav = steady_wav(LEVEL);
  wav.riff_size = wav.data_size = UINT32_MAX;
  double seconds = 0;
  assert_true(sound_file_check((const char *)&wav, sizeof wav, &seconds, &error));
  assert_near(seconds, (double)FRAMES / AUDIO_SAMPLES_A_SECOND, 1e-12);
}

int main(void) {
  close(mkstemp(output));
  setenv("SDL_AUDIODRIVER", "disk", true);
  setenv("SDL_DISKAUDIOFILE", output, true);
  setenv("SDL_DISKAUDIODELAY", "1", true);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_effect_plays_once_at_its_volume),
      cmocka_unit_test(pitch_changes_the_length_and_pan_the_side),
      cmocka_unit_test(a_loop_goes_on_with_the_sound_that_replaces_it),
      cmocka_unit_test(a_flood_of_effects_does_not_cut_off_a_loop),
      cmocka_unit_test(music_loops_and_outlasts_a_file_that_cannot_be_decoded),
      cmocka_unit_test(a_wav_file_is_refused_wherever_it_is_cut),
      cmocka_unit_test(a_wav_file_that_was_written_to_a_pipe_is_whole),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  unlink(output);
  return failures;
}
