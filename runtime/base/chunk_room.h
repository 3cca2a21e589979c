// Memory for the chunks of snapshots.
//
// A keyframe fills megabytes that were never touched before, and from malloc, most of its time
// would go on the system's small pages. This takes large ones, and keeps them to use again.
#pragma once

#include <stddef.h>

enum {
  CHUNK_ROOM_LARGEST = 4096
};

// Room for 1 to CHUNK_ROOM_LARGEST bytes, aligned to 16 and not zeroed. Never NULL.
void *chunk_room_take(size_t size);

// `size` is the one that it was taken with.
void chunk_room_give(void *room, size_t size);

// What has been taken, and not given back.
size_t chunk_room_bytes(void);
