// Tells which bodies touch: as events when that changes, and as lists.
#include <stdlib.h>

#include "physics/internal.h"

static Touch touch_of(const Physics *physics, const Pair *pair) {
  const Body *a = body_numbered(physics, pair->bodies[0]);
  const Body *b = body_numbered(physics, pair->bodies[1]);
  Contact contact = {a->handle, b->handle, pair->point, pair->normal, .normal_z = pair->stacked};
  contact.point_z = greater(a->settings.height > 0 ? a->pose.z : -INFINITY,
                            b->settings.height > 0 ? b->pose.z : -INFINITY);
  contact.point_z = isfinite(contact.point_z) ? contact.point_z : 0;
  return (Touch){a->spawn_number, b->spawn_number, {contact, pair->touching}};
}

void touches_report(Physics *physics, Pair *pair, bool touching) {
  if (pair->touching == touching) {
    return;
  }
  pair->touching = touching;
  Touch touch = touch_of(physics, pair);
  if (body_runs(physics, touch.event.contact.first.slot, physics->now.required_flags) ||
      body_runs(physics, touch.event.contact.second.slot, physics->now.required_flags)) {
    LIST_PUSH(physics->events, touch);
  }
}

static int compare_touches(const void *left, const void *right) {
  const Touch *a = left;
  const Touch *b = right;
  if (a->first != b->first) {
    return a->first < b->first ? -1 : 1;
  }
  if (a->second != b->second) {
    return a->second < b->second ? -1 : 1;
  }
  return (int)a->event.began - (int)b->event.began;
}

void touches_sort(TouchList *list) {
  if (list->count > 1) {
    qsort(list->items, list->count, sizeof *list->items, compare_touches);
  }
}

void physics_end_lost_contacts(Physics *physics) {
  physics->events.count = 0;
  bodies_take_marks(physics);
  const IndexList *queue = &physics->queues[QUEUE_STEP];
  for (size_t i = 0; i < queue->count; i++) {
    Body *body = body_numbered(physics, queue->items[i]);
    if (body->first_pair && !body_in_play(physics, body)) {
      body->outdated = true; // in case it is back before the next step
      FOR_PAIRS_OF(link, physics, body) {
        touches_report(physics, linked_pair(physics, link), false);
      }
    }
  }
  touches_sort(&physics->events);
}

uint32_t physics_event_count(const Physics *physics) {
  return (uint32_t)physics->events.count;
}

const ContactEvent *physics_event(const Physics *physics, uint32_t index) {
  return &physics->events.items[index].event;
}

static void list_if_touching(Physics *physics, const Pair *pair) {
  if (pair->touching) {
    LIST_PUSH(physics->contacts, touch_of(physics, pair));
  }
}

uint32_t physics_contact_count(Physics *physics) {
  physics->contacts.count = 0;
  for (size_t i = 1; i < physics->pairs.count; i++) {
    list_if_touching(physics, &physics->pairs.items[i]);
  }
  touches_sort(&physics->contacts);
  return (uint32_t)physics->contacts.count;
}

uint32_t physics_contact_count_of(Physics *physics, uint32_t slot) {
  physics->contacts.count = 0;
  if (physics->slots[slot].body) {
    FOR_PAIRS_OF(link, physics, body_numbered(physics, physics->slots[slot].body)) {
      list_if_touching(physics, linked_pair(physics, link));
    }
  }
  touches_sort(&physics->contacts);
  return (uint32_t)physics->contacts.count;
}

const Contact *physics_contact(const Physics *physics, uint32_t index) {
  return &physics->contacts.items[index].event.contact;
}
