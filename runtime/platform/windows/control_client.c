// The terminal's end of the control pipe. It has one thing to wait for, so it simply blocks.
#include "platform/control.h"

#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/windows/control_address.h"
#include "platform/windows/handles.h"
#include "wide.h"

enum {
  CHUNK_BYTES = 1 << 16
};

int control_find_games(const ControlAddress *address, int *process_ids, int capacity) {
  const char *prefix = strrchr(address->prefix, '\\') + 1;
  char *folder = files_temporary_root();
  Bytes names = {0};
  Error ignored;
  files_list(folder, &names, &ignored);
  int count = 0;
  for (size_t at = 0; at < names.size && count < capacity; at += strlen(names.data + at) + 1) {
    const char *name = names.data + at;
    int id = strncmp(name, prefix, strlen(prefix)) == 0 ? atoi(name + strlen(prefix)) : 0;
    if (id > 0 && is_process_running(id)) {
      process_ids[count++] = id;
    }
  }
  memory_free(names.data);
  memory_free(folder);
  return count;
}

typedef struct Connection {
  HANDLE pipe;
  double deadline;
} Connection;

static DWORD milliseconds_left(const Connection *connection) {
  double seconds = connection->deadline - clock_now();
  return seconds > 0 ? (DWORD)(seconds * 1000) + 1 : 1;
}

// This and what follows fail with the reason in GetLastError.
static bool connect_to(Connection *connection, const char *path, int process_id) {
  // With SECURITY_IDENTIFICATION, whoever listens there cannot act as this user.
  const DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
  for (;;) {
    connection->pipe =
        CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, flags, NULL);
    if (connection->pipe != INVALID_HANDLE_VALUE) {
      break;
    }
    if (GetLastError() != ERROR_PIPE_BUSY || !WaitNamedPipeA(path, milliseconds_left(connection))) {
      return false;
    }
  }
  ULONG server = 0;
  if (!GetNamedPipeServerProcessId(connection->pipe, &server) || server != (ULONG)process_id) {
    SetLastError(ERROR_ACCESS_DENIED);
    return false;
  }
  return true;
}

// Waits for a read or a write that may have begun.
static bool finish(const Connection *connection, BOOL is_done, OVERLAPPED *transfer, DWORD *count) {
  if (!is_done && GetLastError() != ERROR_IO_PENDING) {
    return false;
  }
  if (!is_done &&
      WaitForSingleObject(connection->pipe, milliseconds_left(connection)) == WAIT_TIMEOUT) {
    CancelIoEx(connection->pipe, transfer);
  }
  return GetOverlappedResult(connection->pipe, transfer, count, true);
}

static bool send_all(const Connection *connection, const char *bytes, size_t size) {
  OVERLAPPED transfer = {0};
  DWORD count = 0;
  BOOL is_done = WriteFile(connection->pipe, bytes, (DWORD)size, NULL, &transfer);
  return finish(connection, is_done, &transfer, &count);
}

static bool receive_all(const Connection *connection, Bytes *reply) {
  LIST(char) bytes = {0};
  for (;;) {
    LIST_RESERVE(bytes, bytes.count + CHUNK_BYTES + 1);
    OVERLAPPED transfer = {0};
    DWORD count = 0;
    BOOL is_done =
        ReadFile(connection->pipe, bytes.items + bytes.count, CHUNK_BYTES, NULL, &transfer);
    if (!finish(connection, is_done, &transfer, &count)) {
      break;
    }
    bytes.count += count;
  }
  DWORD reason = GetLastError();
  if (reason != ERROR_BROKEN_PIPE || bytes.count == 0) {
    LIST_FREE(bytes);
    SetLastError(reason);
    return false;
  }
  bytes.items[bytes.count] = '\0';
  *reply = (Bytes){bytes.items, bytes.count};
  return true;
}

static bool explain_silence(int process_id, double timeout_seconds, Error *error) {
  if (GetLastError() == ERROR_OPERATION_ABORTED || GetLastError() == ERROR_SEM_TIMEOUT) {
    return error_set(error, "the game (process %d) did not answer within %g seconds", process_id,
                     timeout_seconds);
  }
  fail_with_last_error(error);
  return error_set(error, "the game (process %d) ended without answering: %s", process_id,
                   error->message);
}

bool control_ask(const ControlAddress *address, int process_id, const char *line,
                 double timeout_seconds, Bytes *reply, Error *error) {
  size_t size = strlen(line);
  if (size > CONTROL_MAX_REQUEST) {
    return error_set(error, "the request is %zu bytes; the limit is %d", size, CONTROL_MAX_REQUEST);
  }
  char path[CONTROL_PATH_SIZE];
  control_socket_path(address, process_id, path);
  Connection connection = {INVALID_HANDLE_VALUE, clock_now() + timeout_seconds};
  bool is_answered =
      (connect_to(&connection, path, process_id) && send_all(&connection, line, size) &&
       send_all(&connection, "\n", 1) && receive_all(&connection, reply)) ||
      explain_silence(process_id, timeout_seconds, error);
  if (connection.pipe != INVALID_HANDLE_VALUE) {
    CloseHandle(connection.pipe);
  }
  return is_answered;
}
