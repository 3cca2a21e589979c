#include "sound/studio.h"

static Stereo heard[4 * RATE];

// A click shows as a sharp bend.
static double sharpest_bend(int from, int to) {
  double sharpest = 0;
  for (int i = from + 2; i < to; i++) {
    sharpest = fmax(sharpest, fabsf(heard[i].left - 2 * heard[i - 1].left + heard[i - 2].left));
  }
  return sharpest;
}

static double bend_of_tone(double hertz) {
  return 0.5 * pow(TURN * hertz / RATE, 2);
}

static MixerCommand looping(Sound *sound) {
  MixerCommand command = plainly(sound);
  command.loop_end = sound_info(sound)->seconds;
  return command;
}

TEST(a_sound_plays_once_untouched_at_its_volume_and_pan) {
  MixerCommand command = plainly(tone(0, RATE, 0.1));
  command.volume = command.gain = command.pan = 0.5;
  Mixer *mixer = playing(command, RATE);
  mixer_render(mixer, heard, RATE);
  for (int i = 0; i < RATE; i++) {
    assert_near(heard[i].left, i < RATE / 10 ? 0.0625 : 0, 0);
    assert_near(heard[i].right, i < RATE / 10 ? 0.125 : 0, 0);
  }
  mixer_destroy(mixer);
}

// Each tone loops while it is measured, so the join is measured too.
TEST(any_rate_and_pitch_is_clean) {
  const int rates[] = {8000, 11025, 22050, 32000, 44100, 48000, 96000, 192000};
  const int devices[] = {44100, 48000, 96000};
  const double pitches[] = {0.25, 0.8, 1, 1.2, 2, 4};
  double worst = -200;
  for (int nth = 0; nth < 8 * 3 * 6; nth++) {
    int rate = rates[nth % 8];
    int device = devices[nth / 8 % 3];
    MixerCommand command = looping(tone(3000, rate, 0.04));
    command.pitch = pitches[nth / 24];
    Mixer *mixer = playing(command, device);
    mixer_render(mixer, heard, 2000 + device / 5);
    double steps = device > 65535 ? 2 : 1; // in which the mixer sets a rate, in Hz
    double hertz = 3000 * round(rate * command.pitch / steps) * steps / rate;
    Purity purity = measure(heard + 2000, device / 5, hertz, device);
    assert_near(purity.amplitude, 0.5, 0.01);
    worst = fmax(worst, purity.noise);
    mixer_destroy(mixer);
  }
  print_message("the worst noise and distortion is %.1f dB\n", worst);
  assert_true(worst < -90);
}

TEST(what_is_too_high_for_the_device_does_not_fold_back) {
  MixerCommand command = looping(tone(15000, RATE, 0.1));
  command.pitch = 2;
  Mixer *mixer = playing(command, RATE);
  mixer_render(mixer, heard, RATE);
  assert_true(measure(heard + RATE / 2, RATE / 10, 100, RATE).noise < -90);
  mixer_destroy(mixer);
}

TEST(pitch_changes_the_length_and_the_end_is_not_cut) {
  MixerCommand command = plainly(tone(0, 22050, 1));
  command.pitch = 1.25;
  Mixer *mixer = playing(command, RATE);
  mixer_render(mixer, heard, RATE);
  int loud = 0;
  for (int i = 0; i < RATE; i++) {
    loud += heard[i].left > 0.25;
  }
  assert_near(loud, RATE / 1.25, 1);
  mixer_destroy(mixer);
}

TEST(resampling_keeps_the_sides_apart_and_gives_mono_to_both) {
  File file = begin_wav(PCM, 2, 22050, 16);
  put_chunk(&file, "data", (int16_t[]){8192, -4096}, 4);
  Sound *sounds[] = {load(file), tone(0, 22050, 1)};
  const Stereo levels[] = {{0.25F, -0.125F}, {0.5F, 0.5F}};
  for (int i = 0; i < 2; i++) {
    Mixer *mixer = playing(looping(sounds[i]), RATE);
    mixer_render(mixer, heard, 1000);
    assert_near(heard[999].left, levels[i].left, 1e-3);
    assert_near(heard[999].right, levels[i].right, 1e-3);
    mixer_destroy(mixer);
  }
}

TEST(a_sweep_of_pitch_does_not_click) {
  MixerCommand command = looping(tone(200, RATE, 1));
  Mixer *mixer = playing(command, RATE);
  command.action = MIXER_SET;
  const int frame = RATE / 60;
  for (int nth = 0; nth < 240; nth++) {
    mixer_render(mixer, heard + (ptrdiff_t)nth * frame, frame);
    command.pitch = pow(2, sin(nth / 10.0));
    mixer_apply(mixer, &command);
  }
  assert_near(sharpest_bend(0, 240 * frame), bend_of_tone(400), 0.25 * bend_of_tone(400));
  mixer_destroy(mixer);
}

