// The record that each body has, and the queues through which changes reach the other files.
#include <stdlib.h>

#include "physics/internal.h"
#include "world/marks.h"

bool body_in_play(const Physics *physics, const Body *body) {
  const World *world = physics->world;
  return !body->removed && world->generation[body->handle.slot] == body->handle.generation &&
         world_has_flag(world, body->handle.slot, OBJECT_IN_PLAY);
}

Body *body_at(const Physics *physics, uint32_t slot) {
  uint32_t index = physics->slots[slot].body;
  return index && body_in_play(physics, body_numbered(physics, index))
             ? body_numbered(physics, index)
             : NULL;
}

Body *body_of(const Physics *physics, Handle handle) {
  Body *body = body_at(physics, handle.slot);
  return body && body->handle.generation == handle.generation ? body : NULL;
}

bool body_runs(const Physics *physics, uint32_t slot, uint16_t required_flags) {
  return (physics->world->flags[slot] & required_flags) == required_flags;
}

Pose body_pose(const Physics *physics, const Body *body) {
  Pose pose = pose_bounded(world_pose(physics->world, body->handle.slot));
  pose.z = body->settings.height > 0 ? pose.z : 0;
  return pose;
}

void body_place(Physics *physics, Body *body, const Pose *pose) {
  body->moved |= !same_place(pose, &body->pose);
  body->pose = *pose;
  body->centre = pose->position;
  if (body->role == ROLE_DYNAMIC) {
    body->centre = vec2_add(pose->position, collider_arm(&body->collider, pose->angle));
  }
  if (!same_place(pose, &body->collider.pose)) {
    collider_place(&physics->outlines, &body->collider, pose);
  }
}

void body_place_centre(Physics *physics, Body *body, Vec2 centre, double angle) {
  body->moved = true;
  body->centre = vec2_bounded(centre, PHYSICS_MAX_POSITION);
  body->pose.angle = angle;
  body->pose.position = vec2_sub(body->centre, collider_arm(&body->collider, angle));
  collider_place(&physics->outlines, &body->collider, &body->pose);
}

Vec2 body_up(const Body *body) {
  const Pose *pose = &body->collider.pose;
  return vec2_rotated((Vec2){0, pose->scale.y < 0 ? 1 : -1}, pose->angle);
}

Box body_path(const Body *body) {
  return box_swept(body->collider.box, vec2_negated(body->travel), (Vec2){0, 0});
}

// Along the chord of its turn, so that a rider on a wheel does not drift outward.
Vec2 body_velocity_at(const Body *body, Vec2 point) {
  Vec2 arm = vec2_sub(point, body->centre);
  Vec2 swing = vec2_sub(vec2_rotated(arm, body->spin * STEP_SECONDS), arm);
  return vec2_moved(body->velocity, swing, WORLD_TICKS_PER_SECOND);
}

bool bodies_meet(const Physics *physics, const Body *a, const Body *b) {
  return a != b && (a->settings.hits & b->settings.group) &&
         (b->settings.hits & a->settings.group) && !joints_keep_apart(physics, a, b);
}

void body_enqueue(Physics *physics, Body *body) {
  for (Queue queue = 0; queue < QUEUE_COUNT; queue++) {
    if (!body->queued[queue]) {
      body->queued[queue] = true;
      LIST_PUSH(physics->queues[queue], body_number(physics, body));
    }
  }
}

// A free record has no spawn number.
void bodies_enqueue_all(Physics *physics) {
  for (uint32_t index = 1; index < physics->bodies.count; index++) {
    if (body_numbered(physics, index)->spawn_number) {
      body_enqueue(physics, body_numbered(physics, index));
    }
  }
}

void bodies_take_marks(Physics *physics) {
  if (physics->bodies.count == 0 || !world_has_marks(physics->world, MARK_PHYSICS)) {
    return;
  }
  SlotList marked = world_take_marks(physics->world, MARK_PHYSICS);
  for (uint32_t i = 0; i < marked.count; i++) {
    uint32_t index = physics->slots[marked.slots[i]].body;
    if (index) {
      body_enqueue(physics, body_numbered(physics, index));
    }
  }
}

