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
  // Field by field: a whole Placement is put together on the stack, and copying it stalls.
  Placement *previous = &world->previous[slot];
  previous->position = world->position[slot];
  previous->angle = world->angle[slot];
  previous->scale_x = world->scale[slot].x;
  previous->scale_y = world->scale[slot].y;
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
        world_note_arrival(world, (uint32_t)slot);
      }
    }
  }
}

// An object's x and y, or its z and angle; or how fast those change.
typedef float Pair __attribute__((vector_size(2 * sizeof(float))));
typedef double WidePair __attribute__((vector_size(2 * sizeof(double))));

// A step that would leave the range of a float is not taken.
static inline void advance(float *first, float *second, Pair rates) {
  WidePair values = __builtin_convertvector((Pair){*first, *second}, WidePair);
  WidePair steps = __builtin_convertvector(rates, WidePair) / (double)WORLD_TICKS_PER_SECOND;
  Pair next = __builtin_convertvector(values + steps, Pair);
  bool both_fit = fabsf(next[0] + next[1]) <= FLT_MAX;
  if (both_fit || fabsf(next[0]) <= FLT_MAX) {
    *first = next[0];
  }
  if (both_fit || fabsf(next[1]) <= FLT_MAX) {
    *second = next[1];
  }
}

static inline void drift(Float3 *position, float *angle, Float3 velocity, float spin) {
  advance(&position->x, &position->y, (Pair){velocity.x, velocity.y});
  if (fabsf(velocity.z) + fabsf(spin) > 0) {
    advance(&position->z, angle, (Pair){velocity.z, spin});
  } else {
    // Even a step of zero turns -0 into 0.
    position->z += velocity.z;
    *angle += spin;
  }
}

// Returns whether anything in the block has a velocity or spin.
static bool drift_block(World *world, size_t block, unsigned required_flags) {
  bool any = false;
  size_t last_moved = 0;
  for (size_t slot = block * BLOCK_SLOTS; slot < (block + 1) * BLOCK_SLOTS; slot++) {
    Float3 velocity = world->velocity[slot];
    float spin = world->spin[slot];
    if (!(fabsf(velocity.z) + fabsf(spin) > 0 || fabsf(velocity.x) + fabsf(velocity.y) > 0)) {
      continue;
    }
    any = true;
    unsigned state = world->flags[slot] & (required_flags | OBJECT_RECALLING | OBJECT_SIMULATED);
    if (state == required_flags) {
      drift(&world->position[slot], &world->angle[slot], velocity, spin);
    } else if (state == (required_flags | OBJECT_SIMULATED) && velocity.z != 0 &&
               !(world->flags[slot] & OBJECT_FALLS)) {
      advance(&world->position[slot].z, &(float){0}, (Pair){velocity.z, 0});
    } else {
      continue;
    }
    world->marks[slot] = MARK_ALL;
    last_moved = slot;
  }
  if (last_moved) {
    world_mark(world, (uint32_t)last_moved); // for the marks of the block and the world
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
