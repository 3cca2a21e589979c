// The broad phase: which bodies are near enough to meet. A body's reach has room for its next few
// moves, and only when it leaves that does it search the trees.
#include "physics/internal.h"

static const double MOVING_MARGIN = 1.5;
static const double STEPS_AHEAD = 4;
static const double FURTHEST_AHEAD = 48;

void pairs_make_live(Physics *physics, uint32_t index) {
  Pair *pair = &physics->pairs.items[index];
  if (!pair->live) {
    pair->live = true;
    LIST_PUSH(physics->live, index);
  }
}

bool pairs_have_room(Physics *physics, size_t in_use, const Body *asking) {
  if (in_use < PHYSICS_MAX_PAIRS + PHYSICS_PAIRS_PER_BODY * POOL_IN_USE(physics->bodies)) {
    return true;
  }
  if (!physics->report.crowded) {
    physics->report.crowded = asking->handle.slot;
  }
  return false;
}

static void add_pair(Physics *physics, Body *a, Body *b) {
  bool in_order = a->spawn_number < b->spawn_number;
  Body *bodies[] = {in_order ? a : b, in_order ? b : a};
  uint32_t index = POOL_TAKE(physics->pairs);
  Pair *pair = &physics->pairs.items[index];
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t link = 2 * index + side;
    uint32_t next = bodies[side]->first_pair;
    pair->bodies[side] = body_number(physics, bodies[side]);
    pair->next[side] = next;
    if (next) {
      linked_pair(physics, next)->previous[next % 2] = link;
    }
    bodies[side]->first_pair = link;
  }
  pair->pending = true;
  pairs_make_live(physics, index);
}

void pairs_remove(Physics *physics, uint32_t index) {
  Pair *pair = &physics->pairs.items[index];
  touches_report(physics, pair, false);
  Pair old = *pair;
  for (int side = 0; side < 2; side++) {
    uint32_t next = old.next[side];
    uint32_t previous = old.previous[side];
    if (next) {
      linked_pair(physics, next)->previous[next % 2] = previous;
    }
    if (previous) {
      linked_pair(physics, previous)->next[previous % 2] = next;
    } else {
      body_numbered(physics, old.bodies[side])->first_pair = next;
    }
  }
  contacts_release(physics, old.first_manifold);
  *pair = (Pair){.live = old.live};
  if (!old.live) {
    POOL_RELEASE(physics->pairs, index);
  }
  if (pair_bears(&old)) {
    sleep_wake_pair(physics, &old);
  }
}

void pairs_remove_all(Physics *physics, Body *body) {
  while (body->first_pair) {
    pairs_remove(physics, body->first_pair / 2);
  }
}

static bool is_scenery(const Body *body) {
  return body->settings.type == BODY_STATIC && !body->settings.sensor;
}

// It goes down both lists at once, since one may be a floor's and have thousands.
static uint32_t find_pair(const Physics *physics, const Body *a, const Body *b) {
  uint32_t of_a = a->first_pair;
  uint32_t of_b = b->first_pair;
  while (of_a && of_b) {
    if (linked_partner(physics, of_a) == b) {
      return of_a / 2;
    }
    if (linked_partner(physics, of_b) == a) {
      return of_b / 2;
    }
    of_a = linked_pair(physics, of_a)->next[of_a % 2];
    of_b = linked_pair(physics, of_b)->next[of_b % 2];
  }
  return 0;
}

bool physics_set_touching(Physics *physics, uint32_t first, uint32_t second, bool touching) {
  const Body *a = body_at(physics, first);
  const Body *b = body_at(physics, second);
  uint32_t index = a && b ? find_pair(physics, a, b) : 0;
  if (index) {
    physics->pairs.items[index].touching = touching;
    physics->pairs.items[index].pending = true;
    pairs_make_live(physics, index);
  }
  return index != 0;
}

