#include "platform/devices_keymap.h"

#include <string.h>

static const char US_PLAIN[] = "1234567890-=[]\\;'`,./ ";
static const char US_SHIFTED[] = "!@#$%^&*()_+{}|:\"~<>? ";

// A key code is a Unicode character, unless the key types nothing.
static bool write_character(SDL_Keycode key, char *text) {
  if (key < ' ' || key == SDLK_DELETE || key > 0xffff) {
    return false;
  }
  if (key < 0x80) {
    text[0] = (char)key;
  } else if (key < 0x800) {
    text[0] = (char)(0xc0 | key >> 6);
    text[1] = (char)(0x80 | (key & 0x3f));
  } else {
    text[0] = (char)(0xe0 | key >> 12);
    text[1] = (char)(0x80 | ((key >> 6) & 0x3f));
    text[2] = (char)(0x80 | (key & 0x3f));
  }
  return true;
}

void keymap_update(Keymap *keymap, InputEvents *events) {
  for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
    int code = devices_key_button(scancode);
    if (code < 0 || input_us_character(code) == 0) {
      continue;
    }
    InputEvent event = {.kind = INPUT_LABEL, .code = code};
    SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
    if (key != input_us_character(code)) {
      write_character(key, event.text);
    }
    if (strcmp(event.text, keymap->labels[code]) != 0) {
      memcpy(keymap->labels[code], event.text, INPUT_LABEL_SIZE);
      LIST_PUSH(*events, event);
    }
  }
}

static bool is_us(const Keymap *keymap) {
  static const Keymap us = {0};
  return memcmp(keymap, &us, sizeof us) == 0;
}

bool keymap_guess_text(const Keymap *keymap, const SDL_Keysym *key, char *text) {
  if (key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI | KMOD_MODE) ||
      !write_character(key->sym, text)) {
    return false;
  }
  bool is_shifted = (key->mod & KMOD_SHIFT) != 0;
  if (key->sym >= 'a' && key->sym <= 'z') {
    bool is_capital = is_shifted != ((key->mod & KMOD_CAPS) != 0);
    text[0] = (char)(is_capital ? SDL_toupper(key->sym) : key->sym);
    return true;
  }
  const char *plain = strchr(US_PLAIN, text[0]);
  if (is_shifted && plain && is_us(keymap)) {
    text[0] = US_SHIFTED[plain - US_PLAIN];
    return true;
  }
  return !is_shifted;
}
