#include "base/chunk_room.h"

#include <stdbool.h>
#include <string.h>

#include "base/leaks.h"
#include "base/memory.h"
#include "base/pages.h"

enum {
  GRAIN = 32,
  SIZES = CHUNK_ROOM_LARGEST / GRAIN + 1,
  REGION_BYTES = 8 << 20,
};

static size_t bytes_taken;

size_t chunk_room_bytes(void) {
  return bytes_taken;
}

#ifdef HAS_ADDRESS_SANITIZER
void *chunk_room_take(size_t size) {
  bytes_taken += size;
  return memory_resize(NULL, size, 1);
}

void chunk_room_give(void *room, size_t size) {
  bytes_taken -= size;
  memory_free(room);
}
#else
typedef struct FreeRoom {
  struct FreeRoom *next;
} FreeRoom;

static struct {
  LIST(char *) regions;
  size_t region, used;   // where fresh room begins
  FreeRoom *free[SIZES]; // by size in grains
} pool;

static char *new_region(void) {
  char *region = pages_reserve(REGION_BYTES);
  if (!region) {
    return memory_new(REGION_BYTES, 1);
  }
  if (pool.regions.count > 0) { // a small game is spared the cost of clearing huge pages
    pages_prefer_huge(region, REGION_BYTES);
    pages_prepare(region, REGION_BYTES);
  }
  return region;
}

// Waiting for fresh memory can be half the cost of a keyframe. So once the first region is half
// used, there is always one more that is being made ready.
static size_t regions_wanted(void) {
  bool is_small = pool.region == 0 && pool.used < REGION_BYTES / 2;
  return is_small ? 1 : pool.region + 2;
}

static void *take_fresh(size_t bytes) {
  if (pool.used + bytes > REGION_BYTES) {
    pool.region++;
    pool.used = 0;
  }
  while (pool.regions.count < regions_wanted()) {
    char *region = new_region();
    LIST_PUSH(pool.regions, region);
  }
  pool.used += bytes;
  return pool.regions.items[pool.region] + pool.used - bytes;
}

void *chunk_room_take(size_t size) {
  size_t grains = (size + GRAIN - 1) / GRAIN;
  bytes_taken += grains * GRAIN;
  FreeRoom *room = pool.free[grains];
  if (!room) {
    return take_fresh(grains * GRAIN);
  }
  pool.free[grains] = room->next;
  return room;
}

void chunk_room_give(void *room, size_t size) {
  size_t grains = (size + GRAIN - 1) / GRAIN;
  *(FreeRoom *)room = (FreeRoom){pool.free[grains]};
  pool.free[grains] = room;
  bytes_taken -= grains * GRAIN;
  if (bytes_taken == 0) { // the next scene may want other sizes
    memset((void *)pool.free, 0, sizeof pool.free);
    pool.region = pool.used = 0;
  }
}
#endif
