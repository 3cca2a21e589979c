// One tick of simulation.
//
// Chipmunk would move bodies first and solve afterwards, so a velocity set by a script would drive
// a body into a wall, and a rider would trail its platform by a tick. Here it only solves, with
// every velocity of this tick known, and the bodies move afterwards.
#include "physics/internal.h"

// Chipmunk looks for sleepers by recursion, a level for each body in a pile.
enum {
  MAX_MOVERS_WITH_SLEEP = 30000
};

// A stack sways for ever unless the solver makes about ten passes for each body in it. A few bodies
// can afford that, and a crowd shares the budget.
enum {
  FEWEST_PASSES = 12,
  MOST_PASSES = 120,
  PASSES_FOR_ALL_BODIES = 4000,
};

static const double SLEEP_SECONDS = 0.5;

// A supported body that is slower than this, and this near its place in the store, is at rest.
static const double REST_SPEED = 0.5;
static const double REST_DISTANCE = 0.05;

static Vec2 centre_of(const cpBody *proxy) {
  return from_cp(cpBodyLocalToWorld(proxy, cpBodyGetCenterOfGravity(proxy)));
}

// Along the chord of its turn, so that a rider on a wheel does not drift outward.
Vec2 proxy_velocity_at(const cpBody *proxy, Vec2 point) {
  Vec2 arm = vec2_sub(point, centre_of(proxy));
  Vec2 swing = vec2_sub(vec2_rotated(arm, cpBodyGetAngularVelocity(proxy) * STEP_SECONDS), arm);
  return vec2_add(from_cp(cpBodyGetVelocity(proxy)), vec2_scale(swing, WORLD_TICKS_PER_SECOND));
}

static bool anything_runs(Physics *physics, uint16_t required_flags) {
  bodies_take_marks(physics);
  const BodyList *lists[] = {&physics->movers, &physics->queues[QUEUE_PROXY]};
  for (size_t list = 0; list < 2; list++) {
    for (size_t i = 0; i < lists[list]->count; i++) {
      const Body *body = lists[list]->items[i];
      if (body_in_play(physics, body) && body_runs(physics, body->handle.slot, required_flags)) {
        return true;
      }
    }
  }
  return false;
}

static void update_space(Physics *physics) {
  double sleep_seconds = physics->movers.count > MAX_MOVERS_WITH_SLEEP ? INFINITY : SLEEP_SECONDS;
  if (sleep_seconds != cpSpaceGetSleepTimeThreshold(physics->space) ||
      !cpveql(to_cp(physics->gravity), cpSpaceGetGravity(physics->space))) {
    proxies_wake_all(physics);
    cpSpaceSetGravity(physics->space, to_cp(physics->gravity));
    cpSpaceSetSleepTimeThreshold(physics->space, sleep_seconds);
  }
}

// Gives a kinematic proxy the velocity that takes it to its place in the store.
static void aim(Physics *physics, Body *body) {
  Seen before = body->seen;
  store_remember(physics, body);
  Pose from = before.pose;
  const Pose *to = &body->seen.pose;
  if (body->seen.teleports != before.teleports) {
    from = body->collider.pose; // as it was before its own velocity moved it
  }
  if (vec2_distance(to->position, from.position) > PHYSICS_MAX_SPEED * STEP_SECONDS ||
      fabs(to->angle - from.angle) > PHYSICS_MAX_SPIN * STEP_SECONDS) {
    from = *to;
  }
  body->travel = vec2_sub(to->position, from.position);
  proxy_place(body->proxy, &from);
  cpBodySetVelocity(body->proxy, to_cp(vec2_scale(body->travel, WORLD_TICKS_PER_SECOND)));
  cpBodySetAngularVelocity(body->proxy, (to->angle - from.angle) * WORLD_TICKS_PER_SECOND);
}

static void count_still_steps(Physics *physics, Body *body) {
  const Seen *seen = &body->seen;
  bool still = vec2_same(body->travel, (Vec2){0, 0}) &&
               cpBodyGetAngularVelocity(body->proxy) == 0 && seen->velocity.x == 0 &&
               seen->velocity.y == 0 && seen->spin == 0;
  body->still_steps = still ? body->still_steps + 1 : 0;
  if (body->still_steps >= STEPS_BEFORE_PARKING) {
    body_enqueue(physics, body, QUEUE_PROXY);
  }
}

