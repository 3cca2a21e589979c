#include <chipmunk/chipmunk.h>

#include "workload.h"

static cpSpace *space;

void entrant_build(const Mirror *mirrors, int count) {
  space = cpSpaceNew();
  for (int i = 0; i < count; i++) {
    cpVect from = {mirrors[i].from.x, mirrors[i].from.y};
    cpVect to = {mirrors[i].to.x, mirrors[i].to.y};
    cpSpaceAddShape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), from, to, 0));
  }
}

bool entrant_cast(const Vec2 *origin, const Vec2 *direction, Bounce *bounce) {
  cpVect from = {origin->x, origin->y};
  cpVect to = {from.x + direction->x * RAY_RANGE, from.y + direction->y * RAY_RANGE};
  cpSegmentQueryInfo info;
  if (!cpSpaceSegmentQueryFirst(space, from, to, 0, CP_SHAPE_FILTER_ALL, &info)) {
    return false;
  }
  *bounce = (Bounce){{info.normal.x, info.normal.y}, info.alpha * RAY_RANGE};
  return true;
}
