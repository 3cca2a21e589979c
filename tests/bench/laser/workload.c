// Usage: PROGRAM MIRRORS [clustered]. Bounces beams among random mirrors; workload.lua does the
// same in Lua.
#include "workload.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bench.h"

enum {
  BEAMS = 10000,
  MAX_CASTS = 64,
  CLUSTERS = 8,
  CLUSTER_SIZE = 60,
};

static const double MIN_SECONDS = 0.3;
static const double LIFT = 1e-3; // how far along the new ray a bounce starts

// The Lehmer generator, which Lua can match exactly.
static double next_random(double *seed) {
  *seed = fmod(*seed * 48271, 2147483647);
  return *seed / 2147483647;
}

static Vec2 next_point(double *seed) {
  double x = next_random(seed) * FIELD_SIZE;
  return (Vec2){x, next_random(seed) * FIELD_SIZE};
}

// Nine in ten are gathered into a few small squares, as a level has rooms and empty space.
static Vec2 clustered(Vec2 point, int index) {
  int cluster = index % CLUSTERS;
  Vec2 corner = {cluster * 337 % 900, cluster * 571 % 900};
  return index % 10 ? vec2_add(corner, vec2_scale(point, (double)CLUSTER_SIZE / FIELD_SIZE))
                    : point;
}

static Mirror next_mirror(double *seed, int index, bool is_clustered) {
  Vec2 centre = next_point(seed);
  centre = is_clustered ? clustered(centre, index) : centre;
  double angle = next_random(seed) * M_PI;
  Vec2 half = vec2_rotated((Vec2){MIRROR_LENGTH / 2.0, 0}, angle);
  return (Mirror){centre, angle, vec2_sub(centre, half), vec2_add(centre, half)};
}

// Returns how many rays it cast. Later bounces are chaotic, so only the first joins the checksum.
static int follow_beam(Vec2 origin, Vec2 direction, double *checksum) {
  Bounce bounce;
  for (int casts = 1;; casts++) {
    if (!entrant_cast(&origin, &direction, &bounce) || casts == MAX_CASTS) {
      return casts;
    }
    *checksum += casts == 1 ? bounce.distance : 0;
    Vec2 point = vec2_add(origin, vec2_scale(direction, bounce.distance));
    double push = -2 * vec2_dot(direction, bounce.normal);
    direction = vec2_add(direction, vec2_scale(bounce.normal, push));
    origin = vec2_add(point, vec2_scale(direction, LIFT));
  }
}

int main(int argc, char **argv) {
  int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1000;
  double seed = 1;
  Mirror *mirrors = memory_new((size_t)count, sizeof *mirrors);
  for (int i = 0; i < count; i++) {
    mirrors[i] = next_mirror(&seed, i, argc > 2 && strcmp(argv[2], "clustered") == 0);
  }
  static Vec2 origins[BEAMS];
  static Vec2 directions[BEAMS];
  for (int i = 0; i < BEAMS; i++) {
    origins[i] = next_point(&seed);
    directions[i] = vec2_rotated((Vec2){1, 0}, next_random(&seed) * 2 * M_PI);
  }
  entrant_build(mirrors, count);

  double rays = 0;
  double checksum = 0;
  double started = bench_seconds();
  while (bench_seconds() - started < MIN_SECONDS) {
    checksum = 0;
    for (int i = 0; i < BEAMS; i++) {
      rays += follow_beam(origins[i], directions[i], &checksum);
    }
  }
  bench_report("rays_per_second", rays / (bench_seconds() - started));
  bench_report("checksum", checksum);
  memory_free(mirrors);
  return 0;
}
