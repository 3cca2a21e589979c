// One SDL event may make no input event or many, so they pass through a queue.
#include "platform/devices.h"

#include <SDL.h>

#include "base/memory.h"
#include "platform/devices_keymap.h"
#include "platform/devices_names.h"
#include "platform/devices_pads.h"

struct Devices {
  Window *window;
  InputEvents queue;
  size_t queue_start;
  Pads pads;
  Keymap keymap;
  bool held[INPUT_MAX_BUTTONS];
  bool is_unfocused;
  bool watches_gamepads;
  bool is_typing;
  bool quit;
};

Devices *devices_open(Window *window) {
  Devices *devices = memory_new(1, sizeof *devices);
  devices->window = window;
  SDL_StopTextInput();
  keymap_update(&devices->keymap, &devices->queue);
  return devices;
}

void devices_watch_gamepads(Devices *devices) {
  if (!devices->watches_gamepads) {
    // Otherwise SDL swaps A with B, and X with Y, on Nintendo's pads.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    devices->watches_gamepads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  }
}

void devices_set_typing(Devices *devices, bool on) {
  if (on && !devices->is_typing) {
    SDL_StartTextInput();
  } else if (!on && devices->is_typing) {
    SDL_StopTextInput();
    LIST_PUSH(devices->queue, (InputEvent){.kind = INPUT_COMPOSITION});
  }
  devices->is_typing = on;
}

void devices_rumble(Devices *devices, int pad, double low, double high, double seconds) {
  pads_rumble(&devices->pads, pad, low, high, seconds);
}

void devices_close(Devices *devices) {
  if (devices->watches_gamepads) {
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); // which closes each of them
  }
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

static void set_focus(Devices *devices, bool has_focus) {
  if (devices->is_unfocused == has_focus) {
    devices->is_unfocused = !has_focus;
    send_value(devices, INPUT_FOCUS, has_focus, (Vec2){0, 0});
  }
}

static void handle_window(Devices *devices, const SDL_WindowEvent *event) {
  if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
    pads_release(&devices->pads, &devices->queue);
    for (int code = 0; code < INPUT_MAX_BUTTONS; code++) {
      set_button(devices, code, false);
    }
    set_focus(devices, false);
  } else if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
    set_focus(devices, true);
  }
}

// Text input starts a frame after a field takes the focus, and a quick typist is ahead of it.
static void type_without_input_method(Devices *devices, const SDL_Keysym *key) {
  char text[INPUT_LABEL_SIZE] = "";
  if (!devices->is_typing && keymap_guess_text(&devices->keymap, key, text)) {
    send_text(devices, INPUT_TEXT, text);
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
    type_without_input_method(devices, &key->keysym);
  }
}

static void handle(Devices *devices, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    devices->quit = true;
    break;
  case SDL_WINDOWEVENT:
    handle_window(devices, &event->window);
    break;
  case SDL_KEYMAPCHANGED:
    keymap_update(&devices->keymap, &devices->queue);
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
  default:
    pads_handle(&devices->pads, event, &devices->queue);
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
