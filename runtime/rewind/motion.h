// Supplies the log with changes to transforms and velocities, which it finds by the world's marks.
//
// An object that has never moved costs nothing: until then, the world's own previous placement
// stands for where it was. So rewind_motion_notice must run before anything overwrites that, which
// world_begin_tick and world_note_teleport do.
#pragma once

#include "rewind/log.h"
#include "world/world.h"

enum {
  REWIND_MOTION_SERIES = 10 // it uses the log's series below this number
};

typedef struct RewindMotion RewindMotion;

// Starts from the world as it is now, and lasts as long as the process.
RewindMotion *rewind_motion_create(World *world);

// Starts again from the world as it is now.
void rewind_motion_restart(RewindMotion *motion);

// For keyframes.
void rewind_motion_save(const RewindMotion *motion, Snapshot *snapshot);
void rewind_motion_load(RewindMotion *motion, Snapshot *snapshot);

// Takes note of which objects have been changed.
void rewind_motion_notice(RewindMotion *motion);

// Pushes the old values of what has changed since the last push or accept, and returns a mask of
// the fields that it pushed. Timeless objects, and those spawned meanwhile, are left out.
uint32_t rewind_motion_push(RewindMotion *motion, RewindLog *log);

// Takes the world as it is now for granted, and logs nothing.
void rewind_motion_accept(RewindMotion *motion);

// Undoes a push whose mask was not 0. Accept the result before the next push.
void rewind_motion_pop(RewindMotion *motion, RewindLog *log, uint32_t mask);
