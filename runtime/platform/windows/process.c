#include "platform/process.h"

#include <SDL.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/windows/player.h"
#include "wide.h"

// The bytes that are written are the bytes that arrive, as on Linux. Windows cannot buffer by line.
static void ready_streams(void) {
  _fmode = _O_BINARY;
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  setvbuf(stdout, NULL, _IONBF, 0);
  setvbuf(stderr, NULL, _IONBF, 0);
}

static UINT first_code_page;

static void restore_code_page(void) {
  SetConsoleOutputCP(first_code_page);
}

static void make_console_utf8(void) {
  first_code_page = GetConsoleOutputCP();
  if (first_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
    atexit(restore_code_page);
  }
}

// main's own arguments have been through a code page, and may have lost characters.
static void add_command_line(Words *words) {
  int count = 0;
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 1; i < count; i++) {
    LIST_PUSH(*words, narrow_text(wide[i]));
  }
  LocalFree((void *)wide);
}

void process_run(int argc, char **argv, ProcessMain *program) {
  (void)argc;
  (void)argv;
  Words words = {0};
  if (player_is_packed()) {
    player_begin(&words);
  }
  add_command_line(&words);
  ready_streams();
  make_console_utf8();
  SDL_SetMainReady();
  exit(program((int)words.count, words.items));
}

int process_id(void) {
  return (int)GetCurrentProcessId();
}

// The working directory is the one path that has no \\?\ form.
bool process_change_folder(const char *path, Error *error) {
  wchar_t *name = wide_text(path);
  bool ok = SetCurrentDirectoryW(name) || fail_with_last_error(error);
  memory_free(name);
  return ok;
}

static atomic_bool is_asked_to_stop;

// It runs on a thread of its own. When the console is closing, the process ends as it returns.
static BOOL WINAPI on_stop_request(DWORD kind) {
  (void)kind;
  if (!atomic_exchange(&is_asked_to_stop, true)) {
    clock_sleep(PROCESS_SECONDS_TO_STOP);
  }
  return false; // on to Windows' own handler, which ends the process
}

void process_catch_stop_requests(void) {
  SetConsoleCtrlHandler(on_stop_request, true);
}

bool process_is_asked_to_stop(void) {
  return is_asked_to_stop;
}
