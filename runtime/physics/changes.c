// Brings the simulation up to date with what has been done to the objects since it last looked.
#include "physics/internal.h"

static Role role_for(const Physics *physics, const Body *body) {
  if (!body_in_play(physics, body)) {
    return ROLE_ABSENT;
  }
  if (world_has_flag(physics->world, body->handle.slot, OBJECT_RECALLING)) {
    return ROLE_LED;
  }
  if (body->settings.type == BODY_STATIC) {
    return ROLE_STATIC;
  }
  if (!body_runs(physics, body->handle.slot, physics->now.required_flags)) {
    return ROLE_LED;
  }
  return body->settings.type == BODY_DYNAMIC ? ROLE_DYNAMIC : ROLE_KINEMATIC;
}

static void read_changes(Physics *physics, Body *body) {
  if (body->role == ROLE_DYNAMIC) {
    store_read(physics, body, false);
  } else if (body->role == ROLE_STATIC) {
    store_remember(physics, body);
    body_place(physics, body, &body->seen.pose);
  } else if (physics->world->teleports[body->handle.slot] != body->seen.teleports) {
    body->seen.pose = body_pose(physics, body); // its move in this step starts here
  }
}

// A body that is new to the simulation may have been moved already in this tick.
static void remember_start_of_tick(const Physics *physics, Body *body) {
  const World *world = physics->world;
  uint32_t slot = body->handle.slot;
  store_remember(physics, body);
  body->seen.pose = pose_bounded(world_pose_between(world, slot, 0));
  body->seen.pose.z = body->settings.height > 0 ? body->seen.pose.z : 0;
  body->seen.position = world->previous[slot].position;
  body->seen.angle = world->previous[slot].angle;
}

static void start_moving(Physics *physics, Body *body, Role former) {
  uint32_t slot = body->handle.slot;
  if (former == ROLE_ABSENT) {
    remember_start_of_tick(physics, body);
  } else if (former == ROLE_LED) {
    // The velocity that Recall hands back is of the same kind as the one that it took over.
    body->seen.velocity = physics->world->velocity[slot];
    body->seen.spin = physics->world->spin[slot];
  }
  if (former != ROLE_ABSENT && body->stepped_height != body->settings.height) {
    body->seen.pose.z = body_pose(physics, body).z;
  }
  read_changes(physics, body);
}

static void leave(Physics *physics, Body *body) {
  pairs_remove_all(physics, body);
  body->needs_pairs = body->moved = body->pushed = body->riding = false;
  body->push = (Push){0};
}

// For a new role, shape or settings.
static void renew(Physics *physics, Body *body) {
  Role former = body->role;
  body->role = role_for(physics, body);
  index_drop(physics, body);
  body->has_reach = false;
  bool is_dynamic = body->role == ROLE_DYNAMIC;
  if (!is_dynamic) {
    body->velocity = (Vec2){0, 0};
    body->spin = body->velocity_z = 0;
  }
  if (body->role == ROLE_ABSENT) {
    leave(physics, body);
    return;
  }
  const BodySettings *settings = &body->settings;
  body->inverse_mass = 1 / settings->mass;
  body->inverse_moment =
      settings->fixed_rotation ? 0 : body->inverse_mass / body->collider.unit_moment;
  if (settings->type != BODY_KINEMATIC && body->role != ROLE_LED) {
    store_set_implied(physics, body, 0);
  }
  if (is_dynamic) {
    store_read(physics, body,
               former != ROLE_DYNAMIC || body->stepped_height != settings->height ||
                   !same_geometry(&body->geometry, &body->stepped_geometry));
    body->spin = settings->fixed_rotation ? 0 : body->spin;
  } else if (body->role == ROLE_STATIC) {
    read_changes(physics, body);
  } else {
    start_moving(physics, body, former);
  }
  body->stepped_geometry = body->geometry;
  body->stepped_height = settings->height;
  body->moved = body->needs_pairs = true;
}

// Returns whether the body has to wake or be renewed, which must be done in a fixed order.
static bool examine(Physics *physics, Body *body) {
  Role role = role_for(physics, body);
  if (role == ROLE_ABSENT) {
    body->outdated = true;
    body->leaf_moved = false;
    index_drop(physics, body);
    return body->role != ROLE_ABSENT;
  }
  Pose pose = body_pose(physics, body);
  index_shape(physics, body, &pose);
  index_restore(physics, body);
  body->outdated |= role != body->role || !same_geometry(&body->geometry, &body->stepped_geometry);
  if (body->awake && !body->outdated) {
    if (role == ROLE_DYNAMIC && (body->pushed || body->riding || physics->now.gravity_changed ||
                                 store_was_written(physics, body))) {
      body->idle_steps = 0;
    }
    read_changes(physics, body);
    return false;
  }
  return body->outdated || body->pushed || body->riding || store_was_written(physics, body) ||
         (role == ROLE_DYNAMIC && physics->now.gravity_changed);
}

static void empty_queue(Physics *physics, Queue queue) {
  IndexList *list = &physics->queues[queue];
  for (size_t i = 0; i < list->count; i++) {
    body_numbered(physics, list->items[i])->queued[queue] = false;
  }
  list->count = 0;
}

void changes_take(Physics *physics, uint16_t required_flags) {
  if (required_flags != physics->now.required_flags || physics->now.gravity_changed) {
    physics->now.required_flags = required_flags;
    bodies_enqueue_all(physics);
  }
  bodies_take_marks(physics);
  const IndexList *queue = &physics->queues[QUEUE_STEP];
  IndexList *changed = &physics->changed;
  changed->count = 0;
  for (size_t i = 0; i < queue->count; i++) {
    if (examine(physics, body_listed(physics, queue, i, sizeof(Body)))) {
      LIST_PUSH(*changed, queue->items[i]);
    }
  }
  empty_queue(physics, QUEUE_STEP);
  empty_queue(physics, QUEUE_QUERY);
  physics->now.gravity_changed = false;

  bodies_sort(physics, changed);
  for (size_t i = 0; i < changed->count; i++) {
    Body *body = body_listed(physics, changed, i, sizeof(Body));
    if (body->outdated) {
      renew(physics, body);
    } else {
      read_changes(physics, body);
    }
    body->outdated = false;
    if (body->role != ROLE_ABSENT) {
      body_wake(physics, body);
    }
  }
}

bool changes_wake_carried(Physics *physics) {
  bodies_take_marks(physics);
  const IndexList *queue = &physics->queues[QUEUE_STEP];
  IndexList *changed = &physics->changed;
  changed->count = 0;
  for (size_t i = 0; i < queue->count; i++) {
    const Body *body = body_numbered(physics, queue->items[i]);
    if (body->role != ROLE_ABSENT && store_was_written(physics, body)) {
      LIST_PUSH(*changed, queue->items[i]);
    }
  }
  bodies_sort(physics, changed);
  bool any_dynamic = false;
  for (size_t i = 0; i < changed->count; i++) {
    Body *body = body_numbered(physics, changed->items[i]);
    any_dynamic |= body->role == ROLE_DYNAMIC;
    body_wake(physics, body);
  }
  return any_dynamic;
}
