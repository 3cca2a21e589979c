// One SDL event may make no input event or many, so they pass through a queue.
#include "platform/devices.h"

#include <SDL.h>

#include "base/memory.h"
#include "platform/devices_names.h"

static const double STICK_DEAD_ZONE = 0.2;
static const double TRIGGER_DEAD_ZONE = 0.05;

// What one gamepad last reported. SDL numbers the axes as InputAxis does.
typedef struct Pad {
  SDL_GameController *controller;
  SDL_JoystickID id;
  bool buttons[SDL_CONTROLLER_BUTTON_MAX];
  double axes[INPUT_AXIS_COUNT];
} Pad;

struct Devices {
  Window *window;
  LIST(InputEvent) queue;
  size_t queue_start;
  LIST(Pad) pads;
  bool held[INPUT_MAX_BUTTONS];
  double axes[INPUT_AXIS_COUNT];
  bool watches_gamepads;
  bool quit;
};

Devices *devices_open(Window *window) {
  Devices *devices = memory_new(1, sizeof *devices);
  devices->window = window;
  SDL_StartTextInput();
  return devices;
}

void devices_watch_gamepads(Devices *devices) {
  if (!devices->watches_gamepads) {
    devices->watches_gamepads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  }
}

void devices_close(Devices *devices) {
  if (devices->watches_gamepads) {
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); // which closes each of them
  }
  LIST_FREE(devices->pads);
  LIST_FREE(devices->queue);
  memory_free(devices);
}

static void send_value(Devices *devices, InputEventKind kind, int code, Vec2 value) {
  LIST_PUSH(devices->queue, (InputEvent){.kind = kind, .code = code, .value = value});
}

static void send_text(Devices *devices, InputEventKind kind, const char *text) {
  InputEvent event = {.kind = kind};
  SDL_utf8strlcpy(event.text, text, sizeof event.text);
  LIST_PUSH(devices->queue, event);
}

static void send_pointer(Devices *devices, int x, int y) {
  send_value(devices, INPUT_POINTER, 0, window_to_view(devices->window, (Vec2){x, y}));
}

static void set_button(Devices *devices, int code, bool down) {
  if (code >= 0 && devices->held[code] != down) {
    devices->held[code] = down;
    send_value(devices, down ? INPUT_PRESS : INPUT_RELEASE, code, (Vec2){0, 0});
  }
}

// A stick's dead zone is round, so that it does not pull diagonals on to the axes.
static double past_dead_zone(const Pad *pad, int axis) {
  bool is_trigger = axis >= INPUT_AXIS_LEFT_TRIGGER;
  double zone = is_trigger ? TRIGGER_DEAD_ZONE : STICK_DEAD_ZONE;
  double tilt = hypot(pad->axes[axis], is_trigger ? 0 : pad->axes[axis ^ 1]);
  if (tilt <= zone) {
    return 0;
  }
  return pad->axes[axis] / tilt * fmin(1, (tilt - zone) / (1 - zone));
}

// A button is down if it is on any pad, and an axis follows the pad that is pushed furthest.
static void merge_pads(Devices *devices) {
  for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
    bool down = false;
    for (size_t i = 0; i < devices->pads.count; i++) {
      down = down || devices->pads.items[i].buttons[button];
    }
    set_button(devices, devices_pad_button(button), down);
  }
  for (int axis = 0; axis < INPUT_AXIS_COUNT; axis++) {
    double furthest = 0;
    for (size_t i = 0; i < devices->pads.count; i++) {
      double value = past_dead_zone(&devices->pads.items[i], axis);
      furthest = fabs(value) > fabs(furthest) ? value : furthest;
    }
    if (furthest != devices->axes[axis]) {
      devices->axes[axis] = furthest;
      send_value(devices, INPUT_AXIS, axis, (Vec2){furthest, 0});
    }
  }
}

static Pad *find_pad(Devices *devices, SDL_JoystickID id) {
  for (size_t i = 0; i < devices->pads.count; i++) {
    if (devices->pads.items[i].id == id) {
      return &devices->pads.items[i];
    }
  }
  return NULL;
}

