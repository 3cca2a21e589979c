#include "sound/studio.h"

#include "sound/loop_tags.h"

static const int16_t SAMPLES[] = {0x4000, -0x4000, 0x2000, 0};
static Error error;

// Frees the file.
static void expect_left(File file, const double *levels, int count) {
  Sound *sound = load(file);
  Decoder *decoder = sound_open(sound);
  Stereo frames[16];
  assert_int_equal(decoder->read(decoder, frames, 16), count);
  for (int i = 0; i < count; i++) {
    assert_near(frames[i].left * 32768, levels[i], 0.5);
  }
  decoder->close(decoder);
  sound_release(sound);
}

static void expect_samples(File file) {
  expect_left(file, (double[]){0x4000, -0x4000, 0x2000, 0}, 4);
}

static File wav_of(int encoding, int channels, int bits, const void *data, size_t size) {
  File file = begin_wav(encoding, channels, RATE, bits);
  put_chunk(&file, "data", data, size);
  return file;
}

TEST(every_plain_encoding_gives_the_same_levels) {
  expect_samples(wav_of(PCM, 1, 8, "\xc0\x40\xa0\x80", 4));
  expect_samples(wav_of(PCM, 1, 16, SAMPLES, sizeof SAMPLES));
  expect_samples(wav_of(PCM, 1, 24, "\0\0\x40\0\0\xc0\0\0\x20\0\0\0", 12));
  expect_samples(wav_of(PCM, 1, 32, (int32_t[]){1 << 30, -(1 << 30), 1 << 29, 0}, 16));
  expect_samples(wav_of(FLOAT, 1, 32, (float[]){0.5F, -0.5F, 0.25F, NAN}, 16));
  expect_samples(wav_of(FLOAT, 1, 64, (double[]){0.5, -0.5, 0.25, INFINITY}, 32));
  expect_left(wav_of(6, 1, 8, "\xaa\x2a\xd5", 3), (double[]){32256, -32256, 8}, 3);
  expect_left(wav_of(7, 1, 8, "\x80\x00\xff", 3), (double[]){32124, -32124, 0}, 3);
}

TEST(the_centre_of_surround_sound_is_heard) {
  const int16_t frame[] = {0, 0, 2000, 9000, 0, 0};
  expect_left(wav_of(PCM, 6, 16, frame, sizeof frame), (double[]){1000}, 1);
}

static File adpcm_of(const uint16_t *format, size_t format_size, const char *block) {
  File file = {0};
  put(&file, "RIFF\0\0\0\0WAVE", 12);
  put_chunk(&file, "fmt ", format, format_size);
  put_chunk(&file, "data", block, 8);
  return file;
}

TEST(both_kinds_of_adpcm_are_decoded) {
  const uint16_t ima[] = {0x11, 1, 8000, 0, 0, 0, 8, 4, 2, 9};
  expect_left(adpcm_of(ima, sizeof ima, "\x64\0\0\0\x77\x0f\0\0"),
              (double[]){100, 111, 141, 78, 87, 95, 102, 108, 114}, 9);
  const uint16_t microsoft[] = {2, 1, 8000, 0, 0, 0, 8, 4, 8, 4, 1, 256, 0};
  expect_left(adpcm_of(microsoft, sizeof microsoft, "\0\x10\0\x14\0\x0a\0\x2f"),
              (double[]){10, 20, 52, 36}, 4);
}

TEST(a_chunk_of_odd_length_is_passed_with_or_without_its_padding) {
  for (size_t padding = 0; padding < 3; padding++) {
    File file = begin_wav(PCM, 1, RATE, 16);
    put_chunk(&file, "LIST", "odd", 3);
    put(&file, padding == 1 ? "\0" : " ", padding > 0);
    put_chunk(&file, "data", SAMPLES, sizeof SAMPLES);
    expect_samples(file);
  }
}

static void expect_loop(uint32_t first, uint32_t last, int start, int end) {
  File file = wav_of(PCM, 1, 8, "odd count", 9);
  put(&file, "\0", 1);
  uint32_t sampler[15] = {[7] = 1, [11] = first, [12] = last};
  put_chunk(&file, "smpl", sampler, sizeof sampler);
  Sound *sound = load(file);
  assert_int_equal(sound_info(sound)->frames, 9);
  assert_int_equal(sound_info(sound)->loop_start, start);
  assert_int_equal(sound_info(sound)->loop_end, end);
  sound_release(sound);
}

TEST(a_sampler_chunk_gives_the_loop) {
  expect_loop(2, 5, 2, 6);
  expect_loop(2, 500, 2, 9);
  expect_loop(400, 500, 0, 9);
  expect_loop(0, 0, 0, 9);
}

static void expect_tags(char *first, char *second, int start, int end) {
  SoundInfo info = {.rate = 1000};
  loop_tags_read((char *[]){"TITLE=loop", first, second}, 3, &info);
  assert_int_equal(info.loop_start, start);
  assert_int_equal(info.loop_end, end);
}

TEST(comments_give_the_loop) {
  expect_tags("LOOPLENGTH=50", "LOOPSTART=100", 100, 150);
  expect_tags("Loop_Start=100", "loop-end=300", 100, 300);
  expect_tags("LOOPSTART=1.25", "LOOPEND=1:02.5", 1250, 62500);
  expect_tags("LOOPSTART=soon", "LOOPEND=99999999999999999999999", 0, 0);
}

TEST(a_wav_file_is_refused_wherever_it_is_cut) {
  File file = wav_of(PCM, 1, 16, SAMPLES, sizeof SAMPLES);
  for (size_t size = 0; size < file.count; size++) {
    assert_null(sound_create(file.items, size, &error));
    assert_non_null(strstr(error.message, "cut short"));
  }
  LIST_FREE(file);
}

TEST(a_wav_file_that_was_written_to_a_pipe_is_whole) {
  File file = begin_wav(PCM, 1, RATE, 16);
  put(&file, "data\xff\xff\xff\xff", 8);
  put(&file, SAMPLES, sizeof SAMPLES);
  expect_samples(file);
}

TEST(an_unknown_encoding_is_named) {
  File file = wav_of(0x55, 1, 16, SAMPLES, sizeof SAMPLES);
  assert_null(sound_create(file.items, file.count, &error));
  assert_non_null(strstr(error.message, "cannot be decoded (WAV encoding 0x0055"));
  LIST_FREE(file);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_plain_encoding_gives_the_same_levels),
      cmocka_unit_test(the_centre_of_surround_sound_is_heard),
      cmocka_unit_test(both_kinds_of_adpcm_are_decoded),
      cmocka_unit_test(a_chunk_of_odd_length_is_passed_with_or_without_its_padding),
      cmocka_unit_test(a_sampler_chunk_gives_the_loop),
      cmocka_unit_test(comments_give_the_loop),
      cmocka_unit_test(a_wav_file_is_refused_wherever_it_is_cut),
      cmocka_unit_test(a_wav_file_that_was_written_to_a_pipe_is_whole),
      cmocka_unit_test(an_unknown_encoding_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
