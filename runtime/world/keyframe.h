// Copies the whole store for a keyframe, and puts it back.
#pragma once

#include "base/snapshot.h"
#include "world/world.h"

void world_save(const World *world, Snapshot *snapshot);

// Every handle, slot and shape is again as it was, and so are the marks of the readers whose own
// state is kept in keyframes. The other readers find every slot marked.
void world_load(World *world, Snapshot *snapshot);
