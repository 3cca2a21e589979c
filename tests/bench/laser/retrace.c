// RETRACE_KERNEL picks a KernelKind by number instead of the fastest.
#include <stdlib.h>

#include "laser/grid.h"
#include "workload.h"
#include "world/shape.h"

static Optics *optics;

void entrant_build(const Mirror *mirrors, int count) {
  World *world = world_create((uint32_t)count);
  optics = laser_create(world);
  for (int i = 0; i < count; i++) {
    uint32_t slot = world_spawn(world);
    world_place(world, slot, mirrors[i].centre, mirrors[i].angle);
    shape_set_segment(world, slot, MIRROR_LENGTH);
    laser_set_optic(optics, slot, OPTIC_MIRROR);
  }
  laser_update(optics);

  const char *choice = getenv("RETRACE_KERNEL");
  if (choice) {
    laser_use_kernel(optics, (KernelKind)strtol(choice, NULL, 10));
  }
}

bool entrant_cast(const Vec2 *origin, const Vec2 *direction, Bounce *bounce) {
  LaserHit hit;
  if (!laser_cast(optics, origin->x, origin->y, direction->x, direction->y, RAY_RANGE, &hit)) {
    return false;
  }
  *bounce = (Bounce){hit.normal, hit.distance};
  return true;
}