static void push(const Physics *physics, Body *body) {
  if (body->riding) {
    const Body *carrier = body_of(physics, body->carrier);
    body->carried =
        carrier ? proxy_velocity_at(carrier->proxy, centre_of(body->proxy)) : (Vec2){0, 0};
    Vec2 velocity = vec2_add(body->ride_velocity, body->carried);
    cpBodySetVelocity(body->proxy, to_cp(vec2_bounded(velocity, PHYSICS_MAX_SPEED)));
  }
  if (body->force.x != 0 || body->force.y != 0 || body->torque != 0) {
    cpBodySetForce(body->proxy, to_cp(body->force));
    cpBodySetTorque(body->proxy, body->torque);
  }
}

static void prepare_movers(Physics *physics) {
  const BodyList *movers = &physics->movers;
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role == ROLE_KINEMATIC) {
      store_drive(physics, movers->items[i]);
    }
  }
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role != ROLE_DYNAMIC) {
      aim(physics, movers->items[i]);
    }
    if (movers->items[i]->role == ROLE_KINEMATIC) {
      count_still_steps(physics, movers->items[i]);
    }
  }
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role == ROLE_DYNAMIC) {
      push(physics, movers->items[i]);
    }
  }
}

static int solver_passes(const Physics *physics) {
  int awake = 0;
  for (size_t i = 0; i < physics->movers.count; i++) {
    const Body *body = physics->movers.items[i];
    awake += body->role == ROLE_DYNAMIC && !body->settings.sensor && !cpBodyIsSleeping(body->proxy);
  }
  int share = awake > 0 ? PASSES_FOR_ALL_BODIES / awake : MOST_PASSES;
  return (int)fmin(fmax(share, FEWEST_PASSES), MOST_PASSES);
}

// A dynamic carrier's velocity is known only after the solver, which has seen to up and down.
static void keep_up_with_carrier(const Physics *physics, const Body *body) {
  const Body *carrier = body->riding ? body_of(physics, body->carrier) : NULL;
  if (!carrier || carrier->role != ROLE_DYNAMIC) {
    return;
  }
  Vec2 change = vec2_sub(proxy_velocity_at(carrier->proxy, centre_of(body->proxy)), body->carried);
  Vec2 down = vec2_normalized(physics->gravity);
  change = vec2_sub(change, vec2_scale(down, vec2_dot(change, down)));
  Vec2 velocity = vec2_add(from_cp(cpBodyGetVelocity(body->proxy)), change);
  cpBodySetVelocity(body->proxy, to_cp(vec2_bounded(velocity, PHYSICS_MAX_SPEED)));
}

static void note_contact(cpBody *proxy, cpArbiter *arbiter, void *supported) {
  (void)proxy;
  (void)arbiter;
  *(bool *)supported = true;
}

static void note_joint(cpBody *proxy, cpConstraint *constraint, void *supported) {
  (void)proxy;
  (void)constraint;
  *(bool *)supported = true;
}

static bool is_supported(cpBody *proxy) {
  bool supported = false;
  cpBodyEachArbiter(proxy, note_contact, &supported);
  cpBodyEachConstraint(proxy, note_joint, &supported);
  return supported;
}

static double speed_of(const Body *body) {
  return cpvlength(cpBodyGetVelocity(body->proxy)) +
         fabs(cpBodyGetAngularVelocity(body->proxy)) * fmax(body->collider.reach, 1);
}

static bool is_resting(const Body *body) {
  if (cpBodyIsSleeping(body->proxy)) {
    return true;
  }
  if (speed_of(body) >= REST_SPEED) {
    return false;
  }
  const Pose *stored = &body->seen.pose;
  double moved = vec2_distance(from_cp(cpBodyGetPosition(body->proxy)), stored->position) +
                 fabs(cpBodyGetAngle(body->proxy) - stored->angle) * body->collider.reach;
  return moved < REST_DISTANCE && is_supported(body->proxy);
}

