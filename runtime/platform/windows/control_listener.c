// A named pipe serves one client with each instance, so there is always a spare one waiting.
// libuv's own listener cannot be used: it lets everyone on the network open the pipe to read.
#include "platform/control_listener.h"

#include <io.h>
#include <stdio.h>
#include <windows.h>

#include <sddl.h>

#include "platform/windows/control_address.h"
#include "wide.h"

enum {
  BUFFER_BYTES = 1 << 16
};

struct ControlListener {
  wchar_t *name;
  PSECURITY_DESCRIPTOR only_owner;
  HANDLE marker;
  HANDLE spare;
  OVERLAPPED connecting;
  bool is_connected; // a client came before the wait for one began
};

// An access list that names this user and nobody else. NULL on failure.
static PSECURITY_DESCRIPTOR describe_only_owner(void) {
  HANDLE token = NULL;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
    return NULL;
  }
  union {
    TOKEN_USER user;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  } answer;
  DWORD size = 0;
  char *user = NULL;
  PSECURITY_DESCRIPTOR descriptor = NULL;
  if (GetTokenInformation(token, TokenUser, &answer, sizeof answer, &size) &&
      ConvertSidToStringSidA(answer.user.User.Sid, &user)) {
    char text[256];
    snprintf(text, sizeof text, "D:P(A;;GA;;;%s)", user);
    ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &descriptor, NULL);
    LocalFree(user);
  }
  CloseHandle(token);
  return descriptor;
}

static bool add_spare(ControlListener *listener, DWORD flags) {
  SECURITY_ATTRIBUTES security = {sizeof security, listener->only_owner, false};
  listener->spare = CreateNamedPipeW(
      listener->name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags, PIPE_REJECT_REMOTE_CLIENTS,
      PIPE_UNLIMITED_INSTANCES, BUFFER_BYTES, BUFFER_BYTES, 0, &security);
  if (listener->spare == INVALID_HANDLE_VALUE) {
    return false;
  }
  listener->connecting = (OVERLAPPED){0};
  listener->is_connected = ConnectNamedPipe(listener->spare, &listener->connecting) ||
                           GetLastError() != ERROR_IO_PENDING;
  return true;
}

static bool leave_marker(ControlListener *listener, const char *pipe) {
  char *path = control_marker_path(pipe);
  wchar_t *name = wide_path(path);
  listener->marker = CreateFileW(name, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                                 CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
  memory_free(name);
  memory_free(path);
  return listener->marker != INVALID_HANDLE_VALUE;
}

ControlListener *control_listener_open(const char *path, Error *error) {
  ControlListener *listener = memory_new(1, sizeof *listener);
  listener->name = wide_text(path);
  listener->marker = listener->spare = INVALID_HANDLE_VALUE;
  listener->only_owner = describe_only_owner();
  // Were it not the first instance, whoever made that one would have set the access list.
  if (listener->only_owner && add_spare(listener, FILE_FLAG_FIRST_PIPE_INSTANCE) &&
      leave_marker(listener, path)) {
    return listener;
  }
  fail_with_last_error(error);
  control_listener_close(listener);
  return NULL;
}

void control_listener_close(ControlListener *listener) {
  if (listener->marker != INVALID_HANDLE_VALUE) {
    CloseHandle(listener->marker);
  }
  if (listener->spare != INVALID_HANDLE_VALUE) {
    if (!listener->is_connected) {
      DWORD unused = 0;
      CancelIoEx(listener->spare, &listener->connecting);
      GetOverlappedResult(listener->spare, &listener->connecting, &unused, true);
    }
    CloseHandle(listener->spare);
  }
  LocalFree(listener->only_owner);
  memory_free(listener->name);
  memory_free(listener);
}

int control_listener_accept(ControlListener *listener) {
  if (listener->spare == INVALID_HANDLE_VALUE) {
    add_spare(listener, FILE_FLAG_FIRST_PIPE_INSTANCE);
    return -1;
  }
  if (!listener->is_connected && !HasOverlappedIoCompleted(&listener->connecting)) {
    return -1;
  }
  HANDLE connection = listener->spare;
  add_spare(listener, 0);
  int descriptor = _open_osfhandle((intptr_t)connection, 0);
  if (descriptor < 0) {
    CloseHandle(connection);
  }
  return descriptor;
}
