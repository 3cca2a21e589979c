#include "platform/child.h"

#include <uv.h>

enum {
  CHUNK_BYTES = 1 << 16
};

typedef struct Child {
  uv_process_t process;
  uv_pipe_t pipe;
  LIST(char) output;
} Child;

static void lend_buffer(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
  (void)suggested;
  Child *child = pipe->data;
  LIST_RESERVE(child->output, child->output.count + CHUNK_BYTES);
  *buffer = uv_buf_init(child->output.items + child->output.count, CHUNK_BYTES);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer) {
  (void)buffer;
  Child *child = pipe->data;
  if (count < 0) {
    uv_read_stop(pipe);
  } else {
    child->output.count += (size_t)count;
  }
}

bool child_run(const char **words, Bytes *output, Error *error) {
  uv_loop_t loop;
  int status = uv_loop_init(&loop);
  if (status < 0) {
    return error_set(error, "%s", uv_strerror(status));
  }
  Child child = {0};
  uv_pipe_init(&loop, &child.pipe, 0);
  child.pipe.data = &child;
  uv_stdio_container_t streams[] = {
      {.flags = UV_IGNORE},
      {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&child.pipe},
      {.flags = UV_IGNORE},
  };
  uv_process_options_t options = {
      .file = words[0], .args = (char **)words, .stdio = streams, .stdio_count = 3};
  status = uv_spawn(&loop, &child.process, &options);
  if (status == 0) {
    uv_read_start((uv_stream_t *)&child.pipe, lend_buffer, on_read);
    uv_run(&loop, UV_RUN_DEFAULT);
    *output = (Bytes){memory_copy(child.output.items, child.output.count), child.output.count};
  }
  uv_close((uv_handle_t *)&child.pipe, NULL);
  uv_close((uv_handle_t *)&child.process, NULL);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  LIST_FREE(child.output);
  return status == 0 || error_set(error, "%s", uv_strerror(status));
}
