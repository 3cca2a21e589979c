// Where control sockets live. A socket's path is short, so it holds a digest of the project's path.
// The default folder depends on no variable, so that every terminal and launcher agrees on it.
#include "platform/control.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

enum {
  PROCESS_ID_SIZE = 12
};

static bool make_private_folder(const char *folder, Error *error) {
  struct stat status;
  if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder, &status) != 0) {
    return error_set(error, "cannot make %s: %s", folder, strerror(errno));
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    return error_set(error, "%s is not a folder that only you can open; remove it", folder);
  }
  return true;
}

bool control_address(ControlAddress *address, const char *folder, const char *project,
                     Error *error) {
  char default_folder[CONTROL_PATH_SIZE];
  if (!folder) {
    snprintf(default_folder, sizeof default_folder, "/tmp/retrace-%u", (unsigned)geteuid());
    folder = default_folder;
  }
  char *real_project = realpath(project, NULL);
  if (!real_project) {
    return error_set(error, "cannot open the project %s: %s", project, strerror(errno));
  }
  uint64_t digest = hash_bytes(0, real_project, strlen(real_project));
  free(real_project);

  int length =
      snprintf(address->prefix, sizeof address->prefix, "%s/%016" PRIx64 "-", folder, digest);
  if (length > CONTROL_PATH_SIZE - PROCESS_ID_SIZE) {
    return error_set(error, "the path %s is too long to hold a socket", folder);
  }
  return make_private_folder(folder, error);
}

void control_socket_path(const ControlAddress *address, int process_id, char *path) {
  snprintf(path, CONTROL_PATH_SIZE, "%.*s%d", CONTROL_PATH_SIZE - PROCESS_ID_SIZE, address->prefix,
           process_id);
}
