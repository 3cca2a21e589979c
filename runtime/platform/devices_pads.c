#include "platform/devices_pads.h"

static const double STICK_DEAD_ZONE = 0.2;
static const double TRIGGER_DEAD_ZONE = 0.05;

// 0 if it has none.
static int number_of(const Pads *pads, SDL_JoystickID id) {
  for (int number = 1; number <= INPUT_PADS; number++) {
    if (pads->by_number[number].controller && pads->by_number[number].id == id) {
      return number;
    }
  }
  return 0;
}

static int free_number(const Pads *pads, SDL_JoystickGUID model) {
  int lowest = 0;
  for (int number = 1; number <= INPUT_PADS; number++) {
    const Pad *pad = &pads->by_number[number];
    if (!pad->controller && memcmp(&pad->model, &model, sizeof model) == 0) {
      return number;
    }
    lowest = !pad->controller && lowest == 0 ? number : lowest;
  }
  return lowest;
}

static PadStyle style_of(SDL_GameController *controller) {
  switch (SDL_GameControllerGetType(controller)) {
  case SDL_CONTROLLER_TYPE_PS3:
  case SDL_CONTROLLER_TYPE_PS4:
  case SDL_CONTROLLER_TYPE_PS5:
    return PAD_PLAYSTATION;
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
    return PAD_NINTENDO;
  default:
    return PAD_XBOX;
  }
}

static void open_new_pads(Pads *pads, InputEvents *events) {
  for (int index = 0; index < SDL_NumJoysticks(); index++) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(index);
    int number = number_of(pads, id) == 0 ? free_number(pads, model) : 0;
    SDL_GameController *controller = number > 0 ? SDL_GameControllerOpen(index) : NULL;
    if (controller) {
      pads->by_number[number] = (Pad){.controller = controller, .id = id, .model = model};
      SDL_GameControllerSetPlayerIndex(controller, number - 1); // for its lights
      LIST_PUSH(*events,
                (InputEvent){.kind = INPUT_PAD, .code = (int)style_of(controller), .pad = number});
    }
  }
}

static void close_pad(Pads *pads, int number, InputEvents *events) {
  if (number > 0) {
    SDL_GameControllerClose(pads->by_number[number].controller);
    pads->by_number[number].controller = NULL;
    LIST_PUSH(*events, (InputEvent){.kind = INPUT_PAD, .code = PAD_ABSENT, .pad = number});
  }
}

static void set_button(Pads *pads, int number, int button, bool down, InputEvents *events) {
  int code = devices_pad_button(button);
  if (number > 0 && code >= 0 && pads->by_number[number].buttons[button] != down) {
    pads->by_number[number].buttons[button] = down;
    LIST_PUSH(*events, (InputEvent){.kind = down ? INPUT_PRESS : INPUT_RELEASE,
                                    .code = input_button_on_pad(code, number)});
  }
}

// A stick's dead zone is round, so that it does not pull diagonals on to the axes.
static double past_dead_zone(const Pad *pad, int axis) {
  bool is_trigger = axis >= INPUT_AXIS_LEFT_TRIGGER;
  double zone = is_trigger ? TRIGGER_DEAD_ZONE : STICK_DEAD_ZONE;
  double tilt = hypot(pad->tilts[axis], is_trigger ? 0 : pad->tilts[axis ^ 1]);
  if (tilt <= zone) {
    return 0;
  }
  return pad->tilts[axis] / tilt * fmin(1, (tilt - zone) / (1 - zone));
}

static void send_axes(Pad *pad, int number, InputEvents *events) {
  for (int axis = 0; axis < INPUT_AXIS_COUNT; axis++) {
    double value = past_dead_zone(pad, axis);
    if (value != pad->axes[axis]) {
      pad->axes[axis] = value;
      LIST_PUSH(*events,
                (InputEvent){.kind = INPUT_AXIS, .code = axis, .value.x = value, .pad = number});
    }
  }
}

static void move_axis(Pads *pads, const SDL_ControllerAxisEvent *motion, InputEvents *events) {
  int number = number_of(pads, motion->which);
  if (number > 0 && motion->axis < INPUT_AXIS_COUNT) {
    Pad *pad = &pads->by_number[number];
    pad->tilts[motion->axis] = fmax(-1, motion->value / (double)SDL_JOYSTICK_AXIS_MAX);
    send_axes(pad, number, events);
  }
}

void pads_handle(Pads *pads, const SDL_Event *event, InputEvents *events) {
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED:
    open_new_pads(pads, events);
    break;
  case SDL_CONTROLLERDEVICEREMOVED:
    close_pad(pads, number_of(pads, event->cdevice.which), events);
    open_new_pads(pads, events);
    break;
  case SDL_CONTROLLERAXISMOTION:
    move_axis(pads, &event->caxis, events);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    set_button(pads, number_of(pads, event->cbutton.which), event->cbutton.button,
               event->cbutton.state == SDL_PRESSED, events);
    break;
  default:
    break;
  }
}

void pads_release(Pads *pads, InputEvents *events) {
  for (int number = 1; number <= INPUT_PADS; number++) {
    Pad *pad = &pads->by_number[number];
    if (!pad->controller) {
      continue;
    }
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
      set_button(pads, number, button, false, events);
    }
    memset(pad->tilts, 0, sizeof pad->tilts);
    send_axes(pad, number, events);
  }
}

void pads_rumble(Pads *pads, int number, double low, double high, double seconds) {
  for (int each = 1; each <= INPUT_PADS; each++) {
    SDL_GameController *controller = pads->by_number[each].controller;
    if (controller && (number == 0 || number == each)) {
      Uint32 milliseconds = (Uint32)fmax(1, seconds * 1000); // to SDL, 0 is for ever
      SDL_GameControllerRumble(controller, (Uint16)(low * UINT16_MAX), (Uint16)(high * UINT16_MAX),
                               milliseconds);
    }
  }
}
