// The channel between a running game and `retrace get`, `set`, `eval` and `save`.
//
// Each game listens at a name made of its project and its process id, which only the user can open:
// a Unix socket in a private folder, or a named pipe. A client sends one line and reads the reply
// until the other end closes. The game's side never blocks. The process must ignore SIGPIPE.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

enum {
  CONTROL_MAX_REQUEST = 1 << 20, // bytes; a client that sends more is dropped
  CONTROL_MAX_CLIENTS = 64,      // one more drops the one that has stalled longest
  CONTROL_PATH_SIZE = 104,       // the room for a socket's path on every system
};

// Where the games of one project listen: each at this text followed by its process id.
typedef struct ControlAddress {
  char prefix[CONTROL_PATH_SIZE];
} ControlAddress;

// Finds the address for a project folder, however its path is spelled. `folder` holds the sockets;
// NULL means /tmp/retrace-UID. It is made if missing, and refused if anyone else can enter it.
// Pipes are in no folder, so Windows ignores it.
bool control_address(ControlAddress *address, const char *folder, const char *project,
                     Error *error);

// The game's side.

typedef struct ControlServer ControlServer;

ControlServer *control_listen(const ControlAddress *address, int process_id, Error *error);

// Drops every client and removes the socket.
void control_close(ControlServer *server);

typedef struct ControlRequest {
  uint32_t client;
  const char *text; // the line without its end; valid until the next call on the server
  size_t size;
} ControlRequest;

// Moves whatever bytes are ready, and hands out the oldest whole request, if there is one.
bool control_receive(ControlServer *server, ControlRequest *request);

// Answers a request, now or on a later frame, and hangs up. A client that has gone is ignored.
void control_reply(ControlServer *server, uint32_t client, const char *text, size_t size);

// The terminal's side.

// Lists the process ids of the games that are listening, up to capacity, and returns how many.
// Sockets left by games that crashed are removed.
int control_find_games(const ControlAddress *address, int *process_ids, int capacity);

// Sends a line (which holds no newline) and waits for the reply. The caller frees reply->data.
bool control_ask(const ControlAddress *address, int process_id, const char *line,
                 double timeout_seconds, Bytes *reply, Error *error);

// Writes the path of one game's socket into CONTROL_PATH_SIZE bytes.
void control_socket_path(const ControlAddress *address, int process_id, char *path);
