#include "platform/machine.h"

#include <uv.h>

double machine_memory(void) {
  uint64_t total = uv_get_total_memory();
  uint64_t allowed = uv_get_constrained_memory();
  return (double)(allowed > 0 && allowed < total ? allowed : total);
}
