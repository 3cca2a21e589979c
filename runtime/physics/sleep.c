// Which bodies a step looks at. The rest cost nothing until something changes beside them.
#include "physics/internal.h"

// Bodies that are held by something, and all stay slower than this for so long, fall asleep.
static const double SLEEP_SPEED = 4;
static const uint32_t SLEEP_STEPS = WORLD_TICKS_PER_SECOND / 2;

// A supported body that is slower than this, and this near its place in the store, is at rest.
static const double REST_SPEED = 0.5;
static const double REST_DISTANCE = 0.05;

static void admit(Physics *physics, Body *body) {
  body->awake = true;
  body->idle_steps = 0;
  LIST_PUSH(physics->movers, body_number(physics, body));
  if (body->role == ROLE_DYNAMIC) {
    LIST_PUSH(physics->dynamic_movers, body_number(physics, body));
  }
}

static void admit_sleeper(Physics *physics, Body *body) {
  if (body->role == ROLE_DYNAMIC && !body->awake) {
    admit(physics, body);
  }
}

// A dynamic body wakes its whole island.
void body_wake(Physics *physics, Body *body) {
  body->idle_steps = 0;
  body->falls_asleep = false;
  if (body->awake) {
    return;
  }
  size_t first = physics->movers.count;
  admit(physics, body);
  for (size_t i = first; i < physics->movers.count; i++) {
    const Body *woken = mover_at(physics, i);
    FOR_PAIRS_OF(link, physics, woken) {
      pairs_make_live(physics, link / 2);
      if (woken->role == ROLE_DYNAMIC && pair_bears(linked_pair(physics, link))) {
        admit_sleeper(physics, linked_partner(physics, link));
      }
    }
    FOR_JOINTS_OF(link, physics, woken) {
      admit_sleeper(physics,
                    body_numbered(physics, linked_joint(physics, link)->ends[1 - link % 2].body));
    }
  }
}

void sleep_wake_pair(Physics *physics, const Pair *pair) {
  for (int side = 0; side < 2; side++) {
    Body *body = body_numbered(physics, pair->bodies[side]);
    if (body->role == ROLE_DYNAMIC) {
      body_wake(physics, body);
    }
  }
}

// A body that is not dynamic is awake only while it moves or changes, and that keeps others awake.
static void wake_either(Physics *physics, const uint32_t indices[2]) {
  for (int side = 0; side < 2; side++) {
    Body *body = body_numbered(physics, indices[side]);
    const Body *other = body_numbered(physics, indices[!side]);
    if (body->role == ROLE_DYNAMIC && other->awake &&
        (!body->awake || other->role != ROLE_DYNAMIC)) {
      body_wake(physics, body);
    }
  }
}

void sleep_wake_neighbours(Physics *physics) {
  for (size_t i = 0; i < physics->joints.count; i++) {
    if (physics->joints.items[i].holds) {
      wake_either(physics, physics->joints.items[i].held);
    }
  }
  for (size_t i = 0; i < physics->live.count; i++) {
    const Pair *pair = &physics->pairs.items[physics->live.items[i]];
    if (pair_bears(pair)) {
      wake_either(physics, pair->bodies);
    }
  }
}

bool sleep_is_due(uint32_t idle_steps) {
  return idle_steps >= SLEEP_STEPS;
}

// However slowly an unsupported body drifts, nothing is there to stop it.
static void count_idle_steps(Body *body) {
  double squared = vec2_dot(body->velocity, body->velocity) +
                   body->spin * body->spin * body->collider.unit_moment;
  bool is_slow = body->supported ? squared < SLEEP_SPEED * SLEEP_SPEED : squared == 0;
  bool is_carried = vec2_length(body->travel) > 2 * SLEEP_SPEED * STEP_SECONDS;
  bool is_idle = is_slow && !is_carried && body->velocity_z == 0 && body->travel_z == 0;
  body->idle_steps = is_idle ? body->idle_steps + 1 : 0;
}

bool body_is_resting(const Body *body) {
  if (body->falls_asleep) {
    return true;
  }
  double reach = greater(body->collider.reach, 1);
  if (!body->supported || vec2_length(body->velocity) + fabs(body->spin) * reach >= REST_SPEED) {
    return false;
  }
  const Pose *stored = &body->seen.pose;
  return vec2_distance(body->pose.position, stored->position) +
             fabs(body->pose.angle - stored->angle) * body->collider.reach <
         REST_DISTANCE;
}

static bool is_still(const Body *body) {
  if (body->role == ROLE_DYNAMIC) {
    return body->falls_asleep;
  }
  const Seen *seen = &body->seen;
  bool has_rates = seen->velocity.x != 0 || seen->velocity.y != 0 || seen->spin != 0;
  return vec2_is_zero(body->velocity) && body->spin == 0 && body->velocity_z == 0 &&
         !(body->role == ROLE_KINEMATIC && has_rates);
}

// It also clears what lasts for one step.
void sleep_drop_still(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = mover_at(physics, i);
    if (body->role == ROLE_DYNAMIC) {
      count_idle_steps(body);
    }
    body->awake = body->role != ROLE_ABSENT && (!is_still(body) || body->needs_pairs);
    if (body->awake) {
      physics->movers.items[kept++] = physics->movers.items[i];
    }
    if (body->pushed || body->riding) {
      body->push = (Push){0};
    }
    body->pushed = body->riding = body->falls_asleep = body->moved = false;
    body->travel = (Vec2){0, 0};
    body->travel_z = body->turn = 0;
    body->ground = 0;
  }
  physics->movers.count = kept;
}
