#include "world/transform.h"

#include <float.h>

#include "world/internal.h"

static const Pose identity = {.scale = {1, 1}};

static Placement placement_now(const World *world, size_t slot) {
  return (Placement){world->position[slot], world->angle[slot], world->scale[slot].x,
                     world->scale[slot].y};
}

static Pose pose_of(Placement placement) {
  return (Pose){.position = {placement.position.x, placement.position.y},
                .z = placement.position.z,
                .angle = placement.angle,
                .scale = {placement.scale_x, placement.scale_y}};
}

static Pose compose(const Pose *parent, const Pose *local) {
  Pose composed;
  pose_compose(parent, local, &composed);
  return composed;
}

Pose world_pose(const World *world, uint32_t slot) {
  if (!slot) {
    return identity;
  }
  Pose local = pose_of(placement_now(world, slot));
  if (!world->family[slot].parent) {
    return local;
  }
  Pose parent = world_pose(world, world->family[slot].parent);
  return compose(&parent, &local);
}

void world_read_pose(const World *world, uint32_t slot, Pose *pose) {
  *pose = world_pose(world, slot);
}

// A scale that changes sign is a flip, and must not be drawn shrinking through zero.
static double blend_scale(double from, double to, double alpha) {
  return from * to < 0 ? to : from + (to - from) * alpha;
}

static inline Pose local_between(const World *world, uint32_t slot, double alpha) {
  Pose from = pose_of(world->previous[slot]);
  Pose to = pose_of(placement_now(world, slot));
  // A script that aims with atan2 jumps a whole turn at a time, which must not show as a spin.
  double turn = to.angle - from.angle;
  if (fabs(turn) > M_PI && world->spin[slot] == 0) {
    turn = remainder(turn, 2 * M_PI);
  }
  return (Pose){
      .position = vec2_lerp(from.position, to.position, alpha),
      .z = from.z + (to.z - from.z) * alpha,
      .angle = to.angle - turn * (1 - alpha),
      .scale = {blend_scale(from.scale.x, to.scale.x, alpha),
                blend_scale(from.scale.y, to.scale.y, alpha)},
  };
}

Pose world_pose_between(const World *world, uint32_t slot, double alpha) {
  if (!slot || alpha >= 1) {
    return world_pose(world, slot);
  }
  if (!world->family[slot].parent) {
    return local_between(world, slot, alpha); // by way of a variable, copying it would stall
  }
  Pose local = local_between(world, slot, alpha);
  Pose parent = world_pose_between(world, world->family[slot].parent, alpha);
  return compose(&parent, &local);
}

double world_heading(const World *world, uint32_t slot, double alpha) {
  Pose parent = world_pose_between(world, world->family[slot].parent, alpha);
  double angle = alpha >= 1 ? world->angle[slot] : local_between(world, slot, alpha).angle;
  return pose_angle_to_world(&parent, angle);
}

void world_place(World *world, uint32_t slot, Vec2 position, double angle) {
  if (world->family[slot].parent) {
    Pose parent = world_pose(world, world->family[slot].parent);
    Pose local;
    pose_within(&parent, &(Pose){.position = position, .angle = angle}, &local);
    position = local.position;
    angle = local.angle;
  }
  world->position[slot].x = (float)position.x;
  world->position[slot].y = (float)position.y;
  world->angle[slot] = (float)angle;
}

void world_note_arrival(World *world, uint32_t slot) {
  world->previous[slot] = placement_now(world, slot);
}

void world_note_teleport(World *world, uint32_t slot) {
  for (uint32_t each = slot; each; each = world_next_in_tree(world, slot, each)) {
    world_note_arrival(world, each);
    world->teleports[each]++;
    world_mark(world, each);
  }
}

// Both passes below take a whole block when any slot in it is marked: that is cheaper than asking
// each slot, and a block of still objects costs one byte.
void world_begin_tick(World *world) {
  for (size_t block = 0; block < block_count(world->slot_count); block++) {
    if (take_block_mark(world, (uint32_t)block, MARK_MOTION)) {
      for (size_t slot = block * BLOCK_SLOTS; slot < (block + 1) * BLOCK_SLOTS; slot++) {
        world->previous[slot] = placement_now(world, slot);
      }
    }
  }
}

// An object's x, y, z and angle, or how fast those change, or a mask for them.
typedef float Motion __attribute__((vector_size(16)));
typedef double WideMotion __attribute__((vector_size(32)));
typedef int32_t MotionMask __attribute__((vector_size(16)));

static bool is_drifting(Motion rates) {
  return fabsf(rates[0]) + fabsf(rates[1]) + fabsf(rates[2]) + fabsf(rates[3]) > 0;
}

// Changes the parts that the mask has. A step that would leave the range of a float is not taken.
static Motion advance(Motion values, Motion rates, MotionMask mask) {
  WideMotion steps = __builtin_convertvector(rates, WideMotion) / (double)WORLD_TICKS_PER_SECOND;
  Motion next =
      __builtin_convertvector(__builtin_convertvector(values, WideMotion) + steps, Motion);
  mask &= (next >= -FLT_MAX) & (next <= FLT_MAX);
  return (Motion)(((MotionMask)next & mask) | ((MotionMask)values & ~mask));
}

static void drift(World *world, uint32_t slot, Motion rates) {
  MotionMask mask = {-1, -1, -1, -1};
  if (world_has_flag(world, slot, OBJECT_SIMULATED)) {
    if (rates[2] == 0 || world_has_flag(world, slot, OBJECT_FALLS)) {
      return;
    }
    mask = (MotionMask){0, 0, -1, 0};
  }
  Float3 *position = &world->position[slot];
  Motion next =
      advance((Motion){position->x, position->y, position->z, world->angle[slot]}, rates, mask);
  *position = (Float3){next[0], next[1], next[2]};
  world->angle[slot] = next[3];
  world_mark(world, slot);
}

// Returns whether anything in the block has a velocity or spin.
static bool drift_block(World *world, uint32_t block, unsigned required_flags) {
  bool any = false;
  for (uint32_t slot = block * BLOCK_SLOTS; slot < (block + 1) * BLOCK_SLOTS; slot++) {
    Float3 velocity = world->velocity[slot];
    Motion rates = {velocity.x, velocity.y, velocity.z, world->spin[slot]};
    if (is_drifting(rates)) {
      any = true;
      if ((world->flags[slot] & (required_flags | OBJECT_RECALLING)) == required_flags) {
        drift(world, slot, rates);
      }
    }
  }
  return any;
}

void world_integrate(World *world, uint16_t required_flags) {
  for (uint32_t block = 0; block < block_count(world->slot_count); block++) {
    if (take_block_mark(world, block, MARK_DRIFT) || world->drifting[block]) {
      world->drifting[block] = drift_block(world, block, required_flags);
    }
  }
}
