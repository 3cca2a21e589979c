#include "platform/devices.h"
#include "unit.h"

#include <SDL2/SDL.h>

static Window *window;
static Devices *devices;
static Input input;

static int open_window(void **state __attribute__((unused))) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Error error;
  window = window_open_offscreen(&error);
  if (!window) {
    fail_msg("%s", error.message);
  }
  devices = devices_open(window);
  devices_watch_gamepads(devices);
  return 0;
}

static int close_window(void **state __attribute__((unused))) {
  devices_close(devices);
  window_close(window);
  SDL_Quit();
  return 0;
}

// Makes all that has happened into a tick's input.
static void tick(void) {
  InputEvent event;
  while (devices_next(devices, &event)) {
    input_feed(&input, &event);
  }
  input_begin_tick(&input);
}

static bool is(const char *button, ButtonState state) {
  return (input.tick.buttons[input_button_code(button)] & state) != 0;
}

static double strength(const char *button) {
  return input.tick.strength[input_button_code(button)];
}

static void key(Uint32 type, SDL_Scancode scancode, bool repeat) {
  SDL_PushEvent(&(SDL_Event){.key = {.type = type, .repeat = repeat, .keysym.scancode = scancode}});
}

static SDL_Joystick *plug_in(void) {
  int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                        SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick *pad = SDL_JoystickOpen(index);
  assert_non_null(pad);
  tick();
  tick();
  return pad;
}

static void unplug_last(SDL_Joystick *pad) {
  SDL_JoystickClose(pad);
  SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
  tick();
}

TEST(a_key_is_pressed_repeated_and_released) {
  key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, false);
  tick();
  assert_true(is("left_shift", BUTTON_PRESSED));
  key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, true);
  tick();
  assert_true(is("left_shift", BUTTON_REPEATED));
  assert_false(is("left_shift", BUTTON_PRESSED));
  key(SDL_KEYUP, SDL_SCANCODE_LSHIFT, false);
  key(SDL_KEYDOWN, SDL_SCANCODE_AUDIOMUTE, false); // which has no name
  tick();
  assert_true(is("left_shift", BUTTON_RELEASED));
}

TEST(losing_the_focus_releases_what_is_held) {
  key(SDL_KEYDOWN, SDL_SCANCODE_W, false);
  tick();
  SDL_PushEvent(
      &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
  tick();
  assert_true(is("w", BUTTON_RELEASED));
  assert_false(is("w", BUTTON_DOWN));
  assert_true(input.tick.has_lost_focus && input.tick.is_unfocused);
}

TEST(a_click_is_in_view_coordinates) {
  window_set_view(window, 640, 320, false); // in 64 x 64, it has bars of 16 above and below
  SDL_PushEvent(&(SDL_Event){
      .button = {
          .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .state = 1, .x = 8, .y = 20}});
  SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 2}});
  tick();
  assert_true(is("mouse_right", BUTTON_PRESSED));
  assert_near(input.tick.pointer.x, 80, 0);
  assert_near(input.tick.pointer.y, 40, 0);
  assert_near(input.tick.wheel.y, -2, 0);
}

TEST(text_and_composition_arrive_as_utf8) {
  SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "敵"}});
  SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "てき"}});
  tick();
  assert_string_equal(input.tick.text, "敵");
  assert_string_equal(input.tick.composition, "てき");
}

TEST(a_quit_request_is_taken_once) {
  SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
  tick();
  assert_true(devices_take_quit(devices));
  assert_false(devices_take_quit(devices));
}

TEST(a_pad_works_once_plugged_in_and_lets_go_when_pulled_out) {
  SDL_Joystick *pad = plug_in();
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
  tick();
  assert_true(is("pad_a", BUTTON_PRESSED));
  assert_near(strength("pad_stick_right"), 0, 0);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)(-0.6 * 32767));
  tick();
  assert_near(strength("pad_stick_left"), 0.5, 0.001);
  unplug_last(pad);
  assert_true(is("pad_a", BUTTON_RELEASED));
  assert_near(strength("pad_stick_left"), 0, 0);
}

TEST(two_pads_are_told_apart_and_each_is_any_pad) {
  SDL_Joystick *first = plug_in();
  SDL_Joystick *second = plug_in();
  SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_B, 1);
  SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_B, 1);
  tick();
  assert_true(is("pad1_b", BUTTON_DOWN) && is("pad2_b", BUTTON_DOWN));
  unplug_last(second);
  assert_true(is("pad1_b", BUTTON_DOWN) && is("pad2_b", BUTTON_RELEASED));
  assert_true(is("pad_b", BUTTON_DOWN));
  unplug_last(first);
  assert_false(is("pad_b", BUTTON_DOWN));
}

