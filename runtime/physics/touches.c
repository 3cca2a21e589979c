// Which bodies touch. It is worked out from where they stand at the end of the step, so sensors,
// static bodies and sleeping ones all follow one rule, and only what changed is looked at again.
#include <stdlib.h>

#include "physics/internal.h"

// Solid bodies begin to touch at the first distance, and part beyond the second.
static const double TOUCHING = 0.01;
static const double PARTED = 0.5;

static int compare_touches(const void *left, const void *right) {
  const Touch *a = left;
  const Touch *b = right;
  if (a->first != b->first) {
    return a->first < b->first ? -1 : 1;
  }
  return (a->second > b->second) - (a->second < b->second);
}

// The gap's normal points from the platform to the other body.
static bool passes_one_way(const Body *platform, const Body *other, Gap gap) {
  return platform->settings.one_way &&
         (other->settings.falls_through || !faces_up(gap.normal, body_up(platform)));
}

static bool meet_as_solids(const Body *a, const Body *b, Meeting *meeting, Touch *touch) {
  if ((a->settings.type == BODY_STATIC && b->settings.type == BODY_STATIC) ||
      !collider_near(&a->collider, &b->collider, PARTED, meeting)) {
    return false;
  }
  Gap gap = meeting->impact.gap;
  bool one_way = a->settings.one_way || b->settings.one_way;
  bool rising_through = one_way && (gap.distance < -ONE_WAY_DEPTH ||
                                    vec2_dot(vec2_sub(a->travel, b->travel), gap.normal) > PARTED);
  touch->firm = gap.distance <= TOUCHING && !rising_through;
  return !passes_one_way(b, a, gap) &&
         !passes_one_way(a, b, (Gap){gap.distance, vec2_scale(gap.normal, -1)});
}

static bool meet_as_sensor(const Body *a, const Body *b, Meeting *meeting, Touch *touch) {
  touch->firm = true;
  if (collider_near(&a->collider, &b->collider, 0, meeting) && meeting->impact.gap.distance < 0) {
    return true;
  }
  Vec2 motion = vec2_sub(a->travel, b->travel);
  Cast cast = {.offset = vec2_scale(motion, -1), .motion = motion, .inset = SLOP};
  touch->fleeting = true;
  return vec2_length(motion) > a->collider.thickness + b->collider.thickness &&
         collider_cast(&a->collider, &cast, &b->collider, meeting) && meeting->impact.fraction > 0;
}

static void examine_pair(Physics *physics, const Body *a, const Body *b) {
  Touch touch = {
      a->spawn_number, b->spawn_number, {.first = a->handle, .second = b->handle}, .firm = false};
  Meeting meeting;
  bool sensor = a->settings.sensor || b->settings.sensor;
  bool meet =
      sensor ? meet_as_sensor(a, b, &meeting, &touch) : meet_as_solids(a, b, &meeting, &touch);
  if (!meet) {
    return;
  }
  Vec2 back = {0, 0};
  if (touch.fleeting) {
    back = vec2_scale(vec2_sub(b->travel, a->travel), 1 - meeting.impact.fraction);
  }
  touch.contact.normal = meeting.impact.gap.normal;
  touch.contact.point = gap_contact_point(&meeting.a, back, &meeting.b, touch.contact.normal);
  LIST_PUSH(physics->fresh_touches, touch);
}

// When both have changed, the pair is left to the one that went further, whose search is wider.
static bool examines(const Body *body, const Body *other) {
  double own = vec2_dot(body->travel, body->travel);
  double others = vec2_dot(other->travel, other->travel);
  return !other->queued[QUEUE_TOUCH] || own > others ||
         (own == others && body->spawn_number < other->spawn_number);
}

static void examine(Physics *physics, const Body *body) {
  index_search(physics, box_grown(body_path(body), PARTED), true);
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *other = physics->nearby.items[i];
    if (examines(body, other) && bodies_meet(physics, body, other)) {
      bool earlier = body->spawn_number < other->spawn_number;
      examine_pair(physics, earlier ? body : other, earlier ? other : body);
    }
  }
}

