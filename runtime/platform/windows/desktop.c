#include "platform/desktop.h"

#include <SDL.h>
#include <windows.h>

#include "wide.h"

const char *desktop_video_driver(void) {
  // On a high-DPI screen a window is then measured in points, and drawn in all its pixels.
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  return NULL;
}

// Each value of the key is a font's file: a whole path, or a name in Windows' own folder.
static void visit_registered_fonts(HKEY root, FileVisitor *visit, void *data) {
  HKEY key = NULL;
  if (RegOpenKeyExW(root, L"Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts", 0, KEY_READ,
                    &key) != ERROR_SUCCESS) {
    return;
  }
  wchar_t windows[MAX_PATH] = L"";
  GetWindowsDirectoryW(windows, MAX_PATH);
  LSTATUS status = ERROR_SUCCESS;
  for (DWORD index = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; index++) {
    wchar_t title[1024];
    wchar_t file[MAX_PATH + 1] = L"";
    DWORD title_length = ARRAYSIZE(title);
    DWORD file_bytes = MAX_PATH * sizeof *file;
    status = RegEnumValueW(key, index, title, &title_length, NULL, NULL, (BYTE *)file, &file_bytes);
    if (status == ERROR_SUCCESS) {
      wchar_t in_windows[3 * MAX_PATH];
      wcscat(wcscat(wcscpy(in_windows, windows), L"\\Fonts\\"), file);
      char *path = narrow_path(wcschr(file, L'\\') ? file : in_windows);
      visit(path, data);
      memory_free(path);
    }
  }
  RegCloseKey(key);
}

void desktop_visit_fonts(FileVisitor *visit, void *data) {
  visit_registered_fonts(HKEY_LOCAL_MACHINE, visit, data);
  visit_registered_fonts(HKEY_CURRENT_USER, visit, data);
}