TEST(a_pad_keeps_its_number_and_a_ninth_waits_for_one) {
  SDL_Joystick *pads[INPUT_PADS + 1];
  for (int i = 0; i <= INPUT_PADS; i++) {
    pads[i] = plug_in();
  }
  SDL_JoystickClose(pads[2]);
  SDL_JoystickDetachVirtual(2);
  tick();
  SDL_JoystickSetVirtualButton(pads[3], SDL_CONTROLLER_BUTTON_X, 1);
  SDL_JoystickSetVirtualButton(pads[INPUT_PADS], SDL_CONTROLLER_BUTTON_Y, 1);
  tick();
  assert_true(is("pad4_x", BUTTON_DOWN) && is("pad3_y", BUTTON_DOWN));
  for (int i = INPUT_PADS; i >= 0; i--) {
    if (i != 2) {
      unplug_last(pads[i]);
    }
  }
  assert_int_equal(input.tick.pads[3], PAD_ABSENT);
}

static int note_rumble(void *motors, Uint16 low, Uint16 high) {
  ((int *)motors)[0] = low;
  ((int *)motors)[1] = high;
  return 0;
}

static SDL_Joystick *plug_in_model(Uint16 vendor, Uint16 product, void *motors) {
  SDL_VirtualJoystickDesc model = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = SDL_CONTROLLER_AXIS_MAX,
                                   .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                   .vendor_id = vendor,
                                   .product_id = product,
                                   .userdata = motors,
                                   .Rumble = note_rumble};
  SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&model));
  tick();
  return pad;
}

TEST(only_the_pad_that_is_named_rumbles) {
  int motors[2][2] = {{0}};
  SDL_Joystick *first = plug_in_model(1, 1, motors[0]);
  SDL_Joystick *second = plug_in_model(1, 2, motors[1]);
  devices_rumble(devices, 2, 1, 0.5, 60);
  assert_memory_equal(motors, ((int[]){0, 0, 65535, 32767}), sizeof motors);
  unplug_last(second);
  unplug_last(first);
}

TEST(a_nintendo_pad_has_its_buttons_by_place) {
  assert_false(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE));
  int motors[2];
  SDL_Joystick *pad = plug_in_model(0x057e, 0x2009, motors);
  assert_int_equal(input.tick.pads[1], PAD_NINTENDO);
  unplug_last(pad);
}

static void strike(SDL_Scancode scancode, SDL_Keycode character, Uint16 modifiers) {
  SDL_PushEvent(
      &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {scancode, character, modifiers, 0}}});
  key(SDL_KEYUP, scancode, false);
}

TEST(text_input_is_off_until_it_is_asked_for) {
  assert_false(SDL_IsTextInputActive());
  strike(SDL_SCANCODE_W, 'z', KMOD_LSHIFT);
  strike(SDL_SCANCODE_9, '9', KMOD_LSHIFT);
  strike(SDL_SCANCODE_S, 's', KMOD_LCTRL);
  tick();
  assert_string_equal(input.tick.text, "Z(");
  devices_set_typing(devices, true);
  assert_true(SDL_IsTextInputActive());
  strike(SDL_SCANCODE_W, 'z', 0);
  tick();
  assert_string_equal(input.tick.text, ""); // that is for the system to send
  devices_set_typing(devices, false);
}

TEST(the_view_is_fitted_and_centred) {
  Letterbox wide = letterbox_fit(2000, 720, 1280, 720, false);
  assert_true(wide.x == 360 && wide.y == 0 && wide.width == 1280 && wide.height == 720);
  Letterbox whole = letterbox_fit(1000, 700, 320, 180, true);
  assert_true(whole.x == 20 && whole.y == 80 && whole.width == 960 && whole.height == 540);
  Letterbox tiny = letterbox_fit(160, 700, 320, 180, true);
  assert_true(tiny.width == 160 && tiny.height == 90);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_key_is_pressed_repeated_and_released),
      cmocka_unit_test(losing_the_focus_releases_what_is_held),
      cmocka_unit_test(a_click_is_in_view_coordinates),
      cmocka_unit_test(text_and_composition_arrive_as_utf8),
      cmocka_unit_test(a_quit_request_is_taken_once),
      cmocka_unit_test(a_pad_works_once_plugged_in_and_lets_go_when_pulled_out),
      cmocka_unit_test(two_pads_are_told_apart_and_each_is_any_pad),
      cmocka_unit_test(a_pad_keeps_its_number_and_a_ninth_waits_for_one),
      cmocka_unit_test(only_the_pad_that_is_named_rumbles),
      cmocka_unit_test(a_nintendo_pad_has_its_buttons_by_place),
      cmocka_unit_test(text_input_is_off_until_it_is_asked_for),
      cmocka_unit_test(the_view_is_fitted_and_centred),
  };
  return cmocka_run_group_tests(tests, open_window, close_window);
}
