#include "app/pacer.h"

#include <math.h>

#include "world/world.h"

int pacer_advance(Pacer *pacer, double seconds, double speed) {
  double ticks = pacer->progress + seconds * speed * WORLD_TICKS_PER_SECOND;
  double due = floor(ticks);
  pacer->progress = ticks - due;
  return (int)fmin(due, PACER_MAX_TICKS);
}
