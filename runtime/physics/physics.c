// The life of the module, and what scripts do to bodies between steps.
#include "physics/internal.h"
#include "world/marks.h"

static const double MAX_PUSH = 1e18;

Physics *physics_create(World *world) {
  Physics *physics = memory_new(1, sizeof *physics);
  physics->world = world;
  physics->slots = world_new_column(world, sizeof *physics->slots);
  physics->solver.most_lanes = UINT32_MAX;
  return physics;
}

// Leaves the world alone, since it may have been cleared already.
void physics_clear(Physics *physics) {
  state_clear(physics);
}

void physics_destroy(Physics *physics) {
  state_free(physics);
  solver_free(&physics->solver);
  void *scratch[] = {
      physics->outlines.draft_points.items,
      physics->outlines.draft_sizes.items,
      physics->forest.stack.items,
      physics->broken.items,
      physics->implied.items,
      physics->contacts.items,
      physics->found.items,
      physics->nearby.items,
      physics->changed.items,
      physics->swept.items,
      physics->dynamic_movers.items,
      physics->tall.items,
      physics->paired_in.items,
      physics->ranked.items,
      physics->neighbours.items,
      physics->islands.items,
  };
  for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) {
    memory_free(scratch[i]);
  }
  memory_free(physics->slots);
  memory_free(physics);
}

void physics_limit_lanes(Physics *physics, uint32_t lanes) {
  physics->solver.most_lanes = lanes;
}

void physics_set_gravity(Physics *physics, double x, double y) {
  Vec2 gravity = vec2_bounded((Vec2){x, y}, PHYSICS_MAX_GRAVITY);
  physics->now.gravity_changed |= !vec2_same(gravity, physics->now.gravity);
  physics->now.gravity = gravity;
}

void physics_set_gravity_z(Physics *physics, double z) {
  z = bounded(z, PHYSICS_MAX_GRAVITY);
  physics->now.gravity_changed |= z != physics->now.gravity_z;
  physics->now.gravity_z = z;
}

static Body *pushable(const Physics *physics, uint32_t slot) {
  Body *body = body_at(physics, slot);
  bool recalled = world_has_flag(physics->world, slot, OBJECT_RECALLING);
  return body && body->settings.type == BODY_DYNAMIC && !recalled ? body : NULL;
}

// The turning effect of a push at a point. It also brings the body's collider up to date.
static double leverage(Physics *physics, const Body *body, Vec2 push, const Vec2 *point) {
  if (!point) {
    return 0;
  }
  index_update(physics);
  const Pose *pose = &body->collider.pose;
  Vec2 centre = vec2_add(pose->position, vec2_rotated(body->collider.centre, pose->angle));
  return vec2_cross(vec2_sub(vec2_bounded(*point, PHYSICS_MAX_POSITION), centre), push);
}

// A push that is not zero wakes the body.
static Push *push_of(Physics *physics, Body *body, bool is_felt) {
  if (is_felt) {
    body->pushed = true;
    body_enqueue(physics, body);
  }
  return &body->push;
}

void physics_add_force(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point) {
  Body *body = pushable(physics, slot);
  if (body) {
    Vec2 force = vec2_bounded((Vec2){x, y}, MAX_PUSH);
    Push *push = push_of(physics, body, !vec2_is_zero(force));
    push->force = vec2_bounded(vec2_add(push->force, force), MAX_PUSH);
    physics_add_torque(physics, slot, leverage(physics, body, force, point));
  }
}

void physics_add_force_z(Physics *physics, uint32_t slot, double z) {
  Body *body = pushable(physics, slot);
  if (body && body->settings.height > 0) {
    Push *push = push_of(physics, body, z != 0);
    push->force_z = bounded(push->force_z + bounded(z, MAX_PUSH), MAX_PUSH);
  }
}

void physics_add_torque(Physics *physics, uint32_t slot, double torque) {
  Body *body = pushable(physics, slot);
  if (body) {
    Push *push = push_of(physics, body, torque != 0);
    push->torque = bounded(push->torque + bounded(torque, MAX_PUSH), MAX_PUSH);
  }
}

void physics_add_impulse(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point) {
  Body *body = pushable(physics, slot);
  if (!body) {
    return;
  }
  Vec2 change = vec2_scale(vec2_bounded((Vec2){x, y}, MAX_PUSH), 1 / body->settings.mass);
  double turn = body->settings.fixed_rotation ? 0 : leverage(physics, body, change, point);
  store_add_velocity(physics, slot, change, turn == 0 ? 0 : turn / body->collider.unit_moment);
}

void physics_add_impulse_z(Physics *physics, uint32_t slot, double z) {
  const Body *body = pushable(physics, slot);
  if (body && body->settings.height > 0) {
    float *speed = &physics->world->velocity[slot].z;
    *speed = (float)bounded(*speed + bounded(z, MAX_PUSH) / body->settings.mass, PHYSICS_MAX_SPEED);
    world_mark(physics->world, slot);
  }
}

void physics_ride(Physics *physics, uint32_t slot, uint32_t carrier, double x, double y) {
  Body *body = pushable(physics, slot);
  if (body) {
    body->riding = true;
    body_enqueue(physics, body);
    body->push.carrier = world_handle(physics->world, carrier);
    body->push.ride_velocity = vec2_bounded((Vec2){x, y}, PHYSICS_MAX_SPEED);
  }
}
