#include "platform/desktop.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// With no desktop in the environment only the bare console is tried, since asking for Wayland
// would make its library complain on stderr.
const char *desktop_video_driver(void) {
  bool has_desktop = getenv("SDL_VIDEODRIVER") || getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") ||
                     getenv("XDG_RUNTIME_DIR");
  return has_desktop ? NULL : "KMSDRM";
}

// Takes over the folder, which may be NULL.
static void visit_under(char *folder, const char *name, FileVisitor *visit, void *data) {
  if (folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    files_visit(path, visit, data);
  }
  memory_free(folder);
}

void desktop_visit_fonts(FileVisitor *visit, void *data) {
  files_visit("/usr/share/fonts", visit, data);
  files_visit("/usr/local/share/fonts", visit, data);
  files_visit("/run/host/fonts", visit, data); // inside Flatpak and Steam
  visit_under(files_data_folder(), "fonts", visit, data);
  visit_under(files_home_folder(), ".fonts", visit, data);
}
