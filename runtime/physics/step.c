// One tick of simulation. The solver sees every velocity of this tick before anything moves, so a
// velocity set by a script does not drive a body into a wall, nor a rider trail its platform.
#include "physics/internal.h"

static bool anything_runs(Physics *physics, uint16_t required_flags) {
  bodies_take_marks(physics);
  for (uint32_t index = 1; index < physics->bodies.count; index++) {
    const Body *body = body_numbered(physics, index);
    if ((body->settings.type != BODY_STATIC || body->queued[QUEUE_STEP]) &&
        body_runs(physics, body->handle.slot, required_flags) && body_in_play(physics, body)) {
      return true;
    }
  }
  return false;
}

static bool is_moved_by_store(const Body *body) {
  return body->role == ROLE_KINEMATIC || body->role == ROLE_LED;
}

// Puts a kinematic body where its move starts, with the velocity that takes it to its place in the
// store.
static void aim(Physics *physics, Body *body) {
  Pose from = body->seen.pose;
  store_remember(physics, body);
  const Pose *to = &body->seen.pose;
  if (vec2_distance(to->position, from.position) > PHYSICS_MAX_SPEED * STEP_SECONDS ||
      fabs(to->z - from.z) > PHYSICS_MAX_SPEED * STEP_SECONDS ||
      fabs(to->angle - from.angle) > PHYSICS_MAX_SPIN * STEP_SECONDS) {
    from = *to;
  }
  from.scale = to->scale;
  from.shear = to->shear;
  body_place(physics, body, &from);
  body->travel = vec2_sub(to->position, from.position);
  body->turn = to->angle - from.angle;
  body->velocity = vec2_scale(body->travel, WORLD_TICKS_PER_SECOND);
  body->velocity_z = (to->z - from.z) * WORLD_TICKS_PER_SECOND;
  body->spin = body->turn * WORLD_TICKS_PER_SECOND;
}

// The same pass lists the dynamic movers, so that later ones need not fetch the rest.
static void drive_kinematic_bodies(Physics *physics) {
  physics->dynamic_movers.count = 0;
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = mover_at(physics, i);
    if (body->role == ROLE_KINEMATIC) {
      store_drive(physics, body);
    } else if (body->role == ROLE_DYNAMIC) {
      LIST_PUSH(physics->dynamic_movers, physics->movers.items[i]);
    }
  }
  changes_wake_carried(physics);
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = whole_mover_at(physics, i);
    if (is_moved_by_store(body)) {
      aim(physics, body);
    }
  }
}

static void mount_riders(Physics *physics) {
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    Body *body = dynamic_mover_at(physics, i);
    if (body->riding) {
      Push *push = &body->push;
      const Body *carrier = body_of(physics, push->carrier);
      push->carried = carrier ? body_velocity_at(carrier, body->centre) : (Vec2){0, 0};
      body->velocity =
          vec2_bounded(vec2_add(push->ride_velocity, push->carried), PHYSICS_MAX_SPEED);
    }
  }
}

// A dynamic carrier's velocity is known only after the solver, which has seen to up and down.
static void keep_up_with_carriers(Physics *physics) {
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    Body *body = dynamic_mover_at(physics, i);
    const Body *carrier = body->riding ? body_of(physics, body->push.carrier) : NULL;
    if (carrier && carrier->role == ROLE_DYNAMIC) {
      Vec2 change = vec2_sub(body_velocity_at(carrier, body->centre), body->push.carried);
      Vec2 down = vec2_normalized(physics->now.gravity);
      change = vec2_bounded(vec2_moved(change, down, -vec2_dot(change, down)), PHYSICS_MAX_SPEED);
      body->velocity = vec2_bounded(vec2_add(body->velocity, change), PHYSICS_MAX_SPEED);
      body->travel = vec2_moved(body->travel, change, STEP_SECONDS);
    }
  }
}