static void add_pad(Devices *devices, int index) {
  SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
  SDL_GameController *controller = find_pad(devices, id) ? NULL : SDL_GameControllerOpen(index);
  if (controller) {
    LIST_PUSH(devices->pads, (Pad){.controller = controller, .id = id});
  }
}

static void handle_pad(Devices *devices, SDL_JoystickID id, const SDL_Event *event) {
  Pad *pad = find_pad(devices, id);
  if (!pad) {
    return;
  }
  if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
    SDL_GameControllerClose(pad->controller);
    *pad = devices->pads.items[--devices->pads.count];
  } else if (event->type == SDL_CONTROLLERAXISMOTION) {
    if (event->caxis.axis < INPUT_AXIS_COUNT) {
      pad->axes[event->caxis.axis] = fmax(-1, event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    }
  } else if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
    pad->buttons[event->cbutton.button] = event->cbutton.state == SDL_PRESSED;
  }
  merge_pads(devices);
}

static void release_everything(Devices *devices) {
  for (size_t i = 0; i < devices->pads.count; i++) {
    Pad *pad = &devices->pads.items[i];
    *pad = (Pad){.controller = pad->controller, .id = pad->id};
  }
  merge_pads(devices);
  for (int code = 0; code < INPUT_MAX_BUTTONS; code++) {
    set_button(devices, code, false);
  }
}

static void handle_key_down(Devices *devices, const SDL_KeyboardEvent *key) {
  SDL_Scancode scancode = key->keysym.scancode;
  int code = devices_key_button(scancode);
  bool with_alt = (key->keysym.mod & KMOD_ALT) != 0;
  if (scancode == SDL_SCANCODE_F11 || (scancode == SDL_SCANCODE_RETURN && with_alt)) {
    if (!key->repeat) {
      window_set_fullscreen(devices->window, !window_is_fullscreen(devices->window));
    }
  } else if (key->repeat && code >= 0 && devices->held[code]) {
    send_value(devices, INPUT_REPEAT, code, (Vec2){0, 0});
  } else {
    set_button(devices, code, true);
  }
}

static void handle(Devices *devices, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    devices->quit = true;
    break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
      release_everything(devices);
    }
    break;
  case SDL_KEYDOWN:
    handle_key_down(devices, &event->key);
    break;
  case SDL_KEYUP:
    set_button(devices, devices_key_button(event->key.keysym.scancode), false);
    break;
  case SDL_TEXTINPUT:
    send_text(devices, INPUT_TEXT, event->text.text);
    break;
  case SDL_TEXTEDITING:
    send_text(devices, INPUT_COMPOSITION, event->edit.text);
    break;
  case SDL_MOUSEMOTION:
    send_pointer(devices, event->motion.x, event->motion.y);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    send_pointer(devices, event->button.x, event->button.y);
    set_button(devices, devices_mouse_button(event->button.button),
               event->button.state == SDL_PRESSED);
    break;
  case SDL_MOUSEWHEEL:
    send_value(devices, INPUT_WHEEL, 0, (Vec2){event->wheel.x, -event->wheel.y});
    break;
  case SDL_CONTROLLERDEVICEADDED:
    add_pad(devices, event->cdevice.which);
    break;
  case SDL_CONTROLLERDEVICEREMOVED:
    handle_pad(devices, event->cdevice.which, event);
    break;
  case SDL_CONTROLLERAXISMOTION:
    handle_pad(devices, event->caxis.which, event);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    handle_pad(devices, event->cbutton.which, event);
    break;
  default:
    break;
  }
}

bool devices_next(Devices *devices, InputEvent *event) {
  while (devices->queue_start == devices->queue.count) {
    devices->queue_start = devices->queue.count = 0;
    SDL_Event next;
    if (!SDL_PollEvent(&next)) {
      return false;
    }
    handle(devices, &next);
  }
  *event = devices->queue.items[devices->queue_start++];
  return true;
}

bool devices_take_quit(Devices *devices) {
  bool quit = devices->quit;
  devices->quit = false;
  return quit;
}
