// The terminal's end of the control socket. It has one thing to wait for, so it simply blocks.
#include "platform/control.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

static const double PROBE_SECONDS = 0.2;

// Returns a socket whose every call gives up after the timeout, or -1 with errno set.
static int connect_to(const ControlAddress *address, int process_id, double timeout_seconds) {
  struct sockaddr_un name = {.sun_family = AF_UNIX};
  control_socket_path(address, process_id, name.sun_path);
  int connection = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connection < 0) {
    return -1;
  }
  long microseconds = (long)(timeout_seconds * 1e6);
  struct timeval timeout = {microseconds / 1000000, microseconds % 1000000};
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  if (connect(connection, (struct sockaddr *)&name, sizeof name) != 0) {
    int reason = errno;
    close(connection);
    errno = reason;
    return -1;
  }
  return connection;
}

static bool is_listening(const ControlAddress *address, int process_id) {
  int connection = connect_to(address, process_id, PROBE_SECONDS);
  if (connection >= 0) {
    close(connection);
    return true;
  }
  if (errno == EAGAIN) {
    return true; // there, but too busy to answer
  }
  // A game that is just starting refuses too, so the file stays unless its process has gone.
  if (kill(process_id, 0) != 0 && errno == ESRCH) {
    char path[CONTROL_PATH_SIZE];
    control_socket_path(address, process_id, path);
    unlink(path);
  }
  return false;
}

// The process id in a socket's name, or 0 if the name is not of this project.
static int process_id_in(const char *name, const char *prefix) {
  size_t length = strlen(prefix);
  if (strncmp(name, prefix, length) != 0) {
    return 0;
  }
  char *end = NULL;
  long number = strtol(name + length, &end, 10);
  return *end == '\0' && number > 0 && number <= INT_MAX ? (int)number : 0;
}

int control_find_games(const ControlAddress *address, int *process_ids, int capacity) {
  const char *slash = strrchr(address->prefix, '/');
  char path[CONTROL_PATH_SIZE];
  snprintf(path, sizeof path, "%.*s", (int)(slash - address->prefix), address->prefix);
  DIR *folder = opendir(path);
  if (!folder) {
    return 0;
  }
  int count = 0;
  for (struct dirent *entry = readdir(folder); entry && count < capacity; entry = readdir(folder)) {
    int process_id = process_id_in(entry->d_name, slash + 1);
    if (process_id != 0 && is_listening(address, process_id)) {
      process_ids[count++] = process_id;
    }
  }
  closedir(folder);
  return count;
}

static bool send_all(int connection, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t sent = write(connection, bytes, size);
    if (sent > 0) {
      bytes += sent;
      size -= (size_t)sent;
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

static bool receive_all(int connection, Bytes *reply) {
  const size_t chunk = 1 << 16;
  LIST(char) bytes = {0};
  ssize_t received = 0;
  do {
    LIST_RESERVE(bytes, bytes.count + chunk + 1);
    received = read(connection, bytes.items + bytes.count, chunk);
    bytes.count += received > 0 ? (size_t)received : 0;
  } while (received > 0 || (received < 0 && errno == EINTR));

  if (received < 0 || bytes.count == 0) {
    int reason = received < 0 ? errno : ECONNRESET;
    LIST_FREE(bytes);
    errno = reason;
    return false;
  }
  bytes.items[bytes.count] = '\0';
  *reply = (Bytes){bytes.items, bytes.count};
  return true;
}

bool control_ask(const ControlAddress *address, int process_id, const char *line,
                 double timeout_seconds, Bytes *reply, Error *error) {
  size_t size = strlen(line);
  if (size > CONTROL_MAX_REQUEST) {
    return error_set(error, "the request is %zu bytes; the limit is %d", size, CONTROL_MAX_REQUEST);
  }
  int connection = connect_to(address, process_id, timeout_seconds);
  bool answered = connection >= 0 && send_all(connection, line, size) &&
                  send_all(connection, "\n", 1) && receive_all(connection, reply);
  int reason = errno;
  if (connection >= 0) {
    close(connection);
  }
  if (answered) {
    return true;
  }
  if (reason == EAGAIN) {
    return error_set(error, "the game (process %d) did not answer within %g seconds", process_id,
                     timeout_seconds);
  }
  return error_set(error, "the game (process %d) ended without answering: %s", process_id,
                   strerror(reason));
}