static void move_bodies(Physics *physics) {
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = whole_mover_at(physics, i);
    if (is_moved_by_store(body)) {
      body->travel_z = body->seen.pose.z - body->pose.z;
      body_place(physics, body, &body->seen.pose);
    } else if (body->role == ROLE_DYNAMIC && (!vec2_is_zero(body->travel) || body->turn != 0)) {
      body_place_centre(physics, body, vec2_add(body->centre, body->travel),
                        body->pose.angle + body->turn);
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
    for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
      Body *body = dynamic_mover_at(physics, i);
      uint32_t depth = depth_of(physics->world, body->handle.slot);
      deepest = depth > deepest ? depth : deepest;
      if (depth == level) {
        store_write(physics, body, body_is_resting(body));
      }
    }
  }
}

// A dynamic child stays where it is in the world, and any other goes along with its parent.
static void follow_parents(Physics *physics) {
  if (changes_wake_carried(physics)) {
    write_results(physics);
  }
  for (size_t i = 0; i < physics->changed.count; i++) {
    Body *body = body_listed(physics, &physics->changed, i, sizeof(Body));
    if (body->role != ROLE_DYNAMIC) {
      Pose pose = body_pose(physics, body);
      body_place(physics, body, &pose);
    }
  }
  if (physics->changed.count > 0) {
    pairs_update(physics, true);
  }
}

static void begin(Physics *physics, uint16_t required_flags) {
  joints_link(physics);
  changes_take(physics, required_flags);
  joints_update(physics);
}

static void finish(Physics *physics) {
  contacts_update(physics);
  touches_sort(&physics->events);
  sleep_drop_still(physics);
  pairs_drop_idle(physics);
  bodies_free_removed(physics);
}

static void simulate(Physics *physics, uint16_t required_flags) {
  begin(physics, required_flags);
  drive_kinematic_bodies(physics);
  contacts_refresh(physics);
  sleep_wake_neighbours(physics);
  height_find_grounds(physics);
  mount_riders(physics);

  islands_solve(physics);
  joints_break(physics);

  keep_up_with_carriers(physics);
  height_carry(physics);
  move_bodies(physics);
  pairs_update(physics, true);
  sweep_movers(physics);
  height_fall(physics);

  write_results(physics);
  follow_parents(physics);
  finish(physics);
}

const StepReport *physics_report(const Physics *physics) {
  return &physics->report;
}

void physics_step(Physics *physics, uint16_t required_flags) {
  StepReport *report = &physics->report;
  *report = (StepReport){0};
  physics->events.count = physics->broken.count = physics->implied.count = 0;
  required_flags &= OBJECT_IGNORES_PAUSE | OBJECT_IGNORES_REWIND;
  if (physics->bodies.count > 0 && (!required_flags || anything_runs(physics, required_flags))) {
    simulate(physics, required_flags);
  }
  report->broken = physics->broken.items;
  report->broken_count = (uint32_t)physics->broken.count;
  report->implied = physics->implied.items;
  report->implied_count = (uint32_t)physics->implied.count;
}

// Leaves only the records, as if each body and joint had just been added.
static void forget_the_past(Physics *physics) {
  physics->pairs.count = physics->pairs.vacant.count = 0;
  physics->manifolds.count = physics->manifolds.vacant.count = 0;
  physics->movers.count = physics->live.count = 0;
  for (uint32_t index = 1; index < physics->bodies.count; index++) {
    Body *body = body_numbered(physics, index);
    index_drop(physics, body);
    body->role = ROLE_ABSENT;
    body->first_pair = 0;
    body->awake = body->has_reach = body->needs_pairs = body->pushed = body->riding = false;
    body->push = (Push){0};
  }
  for (size_t i = 0; i < physics->joints.count; i++) {
    physics->joints.items[i].forces = (JointForces){0};
    physics->joints.items[i].nail_is_known = false;
  }
  bodies_enqueue_all(physics);
}

void physics_follow(Physics *physics) {
  if (physics->bodies.count == 0) {
    return;
  }
  forget_the_past(physics);
  begin(physics, 0);
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = mover_at(physics, i);
    if (is_moved_by_store(body)) {
      store_remember(physics, body);
      body_place(physics, body, &body->seen.pose);
      const Float3 *velocity = &body->seen.velocity;
      body->velocity = vec2_bounded((Vec2){velocity->x, velocity->y}, PHYSICS_MAX_SPEED);
    }
  }
  pairs_update(physics, false);
  finish(physics);
  physics->events.count = 0;
}
