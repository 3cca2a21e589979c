// The ways in which a beam has already left a surface, so that a loop is followed only once.
// Private to this module.
#pragma once

#include "base/memory.h"
#include "laser/laser.h"

typedef struct Departure {
  Vec2 point, direction;
  uint64_t spawn_number; // of the optic that it leaves
  uint32_t tint;
} Departure;

typedef struct KnownDeparture {
  Departure departure;
  uint32_t next; // in its bucket, counting from 1
} KnownDeparture;

typedef struct Departures {
  LIST(KnownDeparture) known;
  LIST(uint32_t) buckets;
} Departures;

void departures_clear(Departures *departures);
void departures_free(Departures *departures);

// Adds the departure and returns true, unless one that differs only by rounding is there already.
bool departures_add(Departures *departures, Departure departure);
