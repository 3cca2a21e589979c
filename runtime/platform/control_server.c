// The game's end of the control socket, on a libuv loop of its own that is only ever polled.
#include "platform/control.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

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
  uv_pipe_t pipe;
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

static void on_connection(uv_stream_t *listener, int status) {
  if (status < 0) {
    return;
  }
  ControlServer *server = listener->data;
  if (server->client_count == CONTROL_MAX_CLIENTS) {
    drop(most_stalled(server));
  }
  Client *client = memory_new(1, sizeof *client);
  client->server = server;
  client->id = ++server->last_id;
  server->clients[server->client_count++] = client;
  uv_pipe_init(&server->loop, &client->pipe, 0);
  client->pipe.data = client;
  uv_stream_t *stream = (uv_stream_t *)&client->pipe;
  if (uv_accept(listener, stream) < 0 || uv_read_start(stream, lend_buffer, on_read) < 0) {
    drop(client);
  }
}

static int bind_and_listen(ControlServer *server, const char *path) {
  // A socket already under this process's id was left by an earlier process that crashed.
  unlink(path);
  int status = uv_pipe_bind(&server->pipe, path);
  if (status < 0) {
    return status;
  }
  chmod(path, S_IRUSR | S_IWUSR);
  return uv_listen((uv_stream_t *)&server->pipe, CONTROL_MAX_CLIENTS, on_connection);
}

int control_process_id(void) {
  return getpid();
}

ControlServer *control_listen(const ControlAddress *address, int process_id, Error *error) {
  char path[CONTROL_PATH_SIZE];
  control_socket_path(address, process_id, path);
  ControlServer *server = memory_new(1, sizeof *server);
  int status = uv_loop_init(&server->loop);
  if (status < 0) {
    memory_free(server);
  } else {
    uv_pipe_init(&server->loop, &server->pipe, 0);
    server->pipe.data = server;
    status = bind_and_listen(server, path);
    if (status == 0) {
      return server;
    }
    control_close(server);
  }
  error_set(error, "cannot listen at %s: %s", path, uv_strerror(status));
  return NULL;
}

void control_close(ControlServer *server) {
  while (server->client_count > 0) {
    drop(server->clients[0]);
  }
  uv_close((uv_handle_t *)&server->pipe, NULL); // libuv removes the socket's file
  uv_run(&server->loop, UV_RUN_DEFAULT);
  uv_loop_close(&server->loop);
  memory_free(server);
}

bool control_receive(ControlServer *server, ControlRequest *request) {
  // Twice, so that a client which the first pass accepts is read in the same frame.
  uv_run(&server->loop, UV_RUN_NOWAIT);
  if (server->client_count > 0) {
    uv_run(&server->loop, UV_RUN_NOWAIT);
  }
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
  uv_buf_t buffer = {.base = client->reply, .len = size};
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