static void remove_unwanted(Physics *physics, const Body *body) {
  for (uint32_t link = body->first_pair; link;) {
    uint32_t next = linked_pair(physics, link)->next[link % 2];
    const Body *other = linked_partner(physics, link);
    if (body->collider.part_count == 0 || !bodies_meet(physics, body, other) ||
        (is_scenery(body) && is_scenery(other))) {
      pairs_remove(physics, link / 2);
    }
    link = next;
  }
}

// Leaves in `nearby` the bodies that this one has yet to make a pair with.
static void keep_strangers(Physics *physics, const Body *body) {
  while (physics->paired_in.count < physics->bodies.count) {
    LIST_PUSH(physics->paired_in, 0);
  }
  uint64_t *paired_in = physics->paired_in.items;
  uint64_t search = ++physics->searches;
  FOR_PAIRS_OF(link, physics, body) {
    paired_in[linked_pair(physics, link)->bodies[1 - link % 2]] = search;
  }
  IndexList *nearby = &physics->nearby;
  size_t kept = 0;
  for (size_t i = 0; i < nearby->count; i++) {
    uint32_t index = nearby->items[i];
    if (paired_in[index] != search && bodies_meet(physics, body, body_numbered(physics, index))) {
      nearby->items[kept++] = index;
    }
  }
  nearby->count = kept;
}

// A body that is refused for want of room looks again in the next step.
static void search(Physics *physics, Body *body) {
  body->needs_pairs = !pairs_have_room(physics, POOL_IN_USE(physics->pairs), body);
  if (body->needs_pairs) {
    return;
  }
  index_search(physics, body->reach, body->settings.hits, !is_scenery(body));
  keep_strangers(physics, body);
  bodies_sort(physics, &physics->nearby);
  for (size_t i = 0; i < physics->nearby.count && !body->needs_pairs; i++) {
    add_pair(physics, body, body_numbered(physics, physics->nearby.items[i]));
    body->needs_pairs = !pairs_have_room(physics, POOL_IN_USE(physics->pairs), body);
  }
}

void pairs_cover(Physics *physics, Body *body, Box box) {
  Box needed = box_grown(box, PARTED / 2);
  Vec2 ahead = vec2_bounded(vec2_scale(body->velocity, STEPS_AHEAD * STEP_SECONDS), FURTHEST_AHEAD);
  double spare = 16 * MOVING_MARGIN + 2 * (fabs(ahead.x) + fabs(ahead.y));
  if (body->has_reach && box_contains(body->reach, needed) &&
      box_girth(body->reach) <= box_girth(needed) + spare) {
    if (body->needs_pairs) {
      search(physics, body);
    }
    return;
  }
  double margin = body->settings.type == BODY_STATIC ? 0 : MOVING_MARGIN;
  body->reach = box_swept(box_grown(needed, margin), (Vec2){0, 0}, ahead);
  body->has_reach = true;
  index_put(physics, body, body->reach);
  search(physics, body);
}

void pairs_update(Physics *physics, bool along_paths) {
  for (size_t i = 0; i < physics->movers.count; i++) {
    Body *body = whole_mover_at(physics, i);
    if (body->role == ROLE_ABSENT || !(body->moved || body->needs_pairs)) {
      continue;
    }
    if (body->needs_pairs) {
      remove_unwanted(physics, body);
    }
    if (body->collider.part_count > 0) {
      pairs_cover(physics, body, along_paths ? body_path(body) : body->collider.box);
    } else {
      body->needs_pairs = false;
    }
  }
}

void pairs_drop_idle(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->live.count; i++) {
    uint32_t index = physics->live.items[i];
    Pair *pair = &physics->pairs.items[index];
    pair->live = pair->pending || body_numbered(physics, pair->bodies[0])->awake ||
                 body_numbered(physics, pair->bodies[1])->awake;
    if (pair->live) {
      physics->live.items[kept++] = index;
    } else if (!pair->bodies[0]) {
      POOL_RELEASE(physics->pairs, index);
    }
  }
  physics->live.count = kept;
}
