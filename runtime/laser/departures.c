// A hash table that finds near matches. Each departure is boiled down to one number, which near
// matches nearly share; it is filed under that number's whole part, and looked for on both sides.
#include "laser/departures.h"

#include <string.h>

#include "base/hash.h"

enum {
  FIRST_BUCKET_COUNT = 64
};

// Angles are stored as floats, so a ring of mirrors brings a beam back not quite as it left.
static const double SAME_POINT = 1e-2;
static const double SAME_DIRECTION = 1e-5;

// The most by which the summaries of two matching departures can differ.
static const double SUMMARY_SLACK = 0.1;

static double summary(const Departure *departure) {
  return departure->point.x + 1.7 * departure->point.y + 1000 * departure->direction.x +
         1300 * departure->direction.y;
}

static uint32_t *bucket_of(Departures *departures, const Departure *departure, double offset) {
  uint64_t digest = hash_number(departure->spawn_number, floor(summary(departure) + offset));
  return &departures->buckets.items[(digest + departure->tint) & (departures->buckets.count - 1)];
}

static bool near(Vec2 a, Vec2 b, double tolerance) {
  return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance;
}

static bool bucket_has(const Departures *departures, uint32_t first, const Departure *wanted) {
  for (uint32_t at = first; at; at = departures->known.items[at - 1].next) {
    const Departure *known = &departures->known.items[at - 1].departure;
    if (known->spawn_number == wanted->spawn_number && known->tint == wanted->tint &&
        near(known->point, wanted->point, SAME_POINT) &&
        near(known->direction, wanted->direction, SAME_DIRECTION)) {
      return true;
    }
  }
  return false;
}

static void file_away(Departures *departures, size_t index) {
  KnownDeparture *known = &departures->known.items[index];
  uint32_t *bucket = bucket_of(departures, &known->departure, 0);
  known->next = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void set_bucket_count(Departures *departures, size_t count) {
  LIST_RESERVE(departures->buckets, count);
  departures->buckets.count = count;
  memset(departures->buckets.items, 0, count * sizeof(uint32_t));
  for (size_t i = 0; i < departures->known.count; i++) {
    file_away(departures, i);
  }
}

void departures_clear(Departures *departures) {
  departures->known.count = 0;
  set_bucket_count(departures, FIRST_BUCKET_COUNT);
}

void departures_free(Departures *departures) {
  LIST_FREE(departures->known);
  LIST_FREE(departures->buckets);
}

bool departures_add(Departures *departures, Departure departure) {
  if (bucket_has(departures, *bucket_of(departures, &departure, -SUMMARY_SLACK), &departure) ||
      bucket_has(departures, *bucket_of(departures, &departure, SUMMARY_SLACK), &departure)) {
    return false;
  }
  if (departures->known.count == departures->buckets.count) {
    set_bucket_count(departures, 4 * departures->buckets.count);
  }
  LIST_PUSH(departures->known, (KnownDeparture){.departure = departure});
  file_away(departures, departures->known.count - 1);
  return true;
}