static int compare_ranks(const void *left, const void *right) {
  const Ranked *a = left;
  const Ranked *b = right;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

// Most lists are short, or in order already.
static void sort_ranked(Ranked *ranked, size_t count) {
  const size_t most_by_insertion = 24;
  for (size_t i = 1; i < count; i++) {
    if (ranked[i].rank < ranked[i - 1].rank && count > most_by_insertion) {
      qsort(ranked, count, sizeof *ranked, compare_ranks);
      return;
    }
    for (size_t j = i; j > 0 && ranked[j].rank < ranked[j - 1].rank; j--) {
      Ranked later = ranked[j - 1];
      ranked[j - 1] = ranked[j];
      ranked[j] = later;
    }
  }
}

void bodies_sort(Physics *physics, IndexList *list) {
  if (list->count < 2) {
    return;
  }
  LIST_RESERVE(physics->ranked, list->count);
  Ranked *ranked = physics->ranked.items;
  for (size_t i = 0; i < list->count; i++) {
    ranked[i] = (Ranked){body_numbered(physics, list->items[i])->spawn_number, list->items[i]};
  }
  sort_ranked(ranked, list->count);
  for (size_t i = 0; i < list->count; i++) {
    list->items[i] = ranked[i].index;
  }
}

// One that waits in a queue is left for the next step.
void bodies_free_removed(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->removed.count; i++) {
    uint32_t index = physics->removed.items[i];
    Body *body = body_numbered(physics, index);
    if (!body->removed) {
      body->listed_as_removed = false;
    } else if (body->queued[QUEUE_STEP]) {
      physics->removed.items[kept++] = index;
    } else {
      if (physics->slots[body->handle.slot].body == index) {
        physics->slots[body->handle.slot].body = 0;
      }
      collider_release(&physics->outlines, &body->collider);
      *body = (Body){0};
      POOL_RELEASE(physics->bodies, index);
    }
  }
  physics->removed.count = kept;
}

// The record lasts until a step has taken it out of every list.
static void retire(Physics *physics, Body *body) {
  body->removed = true;
  body_enqueue(physics, body);
  if (!body->listed_as_removed) {
    body->listed_as_removed = true;
    LIST_PUSH(physics->removed, body_number(physics, body));
  }
}

static Body *find_or_add(Physics *physics, uint32_t slot) {
  Handle handle = world_handle(physics->world, slot);
  if (physics->slots[slot].body) {
    Body *old = body_numbered(physics, physics->slots[slot].body);
    if (same_handle(old->handle, handle)) {
      old->removed = false;
      return old;
    }
    retire(physics, old);
    old->lost_slot = true;
  }
  physics->slots[slot].body = POOL_TAKE(physics->bodies);
  Body *body = body_numbered(physics, physics->slots[slot].body);
  body->handle = handle;
  body->spawn_number = physics->world->spawn_number[slot];
  return body;
}

void physics_set_body(Physics *physics, uint32_t slot, const BodySettings *settings) {
  Body *body = find_or_add(physics, slot);
  body->settings = *settings;
  body->settings.mass = clamped(settings->mass, 1.0 / PHYSICS_MAX_MASS, PHYSICS_MAX_MASS);
  body->settings.friction = clamped(settings->friction, 0, 100);
  body->settings.bounce = clamped(settings->bounce, 0, 1);
  body->settings.gravity_scale = bounded(settings->gravity_scale, 1000);
  body->settings.damping = clamped(settings->damping, 0, 1000);
  body->settings.height = clamped(settings->height, 0, PHYSICS_MAX_SIZE);
  body->settings.step_height = clamped(settings->step_height, 0, PHYSICS_MAX_SIZE);
  body->outdated = true;
  body_enqueue(physics, body);
  world_set_flag(physics->world, slot, OBJECT_SIMULATED, settings->type != BODY_STATIC);
  world_set_flag(physics->world, slot, OBJECT_FALLS,
                 settings->type == BODY_DYNAMIC && body->settings.height > 0);
}

void physics_set_implied(Physics *physics, uint32_t slot, uint32_t rates) {
  if (physics->slots[slot].body) {
    body_numbered(physics, physics->slots[slot].body)->implied = rates & IMPLIED_ALL;
  }
}

void physics_remove_body(Physics *physics, uint32_t slot) {
  if (physics->slots[slot].body) {
    retire(physics, body_numbered(physics, physics->slots[slot].body));
  }
  world_set_flag(physics->world, slot, OBJECT_SIMULATED, false);
  world_set_flag(physics->world, slot, OBJECT_FALLS, false);
}
