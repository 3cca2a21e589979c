// The game's end of the control socket, on a libuv loop of its own that is only ever polled.
#include "platform/control.h"

#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "platform/control_listener.h"

typedef enum ClientPhase {
  CLIENT_SENDING,
  CLIENT_QUEUED,  // its line is whole
  CLIENT_WAITING, // the game has taken the line
  CLIENT_ANSWERED,
} ClientPhase;

typedef struct Client {
  uv_pipe_t pipe;
  uv_write_t write;
  ControlServer *server;
  uint32_t id;
  ClientPhase phase;
  LIST(char) line;
  char *reply;
} Client;

struct ControlServer {
  uv_loop_t loop;
  ControlListener *listener;
  Client *clients[CONTROL_MAX_CLIENTS]; // oldest first
  int client_count;
  uint32_t last_id;
  char buffer[1 << 16];
};

static void free_client(uv_handle_t *handle) {
  Client *client = handle->data;
  LIST_FREE(client->line);
  memory_free(client->reply);
  memory_free(client);
}

static void drop(Client *client) {
  if (uv_is_closing((uv_handle_t *)&client->pipe)) {
    return;
  }
  ControlServer *server = client->server;
  int kept = 0;
  for (int i = 0; i < server->client_count; i++) {
    if (server->clients[i] != client) {
      server->clients[kept++] = server->clients[i];
    }
  }
  server->client_count = kept;
  uv_close((uv_handle_t *)&client->pipe, free_client);
}

// Prefers a client that is keeping the game waiting to one that is waiting for the game.
static Client *most_stalled(const ControlServer *server) {
  for (int i = 0; i < server->client_count; i++) {
    ClientPhase phase = server->clients[i]->phase;
    if (phase == CLIENT_SENDING || phase == CLIENT_ANSWERED) {
      return server->clients[i];
    }
  }
  return server->clients[0];
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
  (void)suggested;
  ControlServer *server = ((Client *)handle->data)->server;
  *buffer = uv_buf_init(server->buffer, sizeof server->buffer);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
  Client *client = stream->data;
  if (count < 0) {
    drop(client);
    return;
  }
  const char *line_end = memchr(buffer->base, '\n', (size_t)count);
  size_t size = line_end ? (size_t)(line_end - buffer->base) : (size_t)count;
  if (client->line.count + size > CONTROL_MAX_REQUEST) {
    drop(client);
    return;
  }
  LIST_RESERVE(client->line, client->line.count + size + 1);
  memcpy(client->line.items + client->line.count, buffer->base, size);
  client->line.count += size;
  client->line.items[client->line.count] = '\0';
  if (line_end) {
    client->phase = CLIENT_QUEUED;
    uv_read_stop(stream);
  }
}

static void add_client(ControlServer *server, int connection) {
  if (server->client_count == CONTROL_MAX_CLIENTS) {
    drop(most_stalled(server));
  }
  Client *client = memory_new(1, sizeof *client);
  client->server = server;
  client->id = ++server->last_id;
  server->clients[server->client_count++] = client;
  uv_pipe_init(&server->loop, &client->pipe, 0);
  client->pipe.data = client;
  if (uv_pipe_open(&client->pipe, connection) < 0) {
    close(connection);
    drop(client);
  } else if (uv_read_start((uv_stream_t *)&client->pipe, lend_buffer, on_read) < 0) {
    drop(client);
  }
}

ControlServer *control_listen(const ControlAddress *address, int process_id, Error *error) {
  char path[CONTROL_PATH_SIZE];
  control_socket_path(address, process_id, path);
  ControlServer *server = memory_new(1, sizeof *server);
  int status = uv_loop_init(&server->loop);
  if (status < 0) {
    error_set(error, "%s", uv_strerror(status));
  } else {
    server->listener = control_listener_open(path, error);
    if (server->listener) {
      return server;
    }
    uv_loop_close(&server->loop);
  }
  memory_free(server);
  error_set(error, "cannot listen at %s: %s", path, error->message);
  return NULL;
}

void control_close(ControlServer *server) {
  while (server->client_count > 0) {
    drop(server->clients[0]);
  }
  control_listener_close(server->listener);
  uv_run(&server->loop, UV_RUN_DEFAULT);
  uv_loop_close(&server->loop);
  memory_free(server);
}

bool control_receive(ControlServer *server, ControlRequest *request) {
  for (int i = 0; i < CONTROL_MAX_CLIENTS; i++) {
    int connection = control_listener_accept(server->listener);
    if (connection < 0) {
      break;
    }
    add_client(server, connection);
  }
  uv_run(&server->loop, UV_RUN_NOWAIT);
  for (int i = 0; i < server->client_count; i++) {
    Client *client = server->clients[i];
    if (client->phase == CLIENT_QUEUED) {
      client->phase = CLIENT_WAITING;
      *request = (ControlRequest){client->id, client->line.items, client->line.count};
      return true;
    }
  }
  return false;
}

static void on_written(uv_write_t *write, int status) {
  (void)status;
  drop(write->handle->data);
}

static void answer(Client *client, const char *text, size_t size) {
  client->phase = CLIENT_ANSWERED;
  client->reply = memory_copy(text, size);
  uv_buf_t buffer = uv_buf_init(client->reply, (unsigned)size);
  if (uv_write(&client->write, (uv_stream_t *)&client->pipe, &buffer, 1, on_written) < 0) {
    drop(client);
  }
}

void control_reply(ControlServer *server, uint32_t client, const char *text, size_t size) {
  for (int i = 0; i < server->client_count; i++) {
    if (server->clients[i]->id == client && server->clients[i]->phase == CLIENT_WAITING) {
      answer(server->clients[i], text, size);
      return;
    }
  }
}
