// Carries positions and velocities between the store, where they are relative to the parent, and
// the bodies, where they are in world space.
#include "physics/internal.h"
#include "world/marks.h"

static Pose parent_pose(const World *world, uint32_t slot) {
  Pose pose = pose_bounded(world_pose(world, world->family[slot].parent));
  pose.position = (Vec2){0, 0};
  return pose;
}

// A mirrored parent makes its children turn the other way.
static double handedness(const Pose *pose) {
  return pose_is_mirrored(pose) ? -1 : 1;
}

static bool same_in_plane(Float3 a, Float3 b) {
  return a.x == b.x && a.y == b.y;
}

void store_remember(const Physics *physics, Body *body) {
  const World *world = physics->world;
  uint32_t slot = body->handle.slot;
  body->seen = (Seen){
      .pose = body_pose(physics, body),
      .position = world->position[slot],
      .velocity = world->velocity[slot],
      .angle = world->angle[slot],
      .spin = world->spin[slot],
      .teleports = world->teleports[slot],
  };
}

bool store_was_written(const Physics *physics, const Body *body) {
  const World *world = physics->world;
  uint32_t slot = body->handle.slot;
  Pose pose = body_pose(physics, body);
  return !same_place(&pose, &body->seen.pose) ||
         !same_in_plane(world->velocity[slot], body->seen.velocity) ||
         (body->settings.height > 0 && world->velocity[slot].z != body->seen.velocity.z) ||
         world->spin[slot] != body->seen.spin || world->teleports[slot] != body->seen.teleports;
}

// What was not written keeps the body's finer value.
void store_read(Physics *physics, Body *body, bool everything) {
  Seen before = body->seen;
  store_remember(physics, body);
  const Seen *now = &body->seen;
  Pose parent = parent_pose(physics->world, body->handle.slot);
  if (everything || !same_place(&now->pose, &before.pose)) {
    body_place(physics, body, &now->pose);
  }
  if (everything || !same_in_plane(now->velocity, before.velocity)) {
    Vec2 velocity = pose_to_world(&parent, (Vec2){now->velocity.x, now->velocity.y});
    body->velocity = vec2_bounded(velocity, PHYSICS_MAX_SPEED);
  }
  if (everything || now->velocity.z != before.velocity.z) {
    body->velocity_z = body->settings.height > 0 ? bounded(now->velocity.z, PHYSICS_MAX_SPEED) : 0;
  }
  if (everything || now->spin != before.spin) {
    double spin = body->settings.fixed_rotation ? 0 : now->spin * handedness(&parent);
    body->spin = bounded(spin, PHYSICS_MAX_SPIN);
  }
}

static float storable(double value) {
  return (float)bounded(value, 1e30);
}

static void write_velocity(World *world, uint32_t slot, Vec2 velocity, double spin) {
  if (world->family[slot].parent) {
    Pose parent = parent_pose(world, slot);
    velocity = pose_to_local(&parent, velocity);
    spin *= handedness(&parent);
  }
  world->velocity[slot].x = storable(velocity.x);
  world->velocity[slot].y = storable(velocity.y);
  world->spin[slot] = storable(spin);
}

// Physics hears of its own write only for the sake of the object's children.
static void mark_if_changed(World *world, const Body *body, bool changed_along_z) {
  uint32_t slot = body->handle.slot;
  const Seen *seen = &body->seen;
  if (changed_along_z || !same_in_plane(world->position[slot], seen->position) ||
      world->angle[slot] != seen->angle || !same_in_plane(world->velocity[slot], seen->velocity) ||
      world->spin[slot] != seen->spin) {
    bool has_children = world->family[slot].first_child != 0;
    world_mark_for(world, slot, has_children ? MARK_ALL : MARK_ALL & ~MARK_PHYSICS);
  }
}

// Returns whether anything changed.
static bool write_z(World *world, const Body *body) {
  uint32_t slot = body->handle.slot;
  float z = storable(body->pose.z - parent_pose(world, slot).z);
  float rate = storable(body->velocity_z);
  bool changed = z != world->position[slot].z || rate != world->velocity[slot].z;
  world->position[slot].z = z;
  world->velocity[slot].z = rate;
  return changed;
}

