#include "platform/control_listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "platform/control.h"

struct ControlListener {
  int socket;
  struct sockaddr_un name;
};

ControlListener *control_listener_open(const char *path, Error *error) {
  ControlListener *listener = memory_new(1, sizeof *listener);
  listener->name.sun_family = AF_UNIX;
  snprintf(listener->name.sun_path, sizeof listener->name.sun_path, "%s", path);
  // A socket already under this process's id was left by an earlier process that crashed.
  unlink(path);
  listener->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener->socket >= 0 &&
      bind(listener->socket, (struct sockaddr *)&listener->name, sizeof listener->name) == 0 &&
      chmod(path, S_IRUSR | S_IWUSR) == 0 && listen(listener->socket, CONTROL_MAX_CLIENTS) == 0) {
    return listener;
  }
  error_set(error, "%s", strerror(errno));
  control_listener_close(listener);
  return NULL;
}

void control_listener_close(ControlListener *listener) {
  unlink(listener->name.sun_path);
  if (listener->socket >= 0) {
    close(listener->socket);
  }
  memory_free(listener);
}

int control_listener_accept(ControlListener *listener) {
  return accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
}
