// Where objects are in world space, and motion by velocity.
#pragma once

#include "world/world.h"

// A transform in world space. A point is scaled, turned and then moved; there is no shear.
typedef struct Pose {
  Vec2 position;
  double z;
  double angle;
  Vec2 scale;
} Pose;

// The object's pose now. Slot 0 gives the identity.
Pose world_pose(const World *world, uint32_t slot);

// The same for Lua, which cannot compile a call that returns a struct.
void world_read_pose(const World *world, uint32_t slot, Pose *pose);

// Its pose for drawing: alpha is 0 for the start of the last tick and 1 for now.
Pose world_pose_between(const World *world, uint32_t slot, double alpha);

// Writes the local x, y and angle that put the object at this place in the world. Does not mark.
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

static inline Vec2 pose_to_world(const Pose *pose, Vec2 local) {
  Vec2 scaled = {local.x * pose->scale.x, local.y * pose->scale.y};
  return vec2_add(pose->position, vec2_rotated(scaled, pose->angle));
}

// Along an axis with zero scale, every point maps to 0.
static inline Vec2 pose_to_local(const Pose *pose, Vec2 point) {
  Vec2 turned = vec2_rotated(vec2_sub(point, pose->position), -pose->angle);
  return (Vec2){pose->scale.x != 0 ? turned.x / pose->scale.x : 0,
                pose->scale.y != 0 ? turned.y / pose->scale.y : 0};
}
