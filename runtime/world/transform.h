// Where objects are in world space, and motion by velocity.
#pragma once

#include "world/pose.h"
#include "world/world.h"

// The object's pose now. Slot 0 gives the identity.
Pose world_pose(const World *world, uint32_t slot);

// The same for Lua, which cannot compile a call that returns a struct.
void world_read_pose(const World *world, uint32_t slot, Pose *pose);

// Its pose for drawing: alpha is 0 for the start of the last tick and 1 for now.
Pose world_pose_between(const World *world, uint32_t slot, double alpha);

// The direction in the world in which its angle points, at such a moment. Unlike its pose's angle,
// this is reversed by a parent that is mirrored in x.
double world_heading(const World *world, uint32_t slot, double alpha);

// Writes the local x, y and angle that give the object's pose this position and angle. Does not
// mark.
void world_place(World *world, uint32_t slot, Vec2 position, double angle);

// Says that the object's present transform was jumped to: it and its descendants are drawn there
// at once, and their teleport counts rise.
void world_note_teleport(World *world, uint32_t slot);

// Says that a new object has been put in its place, and is to be drawn there at once.
void world_note_arrival(World *world, uint32_t slot);

// Keeps the present transforms as the previous ones.
void world_begin_tick(World *world);

// Moves objects that have all the required flags by one tick of their velocity and spin, unless
// they are being recalled. Of a simulated object it moves z alone, unless that falls.
void world_integrate(World *world, uint16_t required_flags);
