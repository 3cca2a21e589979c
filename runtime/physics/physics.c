// The life of the module, and what scripts do to bodies between steps.
#include "physics/internal.h"

static const double MAX_PUSH = 1e18;

Physics *physics_create(World *world) {
  Physics *physics = memory_new(1, sizeof *physics);
  physics->world = world;
  physics->slots = world_new_column(world, sizeof *physics->slots);
  index_open(physics);
  proxies_open(physics);
  return physics;
}

// Leaves the world alone, since it may have been cleared already.
static void close_scene(Physics *physics) {
  proxies_close(physics);
  for (uint32_t slot = 0; slot < physics->slots_used; slot++) {
    if (physics->slots[slot].body) {
      LIST_PUSH(physics->removed, physics->slots[slot].body);
    }
    physics->slots[slot] = (Attachments){0};
  }
  physics->slots_used = 0;
  bodies_free_removed(physics);
  for (size_t i = 0; i < physics->joints.count; i++) {
    memory_free(physics->joints.items[i]);
  }
  for (Queue queue = 0; queue < QUEUE_COUNT; queue++) {
    physics->queues[queue].count = 0;
  }
  physics->joints.count = physics->touches.count = physics->events.count = 0;
  index_close(physics);
}

void physics_clear(Physics *physics) {
  close_scene(physics);
  physics->gravity = (Vec2){0, 0};
  physics->required_flags = 0;
  index_open(physics);
  proxies_open(physics);
}

void physics_destroy(Physics *physics) {
  close_scene(physics);
  for (Queue queue = 0; queue < QUEUE_COUNT; queue++) {
    LIST_FREE(physics->queues[queue]);
  }
  LIST_FREE(physics->movers);
  LIST_FREE(physics->removed);
  LIST_FREE(physics->joints);
  LIST_FREE(physics->nearby);
  LIST_FREE(physics->found);
  LIST_FREE(physics->touches);
  LIST_FREE(physics->fresh_touches);
  LIST_FREE(physics->merged_touches);
  LIST_FREE(physics->events);
  collider_free(&physics->probe);
  memory_free(physics->slots);
  memory_free(physics);
}

void physics_set_gravity(Physics *physics, double x, double y) {
  physics->gravity = vec2_bounded((Vec2){x, y}, PHYSICS_MAX_GRAVITY);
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

void physics_add_force(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point) {
  Body *body = pushable(physics, slot);
  if (body) {
    Vec2 force = vec2_bounded((Vec2){x, y}, MAX_PUSH);
    body->force = vec2_bounded(vec2_add(body->force, force), MAX_PUSH);
    physics_add_torque(physics, slot, leverage(physics, body, force, point));
  }
}

void physics_add_torque(Physics *physics, uint32_t slot, double torque) {
  Body *body = pushable(physics, slot);
  if (body) {
    body->torque = bounded(body->torque + bounded(torque, MAX_PUSH), MAX_PUSH);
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

void physics_ride(Physics *physics, uint32_t slot, uint32_t carrier, double x, double y) {
  Body *body = pushable(physics, slot);
  if (body) {
    body->riding = true;
    body->carrier = world_handle(physics->world, carrier);
    body->ride_velocity = vec2_bounded((Vec2){x, y}, PHYSICS_MAX_SPEED);
  }
}
