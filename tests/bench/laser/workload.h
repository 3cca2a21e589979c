// What each C entrant supplies. workload.c has the mirrors, the beams and the clock.
#pragma once

#include "base/vec.h"

enum {
  FIELD_SIZE = 1000,
  MIRROR_LENGTH = 10,
  RAY_RANGE = 1500, // longer than the field's diagonal
};

typedef struct Mirror {
  Vec2 centre;
  double angle;
  Vec2 from, to;
} Mirror;

typedef struct Bounce {
  Vec2 normal; // of length 1, on either side
  double distance;
} Bounce;

void entrant_build(const Mirror *mirrors, int count);

// The nearest mirror within RAY_RANGE. The direction has length 1.
bool entrant_cast(const Vec2 *origin, const Vec2 *direction, Bounce *bounce);
