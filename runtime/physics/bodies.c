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
  Body *body = physics->slots[slot].body;
  return body && body_in_play(physics, body) ? body : NULL;
}

Body *body_of(const Physics *physics, Handle handle) {
  Body *body = body_at(physics, handle.slot);
  return body && body->handle.generation == handle.generation ? body : NULL;
}

bool body_runs(const Physics *physics, uint32_t slot, uint16_t required_flags) {
  return (physics->world->flags[slot] & required_flags) == required_flags;
}

Pose body_pose(const Physics *physics, const Body *body) {
  return pose_bounded(world_pose(physics->world, body->handle.slot));
}

Vec2 body_up(const Body *body) {
  const Pose *pose = &body->collider.pose;
  return vec2_rotated((Vec2){0, pose->scale.y < 0 ? 1 : -1}, pose->angle);
}

Box body_path(const Body *body) {
  return box_swept(body->collider.box, vec2_scale(body->travel, -1), (Vec2){0, 0});
}

bool bodies_meet(const Physics *physics, const Body *a, const Body *b) {
  return a != b && (a->settings.hits & b->settings.group) &&
         (b->settings.hits & a->settings.group) && !joints_keep_apart(physics, a, b);
}

void body_enqueue(Physics *physics, Body *body, Queue queue) {
  if (!body->queued[queue]) {
    body->queued[queue] = true;
    LIST_PUSH(physics->queues[queue], body);
  }
}

static void note_change(Physics *physics, Body *body) {
  for (Queue queue = 0; queue < QUEUE_COUNT; queue++) {
    body_enqueue(physics, body, queue);
  }
}

void bodies_enqueue_all(Physics *physics) {
  for (uint32_t slot = 0; slot < physics->slots_used; slot++) {
    if (physics->slots[slot].body) {
      note_change(physics, physics->slots[slot].body);
    }
  }
}

void bodies_take_marks(Physics *physics) {
  if (physics->slots_used == 0 || !world_has_marks(physics->world, MARK_PHYSICS)) {
    return;
  }
  SlotList marked = world_take_marks(physics->world, MARK_PHYSICS);
  for (uint32_t i = 0; i < marked.count; i++) {
    Body *body = physics->slots[marked.slots[i]].body;
    if (body) {
      note_change(physics, body);
    }
  }
}

static int compare_scattered(const void *left, const void *right) {
  const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const Body *a = *(Body *const *)left;
  const Body *b = *(Body *const *)right;
  if (a->spawn_number == b->spawn_number) {
    return (int)b->removed - (int)a->removed;
  }
  return a->spawn_number * golden_ratio < b->spawn_number * golden_ratio ? -1 : 1;
}

// A fixed shuffle of spawn order. Chipmunk's trees do not balance themselves, so a row of tiles
// that went in from left to right would make one long chain.
void bodies_sort_scattered(BodyList *list) {
  if (list->count > 1) {
    qsort(list->items, list->count, sizeof *list->items, compare_scattered);
  }
}

void bodies_free_removed(Physics *physics) {
  for (size_t i = 0; i < physics->removed.count; i++) {
    collider_free(&physics->removed.items[i]->collider);
    memory_free(physics->removed.items[i]);
  }
  physics->removed.count = 0;
}

// The record lasts until a step has taken it out of every list.
static void retire(Physics *physics, uint32_t slot) {
  Body *body = physics->slots[slot].body;
  if (body) {
    body->removed = true;
    note_change(physics, body);
    LIST_PUSH(physics->removed, body);
    physics->slots[slot].body = NULL;
  }
}

static Body *find_or_add(Physics *physics, uint32_t slot) {
  Body *body = physics->slots[slot].body;
  if (body && body->handle.generation == physics->world->generation[slot]) {
    return body;
  }
  retire(physics, slot);
  body = memory_new(1, sizeof *body);
  body->handle = world_handle(physics->world, slot);
  body->spawn_number = physics->world->spawn_number[slot];
  physics->slots[slot].body = body;
  if (slot >= physics->slots_used) {
    physics->slots_used = slot + 1;
  }
  return body;
}

static void set_simulated(World *world, uint32_t slot, bool simulated) {
  if (world_has_flag(world, slot, OBJECT_SIMULATED) != simulated) {
    world_set_flag(world, slot, OBJECT_SIMULATED, simulated);
  }
}

void physics_set_body(Physics *physics, uint32_t slot, const BodySettings *settings) {
  Body *body = find_or_add(physics, slot);
  BodySettings old = body->settings;
  body->settings = *settings;
  body->settings.mass = clamped(settings->mass, 1.0 / PHYSICS_MAX_MASS, PHYSICS_MAX_MASS);
  body->settings.friction = clamped(settings->friction, 0, 100);
  body->settings.bounce = clamped(settings->bounce, 0, 1);
  body->settings.gravity_scale = bounded(settings->gravity_scale, 1000);
  body->settings.damping = clamped(settings->damping, 0, 1000);

  bool had_settings = old.mass > 0;
  if (had_settings && old.type != BODY_STATIC && settings->type == BODY_STATIC) {
    store_halt(physics, slot, (Axes){true, true, true});
  }
  body->needs_settings = true;
  body->still_steps = 0;
  if (old.group != settings->group || old.hits != settings->hits ||
      old.sensor != settings->sensor || old.fixed_rotation != settings->fixed_rotation ||
      old.mass != body->settings.mass) {
    body->needs_new_proxy = true;
  }
  note_change(physics, body);
  set_simulated(physics->world, slot, settings->type != BODY_STATIC);
}

void physics_remove_body(Physics *physics, uint32_t slot) {
  const Body *body = physics->slots[slot].body;
  if (body && body_in_play(physics, body)) {
    // Without the body, rates that only reported a script's moves would start to move the object.
    store_halt(physics, slot, body->implied);
  }
  retire(physics, slot);
  set_simulated(physics->world, slot, false);
}