static void limit_speed(cpBody *proxy) {
  Vec2 velocity = from_cp(cpBodyGetVelocity(proxy));
  double spin = cpBodyGetAngularVelocity(proxy);
  if (!vec2_same(velocity, vec2_bounded(velocity, PHYSICS_MAX_SPEED)) ||
      spin != bounded(spin, PHYSICS_MAX_SPIN)) {
    cpBodySetVelocity(proxy, to_cp(vec2_bounded(velocity, PHYSICS_MAX_SPEED)));
    cpBodySetAngularVelocity(proxy, bounded(spin, PHYSICS_MAX_SPIN));
  }
}

static void move(Body *body) {
  cpBody *proxy = body->proxy;
  body->travel = (Vec2){0, 0};
  if (cpBodyIsSleeping(proxy)) {
    return;
  }
  limit_speed(proxy);
  Vec2 from = centre_of(proxy);
  cpBodyUpdatePosition(proxy, STEP_SECONDS);
  body->travel = vec2_sub(centre_of(proxy), from);

  Vec2 position = from_cp(cpBodyGetPosition(proxy));
  if (!vec2_same(position, vec2_bounded(position, PHYSICS_MAX_POSITION))) {
    cpBodySetPosition(proxy, to_cp(vec2_bounded(position, PHYSICS_MAX_POSITION)));
  }
  // However slowly it drifts, nothing is there to stop it.
  double speed = speed_of(body);
  if (speed > 0 && speed < 5 * SLEEP_SPEED && !is_supported(proxy)) {
    cpBodyActivate(proxy);
  }
}

static void move_dynamic_bodies(Physics *physics) {
  const BodyList *movers = &physics->movers;
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role == ROLE_DYNAMIC) {
      keep_up_with_carrier(physics, movers->items[i]);
    }
  }
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role == ROLE_DYNAMIC) {
      move(movers->items[i]);
    }
  }
}

static uint32_t depth_of(const World *world, uint32_t slot) {
  uint32_t depth = 0;
  for (slot = world->family[slot].parent; slot; slot = world->family[slot].parent) {
    depth++;
  }
  return depth;
}

// Parents go first, since a child's place is relative to theirs.
static void write_results(Physics *physics) {
  uint32_t deepest = 0;
  for (uint32_t level = 0; level <= deepest; level++) {
    for (size_t i = 0; i < physics->movers.count; i++) {
      Body *body = physics->movers.items[i];
      uint32_t depth = body->role == ROLE_DYNAMIC ? depth_of(physics->world, body->handle.slot) : 0;
      deepest = depth > deepest ? depth : deepest;
      if (body->role == ROLE_DYNAMIC && depth == level) {
        store_write(physics, body, is_resting(body));
      }
    }
  }
}

static void finish(Physics *physics) {
  touches_update(physics);
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = physics->movers.items[i];
    body->force = body->travel = (Vec2){0, 0};
    body->torque = body->swept_over = 0;
    body->riding = false;
  }
  bodies_free_removed(physics);
}

void physics_step(Physics *physics, uint16_t required_flags) {
  physics->events.count = 0;
  required_flags &= OBJECT_IGNORES_PAUSE | OBJECT_IGNORES_REWIND;
  if (physics->slots_used == 0 || (required_flags && !anything_runs(physics, required_flags))) {
    return;
  }
  proxies_update(physics, required_flags);
  proxies_fill_in(physics);
  joints_update(physics);
  update_space(physics);
  prepare_movers(physics);
  cpSpaceSetIterations(physics->space, solver_passes(physics));
  cpSpaceStep(physics->space, STEP_SECONDS);
  move_dynamic_bodies(physics);
  write_results(physics);
  if (sweep_movers(physics)) {
    write_results(physics);
  }
  finish(physics);
}

void physics_follow(Physics *physics) {
  proxies_start_afresh(physics);
  proxies_update(physics, 0);
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = physics->movers.items[i];
    store_remember(physics, body);
    if (body->role != ROLE_DYNAMIC) {
      const Float3 *velocity = &body->seen.velocity;
      Vec2 moving = vec2_bounded((Vec2){velocity->x, velocity->y}, PHYSICS_MAX_SPEED);
      cpBodySetVelocity(body->proxy, to_cp(moving));
    }
  }
  finish(physics);
  physics->events.count = 0;
}