// A resting body keeps its place in the store, unless a parent has moved from under it.
void store_write(Physics *physics, Body *body, bool resting) {
  World *world = physics->world;
  uint32_t slot = body->handle.slot;
  Pose pose = world->family[slot].parent ? body_pose(physics, body) : body->seen.pose;
  if (!resting || !same_place(&pose, &body->seen.pose)) {
    world_place(world, slot, body->pose.position, body->pose.angle);
    world->position[slot].x = storable(world->position[slot].x);
    world->position[slot].y = storable(world->position[slot].y);
    world->angle[slot] = storable(world->angle[slot]);
  }
  if (resting) {
    world->velocity[slot].x = world->velocity[slot].y = world->spin[slot] = 0;
  } else {
    write_velocity(world, slot, body->velocity, body->spin);
  }
  mark_if_changed(world, body, body->settings.height > 0 && write_z(world, body));
  store_remember(physics, body);
}

void store_add_velocity(Physics *physics, uint32_t slot, Vec2 velocity, double spin) {
  World *world = physics->world;
  Pose parent = parent_pose(world, slot);
  Vec2 old = pose_to_world(&parent, (Vec2){world->velocity[slot].x, world->velocity[slot].y});
  write_velocity(world, slot, vec2_bounded(vec2_add(old, velocity), PHYSICS_MAX_SPEED),
                 bounded(world->spin[slot] * handedness(&parent) + spin, PHYSICS_MAX_SPIN));
  world_mark(world, slot);
}

void store_set_implied(Physics *physics, Body *body, uint8_t rates) {
  if (rates != body->implied) {
    body->implied = rates;
    LIST_PUSH(physics->implied, (ImpliedChange){body->handle.slot, rates});
  }
}

// One of x, y and angle, with its rate of change, now and as physics left them.
typedef struct Axis {
  ImpliedRate bit;
  float *value, *rate;
  float old_value, old_rate;
} Axis;

// A rate is implied when it reports a script's moves, and is not there to move the body. One that
// a move bears out is implied too. Returns the axis's bit if it is.
static uint8_t drive(Axis axis, uint8_t implied, bool jumped) {
  double moved = jumped ? 0 : (double)*axis.value - axis.old_value;
  double expected = *axis.rate * STEP_SECONDS;
  bool borne_out = moved != 0 && (expected == 0 || fabs(moved - expected) < fabs(expected));
  if (borne_out || ((implied & axis.bit) && *axis.rate == axis.old_rate)) {
    *axis.rate = storable(moved * WORLD_TICKS_PER_SECOND);
    return axis.bit;
  }
  if (expected != 0) {
    *axis.value = storable(*axis.value + expected);
  }
  return 0;
}

// Moves a kinematic body by its velocity, or gives it the velocity of a script's move.
void store_drive(Physics *physics, Body *body) {
  World *world = physics->world;
  uint32_t slot = body->handle.slot;
  const Seen *seen = &body->seen;
  Float3 *position = &world->position[slot];
  Float3 *velocity = &world->velocity[slot];
  bool jumped = world->teleports[slot] != seen->teleports;
  const Axis axes[] = {
      {IMPLIED_X, &position->x, &velocity->x, seen->position.x, seen->velocity.x},
      {IMPLIED_Y, &position->y, &velocity->y, seen->position.y, seen->velocity.y},
      {IMPLIED_SPIN, &world->angle[slot], &world->spin[slot], seen->angle, seen->spin},
  };
  uint8_t implied = 0;
  for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
    implied |= drive(axes[i], body->implied, jumped);
  }
  store_set_implied(physics, body, implied);
  mark_if_changed(world, body, false);
}

void physics_halt(Physics *physics, uint32_t slot, uint32_t rates) {
  World *world = physics->world;
  world->velocity[slot].x = rates & IMPLIED_X ? 0 : world->velocity[slot].x;
  world->velocity[slot].y = rates & IMPLIED_Y ? 0 : world->velocity[slot].y;
  world->spin[slot] = rates & IMPLIED_SPIN ? 0 : world->spin[slot];
  world_mark(world, slot);
}
