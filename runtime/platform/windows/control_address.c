// What control pipes are called. Pipes cannot be listed under wine, so each game also keeps a file
// of its pipe's name in the user's temporary folder, which Windows deletes however the game ends.
#include "platform/windows/control_address.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "platform/files.h"
#include "platform/windows/handles.h"

bool control_address(ControlAddress *address, const char *folder, const char *project,
                     Error *error) {
  (void)folder;
  FileIdentity identity = files_identity(project);
  if (files_kind(project) != FILE_FOLDER) {
    return error_set(error, "cannot open the project %s", project);
  }
  snprintf(address->prefix, sizeof address->prefix, "\\\\.\\pipe\\retrace-%016" PRIx64 "-",
           hash_bytes(0, &identity, sizeof identity));
  return true;
}

void control_socket_path(const ControlAddress *address, int process_id, char *path) {
  snprintf(path, CONTROL_PATH_SIZE, "%.80s%d", address->prefix, process_id);
}

char *control_marker_path(const char *pipe) {
  char *root = files_temporary_root();
  char *path = files_join(root, strrchr(pipe, '\\') + 1);
  memory_free(root);
  return path;
}
