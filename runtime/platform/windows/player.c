#include "platform/windows/player.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "platform/files.h"
#include "wide.h"

enum {
  LONGEST_NAME = 1024,
  LARGEST_LOG = 1 << 28,
  SHOWN_BYTES = 1200, // of the log's end
};

static struct {
  char *name; // of the game, which is also its save folder's
  char *log_path;
  HANDLE first_stderr; // where the program was told to write errors, if anywhere
} player;

bool player_is_packed(void) {
  const char *image = (const char *)GetModuleHandleW(NULL);
  const IMAGE_NT_HEADERS *headers =
      (const IMAGE_NT_HEADERS *)(image + ((const IMAGE_DOS_HEADER *)image)->e_lfanew);
  return headers->OptionalHeader.Subsystem == IMAGE_SUBSYSTEM_WINDOWS_GUI;
}

static char *joined(const char *first, const char *second, const char *third) {
  char *all = memory_new(strlen(first) + strlen(second) + strlen(third) + 1, 1);
  stpcpy(stpcpy(stpcpy(all, first), second), third);
  return all;
}

static char *program_folder(void) {
  char *path = files_program_path();
  *strrchr(path, '/') = '\0';
  return path;
}

static char *read_name(const char *folder) {
  char *path = files_join(folder, "runtime/name.txt");
  Bytes name;
  Error ignored; // the run itself says that the game's files are missing
  bool is_read = files_read(path, LONGEST_NAME, &name, &ignored);
  memory_free(path);
  return is_read ? name.data : joined("Retrace", "", "");
}

// The same as project.data_folder in Lua, which is not running yet.
static char *save_folder(void) {
  const wchar_t *chosen = _wgetenv(L"RETRACE_DATA");
  if (chosen && chosen[0]) {
    return narrow_path(chosen);
  }
  char *data = files_data_folder();
  char *folder = joined(data ? data : ".", "/retrace/", player.name);
  memory_free(data);
  return folder;
}

static bool is_given(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  return handle && handle != INVALID_HANDLE_VALUE && GetFileType(handle) != FILE_TYPE_UNKNOWN;
}

// The last run's log is kept too, since a player is likely to try again before reporting anything.
static void open_log(void) {
  char *folder = save_folder();
  char *previous = files_join(folder, "previous-log.txt");
  player.log_path = files_join(folder, "log.txt");
  Error ignored; // a game can be played without a log
  files_make_folders(folder, &ignored);
  rename(player.log_path, previous);
  memory_free(previous);
  memory_free(folder);

  bool has_stdout = is_given(STD_OUTPUT_HANDLE);
  if (is_given(STD_ERROR_HANDLE)) {
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_ERROR_HANDLE), GetCurrentProcess(),
                    &player.first_stderr, 0, false, DUPLICATE_SAME_ACCESS);
  }
  wchar_t *path = wide_path(player.log_path);
  _wfreopen(path, L"ab", stderr);
  if (!has_stdout) {
    _wfreopen(path, L"ab", stdout);
  }
  memory_free(path);
}

// The last whole lines that fit in the dialog.
static const char *ending(Bytes log) {
  if (log.size <= SHOWN_BYTES) {
    return log.data;
  }
  const char *start = log.data + log.size - SHOWN_BYTES;
  const char *line_end = strchr(start, '\n');
  return line_end && line_end[1] ? line_end + 1 : start;
}

static void show_failure(Bytes log) {
  char *reason = joined("The game has stopped because of an error.\n\n", ending(log), "\n");
  char *message = joined(reason, "The whole log is in ", player.log_path);
  wchar_t *wide_message = wide_text(message);
  wchar_t *wide_name = wide_text(player.name);
  // A full-screen window that no longer draws would hide the dialog.
  ShowWindow(GetActiveWindow(), SW_HIDE);
  MSG unused;
  PeekMessageW(&unused, NULL, WM_QUIT, WM_QUIT, PM_REMOVE);
  MessageBoxW(NULL, wide_message, wide_name, MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST);
  memory_free(wide_name);
  memory_free(wide_message);
  memory_free(message);
  memory_free(reason);
}

// Nobody is there to close a dialog in a run from a script.
static bool is_unattended(void) {
  return wcsstr(GetCommandLineW(), L" --headless") || wcsstr(GetCommandLineW(), L" --ticks");
}

static void finish(bool has_failed) {
  fflush(NULL);
  Bytes log = {0};
  Error error;
  if (!files_read(player.log_path, LARGEST_LOG, &log, &error)) {
    log.data = joined("The log cannot be read: ", error.message, "\n");
  }
  DWORD written = 0;
  if (player.first_stderr) {
    WriteFile(player.first_stderr, log.data, (DWORD)log.size, &written, NULL);
  }
  if (has_failed && !is_unattended()) {
    show_failure(log);
  }
  memory_free(log.data);
}

static void finish_on_exit(int status, void *unused) {
  (void)unused;
  finish(status != 0);
}

static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception) {
  const EXCEPTION_RECORD *record = exception->ExceptionRecord;
  fprintf(stderr, "retrace: crashed with exception %08lx at %p; the program is at %p\n",
          record->ExceptionCode, record->ExceptionAddress, (void *)GetModuleHandleW(NULL));
  finish(true);
  return EXCEPTION_EXECUTE_HANDLER;
}

void player_begin(Words *command) {
  char *folder = program_folder();
  player.name = read_name(folder);
  char *setting = joined("RETRACE_SAVE_FOLDER", "=", player.name);
  wchar_t *wide_setting = wide_text(setting);
  _wputenv(wide_setting);
  memory_free(wide_setting);
  memory_free(setting);
  open_log();
  on_exit(finish_on_exit, NULL);
  SetUnhandledExceptionFilter(on_crash);

  LIST_PUSH(*command, "run");
  LIST_PUSH(*command, "--release");
  LIST_PUSH(*command, "--project");
  LIST_PUSH(*command, files_join(folder, "game"));
  memory_free(folder);
}
