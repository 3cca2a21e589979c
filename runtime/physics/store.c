// Carries positions and velocities between the store, where they are relative to the parent, and
// the proxies, where they are in world space.
#include "physics/internal.h"
#include "world/marks.h"

static Pose parent_pose(const World *world, uint32_t slot) {
  Pose pose = pose_bounded(world_pose(world, world->family[slot].parent));
  pose.position = (Vec2){0, 0};
  return pose;
}

// A mirrored parent makes its children turn the other way.
static double handedness(const Pose *pose) {
  return (pose->scale.x < 0) != (pose->scale.y < 0) ? -1 : 1;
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
  return !same_place(&body->collider.pose, &body->seen.pose) ||
         !same_in_plane(world->velocity[slot], body->seen.velocity) ||
         world->spin[slot] != body->seen.spin || world->teleports[slot] != body->seen.teleports;
}

// What was not written keeps the proxy's finer value.
void store_read(const Physics *physics, Body *body, bool everything) {
  Seen before = body->seen;
  store_remember(physics, body);
  const Seen *now = &body->seen;
  Pose parent = parent_pose(physics->world, body->handle.slot);
  if (everything || !same_place(&now->pose, &before.pose)) {
    proxy_place(body->proxy, &now->pose);
  }
  if (everything || !same_in_plane(now->velocity, before.velocity)) {
    Vec2 velocity = pose_to_world(&parent, (Vec2){now->velocity.x, now->velocity.y});
    cpBodySetVelocity(body->proxy, to_cp(vec2_bounded(velocity, PHYSICS_MAX_SPEED)));
  }
  if (everything || now->spin != before.spin) {
    double spin = body->settings.fixed_rotation ? 0 : now->spin * handedness(&parent);
    cpBodySetAngularVelocity(body->proxy, bounded(spin, PHYSICS_MAX_SPIN));
  }
}

static float storable(double value) {
  return (float)bounded(value, 1e30);
}

static void write_velocity(World *world, uint32_t slot, Vec2 velocity, double spin) {
  Pose parent = parent_pose(world, slot);
  Vec2 local = pose_to_local(&parent, velocity);
  world->velocity[slot].x = storable(local.x);
  world->velocity[slot].y = storable(local.y);
  world->spin[slot] = storable(spin * handedness(&parent));
}

static void mark_if_changed(World *world, const Body *body) {
  uint32_t slot = body->handle.slot;
  const Seen *seen = &body->seen;
  if (!same_in_plane(world->position[slot], seen->position) || world->angle[slot] != seen->angle ||
      !same_in_plane(world->velocity[slot], seen->velocity) || world->spin[slot] != seen->spin) {
    world_mark(world, slot);
  }
}

// A resting body keeps its place in the store, unless a parent has moved from under it.
void store_write(Physics *physics, Body *body, bool resting) {
  World *world = physics->world;
  uint32_t slot = body->handle.slot;
  Pose pose = world->family[slot].parent ? body_pose(physics, body) : body->seen.pose;
  if (!resting || !same_place(&pose, &body->seen.pose)) {
    Vec2 position = vec2_bounded(from_cp(cpBodyGetPosition(body->proxy)), PHYSICS_MAX_POSITION);
    world_place(world, slot, position, cpBodyGetAngle(body->proxy));
    world->position[slot].x = storable(world->position[slot].x);
    world->position[slot].y = storable(world->position[slot].y);
    world->angle[slot] = storable(world->angle[slot]);
  }
  if (resting) {
    world->velocity[slot].x = world->velocity[slot].y = world->spin[slot] = 0;
  } else {
    write_velocity(world, slot, from_cp(cpBodyGetVelocity(body->proxy)),
                   cpBodyGetAngularVelocity(body->proxy));
  }
  mark_if_changed(world, body);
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

// One of x, y and angle, with its rate of change, now and as physics left them.
typedef struct Axis {
  float *value, *rate;
  float old_value, old_rate;
  bool *implied;
} Axis;

// A rate is implied when it reports a script's moves, and is not there to move the body. One that
// a move bears out is implied too, which recognises those that a rewind or a save has brought back.
static void drive(Axis axis, bool jumped) {
  double moved = jumped ? 0 : (double)*axis.value - axis.old_value;
  double expected = *axis.rate * STEP_SECONDS;
  bool borne_out = moved != 0 && (expected == 0 || fabs(moved - expected) < fabs(expected));
  *axis.implied = borne_out || (*axis.implied && *axis.rate == axis.old_rate);
  if (*axis.implied) {
    *axis.rate = storable(moved * WORLD_TICKS_PER_SECOND);
  } else if (expected != 0) {
    *axis.value = storable(*axis.value + expected);
  }
}

// Moves a kinematic body by its velocity, or gives it the velocity of a script's move.
void store_drive(Physics *physics, Body *body) {
  World *world = physics->world;
  uint32_t slot = body->handle.slot;
  const Seen *seen = &body->seen;
  Float3 *position = &world->position[slot];
  Float3 *velocity = &world->velocity[slot];
  bool jumped = world->teleports[slot] != seen->teleports;
  Axes *implied = &body->implied;
  drive((Axis){&position->x, &velocity->x, seen->position.x, seen->velocity.x, &implied->x},
        jumped);
  drive((Axis){&position->y, &velocity->y, seen->position.y, seen->velocity.y, &implied->y},
        jumped);
  drive((Axis){&world->angle[slot], &world->spin[slot], seen->angle, seen->spin, &implied->spin},
        jumped);
  mark_if_changed(world, body);
}

void store_halt(Physics *physics, uint32_t slot, Axes axes) {
  World *world = physics->world;
  world->velocity[slot].x = axes.x ? 0 : world->velocity[slot].x;
  world->velocity[slot].y = axes.y ? 0 : world->velocity[slot].y;
  world->spin[slot] = axes.spin ? 0 : world->spin[slot];
  world_mark(world, slot);
}
