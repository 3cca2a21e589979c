#include "platform/thread.h"

#include <uv.h>

bool thread_start(void (*run)(void *data), void *data) {
  uv_thread_t thread;
  return uv_thread_create(&thread, run, data) == 0;
}
