// Times recording alone, for objects that swing on two axes. ring.lua does the same work.
//
// usage: history_record OBJECTS TICKS
#include <stdlib.h>

#include "base/memory.h"
#include "bench.h"
#include "recall/codec.h"
#include "recall/history.h"
#include "world/marks.h"

static void swing(World *world, int tick) {
  for (uint32_t slot = 1; slot <= world->alive_count; slot++) {
    world->position[slot].x = (float)(640 + 100 * sin(0.05 * tick + slot));
    world->position[slot].y = (float)(360 + 100 * sin(0.03 * tick + slot));
    world_mark(world, slot);
  }
}

static double sum_of_first_path(History *history) {
  uint32_t count;
  const PathPoint *path = history_path(history, 1, UINT32_MAX, &count);
  double sum = 0;
  for (uint32_t i = 0; i < count; i++) {
    sum += (double)path[i].position.x + path[i].position.y;
  }
  return sum;
}

// Blocks close every CODEC_BLOCK ticks. If they closed together, one tick of that cycle would be
// slow.
static double slowest_in_cycle(const double *seconds, int ticks) {
  double sums[CODEC_BLOCK] = {0};
  double slowest = 0;
  for (int tick = 0; tick < ticks; tick++) {
    sums[tick % CODEC_BLOCK] += seconds[tick];
    slowest = fmax(slowest, sums[tick % CODEC_BLOCK]);
  }
  return slowest * CODEC_BLOCK;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    return EXIT_FAILURE;
  }
  uint32_t objects = (uint32_t)strtoul(argv[1], NULL, 10);
  int ticks = (int)strtol(argv[2], NULL, 10);
  World *world = world_create(objects);
  History *history = history_create(world);
  for (uint32_t i = 0; i < objects; i++) {
    history_attach(history, world_spawn(world), &(HistorySettings){ticks, ticks, 1, 0});
  }

  // The first pass fills the histories, and the second is timed.
  double *seconds = memory_new((size_t)ticks, sizeof *seconds);
  double total = 0;
  for (int tick = 0; tick < 2 * ticks; tick++) {
    swing(world, tick);
    history_play(history, 0);
    double started = bench_seconds();
    history_record(history, 0);
    if (tick >= ticks) {
      seconds[tick - ticks] = bench_seconds() - started;
      total += seconds[tick - ticks];
    }
  }

  HistoryStats stats;
  history_stats(history, &stats);
  bench_report("ns_per_sample", total * 1e9 / ticks / objects);
  bench_report("bytes_per_sample", (double)stats.bytes / (double)stats.samples);
  bench_report("slowest_tick_over_mean", slowest_in_cycle(seconds, ticks) / total);
  bench_report("checksum", sum_of_first_path(history));
  return EXIT_SUCCESS;
}