static bool still_stands(const Physics *physics, const Touch *touch) {
  const Body *a = body_of(physics, touch->contact.first);
  const Body *b = body_of(physics, touch->contact.second);
  return a && b && !a->queued[QUEUE_TOUCH] && !b->queued[QUEUE_TOUCH] && !touch->fleeting;
}

// The solver does not notice a static body that appears beside a sleeping one.
static void wake_for(Body *body, const Body *other) {
  if (body && other && body->proxy && cpBodyIsSleeping(body->proxy) && !other->settings.sensor) {
    cpBodyActivate(body->proxy);
  }
}

static void report(Physics *physics, const Touch *touch, bool began) {
  const Contact *contact = &touch->contact;
  if (began) {
    wake_for(body_of(physics, contact->first), body_of(physics, contact->second));
    wake_for(body_of(physics, contact->second), body_of(physics, contact->first));
  }
  if (body_runs(physics, contact->first.slot, physics->required_flags) ||
      body_runs(physics, contact->second.slot, physics->required_flags)) {
    LIST_PUSH(physics->events, (ContactEvent){*contact, began});
  }
}

// Both lists are sorted. Either touch may be NULL, but not both.
static void merge_pair(Physics *physics, const Touch *old, const Touch *fresh) {
  if (fresh && (old || fresh->firm)) {
    LIST_PUSH(physics->merged_touches, *fresh);
    if (!old) {
      report(physics, fresh, true);
    }
  } else if (old && still_stands(physics, old)) {
    LIST_PUSH(physics->merged_touches, *old);
  } else if (old) {
    report(physics, old, false);
  }
}

static void merge(Physics *physics) {
  TouchList old = physics->touches;
  const TouchList *fresh = &physics->fresh_touches;
  physics->merged_touches.count = 0;
  size_t i = 0;
  size_t j = 0;
  while (i < old.count || j < fresh->count) {
    int order = i == old.count ? 1 : -1;
    if (i < old.count && j < fresh->count) {
      order = compare_touches(&old.items[i], &fresh->items[j]);
    }
    merge_pair(physics, order <= 0 ? &old.items[i++] : NULL,
               order >= 0 ? &fresh->items[j++] : NULL);
  }
  physics->touches = physics->merged_touches;
  physics->merged_touches = old;
}

void touches_update(Physics *physics) {
  index_update(physics);
  BodyList *queue = &physics->queues[QUEUE_TOUCH];
  TouchList *fresh = &physics->fresh_touches;
  fresh->count = 0;
  for (size_t i = 0; i < queue->count; i++) {
    if (queue->items[i]->index) {
      examine(physics, queue->items[i]);
    }
  }
  if (fresh->count > 1) {
    qsort(fresh->items, fresh->count, sizeof *fresh->items, compare_touches);
  }
  merge(physics);
  for (size_t i = 0; i < queue->count; i++) {
    queue->items[i]->queued[QUEUE_TOUCH] = false;
  }
  queue->count = 0;
}

void physics_end_lost_contacts(Physics *physics) {
  TouchList *touches = &physics->touches;
  physics->events.count = 0;
  size_t kept = 0;
  for (size_t i = 0; i < touches->count; i++) {
    Touch touch = touches->items[i];
    if (body_of(physics, touch.contact.first) && body_of(physics, touch.contact.second)) {
      touches->items[kept++] = touch;
    } else {
      report(physics, &touch, false);
    }
  }
  touches->count = kept;
}

uint32_t physics_event_count(const Physics *physics) {
  return (uint32_t)physics->events.count;
}

const ContactEvent *physics_event(const Physics *physics, uint32_t index) {
  return &physics->events.items[index];
}

uint32_t physics_contact_count(const Physics *physics) {
  return (uint32_t)physics->touches.count;
}

const Contact *physics_contact(const Physics *physics, uint32_t index) {
  return &physics->touches.items[index].contact;
}