TEST(a_pause_keeps_the_place_and_neither_it_nor_a_stop_clicks) {
  MixerCommand command = plainly(tone(0, RATE, 1));
  Mixer *mixer = playing(command, RATE);
  command.action = MIXER_SET;
  const int quarter = RATE / 4;
  for (int nth = 0; nth < 8; nth++) {
    command.is_paused = nth >= 1 && nth <= 4;
    command.action = nth == 7 ? MIXER_STOP : MIXER_SET;
    mixer_apply(mixer, &command);
    mixer_render(mixer, heard + (ptrdiff_t)nth * quarter, quarter);
  }
  assert_near(heard[RATE].left, 0, 0);
  assert_near(heard[7 * quarter - 1].left, 0.5, 0);
  assert_near(heard[7 * quarter + 1000].left, 0, 0);
  assert_true(sharpest_bend(0, 8 * quarter) < 0.002);
  mixer_destroy(mixer);
}

TEST(a_cross_fade_keeps_an_even_power) {
  MixerCommand old = looping(tone(0, RATE, 1));
  old.pan = -1;
  Mixer *mixer = playing(old, RATE);
  MixerCommand next = looping(tone(0, RATE, 1));
  old.action = MIXER_STOP;
  next.voice = 2;
  next.pan = next.fade = old.fade = 1;
  mixer_apply(mixer, &old);
  mixer_apply(mixer, &next);
  sound_release(next.sound);
  mixer_render(mixer, heard, 2 * RATE);
  for (int i = 0; i < 2 * RATE; i++) {
    assert_near(hypotf(heard[i].left, heard[i].right), 0.5, 1e-3);
  }
  assert_near(heard[RATE / 2].left, heard[RATE / 2].right, 1e-3);
  assert_near(heard[RATE + 200].left, 0, 0);
  mixer_destroy(mixer);
}

TEST(a_loop_plays_its_lead_in_once_and_repeats_to_the_frame) {
  int16_t samples[100];
  for (int i = 0; i < 100; i++) {
    samples[i] = (int16_t)i;
  }
  File file = begin_wav(PCM, 1, RATE, 16);
  put_chunk(&file, "data", samples, sizeof samples);
  MixerCommand command = plainly(load(file));
  command.loop_start = 30.0 / RATE;
  command.loop_end = 70.0 / RATE;
  Mixer *mixer = playing(command, RATE);
  mixer_render(mixer, heard, 1000);
  for (int i = 0; i < 1000; i++) {
    assert_near(heard[i].left * 32768, i < 30 ? i : 30 + (i - 30) % 40, 0);
  }
  mixer_destroy(mixer);
}

TEST(a_flood_is_turned_down_rather_than_clipped_and_spares_a_loop) {
  Mixer *mixer = playing(looping(tone(0, RATE, 0.01)), RATE);
  MixerCommand flood = plainly(tone(1000, RATE, 0.1));
  for (int i = 0; i < 2 * MIXER_VOICES; i++) {
    mixer_apply(mixer, &flood);
  }
  sound_release(flood.sound);
  mixer_render(mixer, heard, 4 * RATE);
  Purity purity = measure(heard, RATE / 10, 1000, RATE);
  assert_near(purity.amplitude, 1, 0.01);
  assert_true(purity.noise < -30);
  assert_near(heard[4 * RATE - 1].left, 0.5, 1e-3);
  mixer_destroy(mixer);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sound_plays_once_untouched_at_its_volume_and_pan),
      cmocka_unit_test(any_rate_and_pitch_is_clean),
      cmocka_unit_test(what_is_too_high_for_the_device_does_not_fold_back),
      cmocka_unit_test(pitch_changes_the_length_and_the_end_is_not_cut),
      cmocka_unit_test(resampling_keeps_the_sides_apart_and_gives_mono_to_both),
      cmocka_unit_test(a_sweep_of_pitch_does_not_click),
      cmocka_unit_test(a_pause_keeps_the_place_and_neither_it_nor_a_stop_clicks),
      cmocka_unit_test(a_cross_fade_keeps_an_even_power),
      cmocka_unit_test(a_loop_plays_its_lead_in_once_and_repeats_to_the_frame),
      cmocka_unit_test(a_flood_is_turned_down_rather_than_clipped_and_spares_a_loop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
