// The module's state is a header, a collider and some flat lists. A keyframe copies each of them.
#include "physics/internal.h"

// Any LIST or POOL, seen as bytes. `items` is where its pointer is kept.
typedef struct Array {
  void *items;
  size_t *count, *capacity;
  size_t item_size;
} Array;

#define ARRAY(list)                                                                                \
  (Array) {                                                                                        \
    (void *)&(list).items, &(list).count, &(list).capacity, sizeof *(list).items                   \
  }

enum {
  NAMED_ARRAYS = 16,
  ARRAY_COUNT = NAMED_ARRAYS + OUTLINE_SIZES,
};

typedef struct Arrays {
  Array each[ARRAY_COUNT];
} Arrays;

static Arrays arrays_of(const Physics *constant) {
  Physics *physics = (Physics *)constant; // saving only reads through these
  Arrays arrays = {{
      ARRAY(physics->bodies),
      ARRAY(physics->bodies.vacant),
      ARRAY(physics->pairs),
      ARRAY(physics->pairs.vacant),
      ARRAY(physics->manifolds),
      ARRAY(physics->manifolds.vacant),
      ARRAY(physics->forest.nodes),
      ARRAY(physics->forest.nodes.vacant),
      ARRAY(physics->joints),
      ARRAY(physics->outlines.cells),
      ARRAY(physics->queues[QUEUE_QUERY]),
      ARRAY(physics->queues[QUEUE_STEP]),
      ARRAY(physics->movers),
      ARRAY(physics->live),
      ARRAY(physics->removed),
      ARRAY(physics->events),
  }};
  for (int size = 0; size < OUTLINE_SIZES; size++) {
    arrays.each[NAMED_ARRAYS + size] = ARRAY(physics->outlines.vacant[size]);
  }
  return arrays;
}

static void *items_of(Array array) {
  void *items;
  memcpy((void *)&items, array.items, sizeof items);
  return items;
}

// The column of slots is not saved: it only points back at the bodies and joints.
static void point_slots(Physics *physics, bool at_them) {
  for (uint32_t index = 1; index < physics->bodies.count; index++) {
    const Body *body = body_numbered(physics, index);
    if (body->spawn_number && !body->lost_slot) {
      physics->slots[body->handle.slot].body = at_them ? index : 0;
    }
  }
  for (uint32_t i = 0; i < physics->joints.count; i++) {
    const Joint *joint = &physics->joints.items[i];
    if (!joint->removed) {
      physics->slots[joint->owner.slot].joints[joint->kind] = at_them ? i + 1 : 0;
    }
  }
}

void state_clear(Physics *physics) {
  point_slots(physics, false);
  Arrays arrays = arrays_of(physics);
  for (int i = 0; i < ARRAY_COUNT; i++) {
    *arrays.each[i].count = 0;
  }
  physics->now = (PhysicsHeader){0};
  physics->probe = (Collider){0};
}

void state_free(Physics *physics) {
  Arrays arrays = arrays_of(physics);
  for (int i = 0; i < ARRAY_COUNT; i++) {
    memory_free(items_of(arrays.each[i]));
  }
}

void physics_save(const Physics *physics, Snapshot *snapshot) {
  snapshot_write(snapshot, &physics->now, sizeof physics->now);
  snapshot_write(snapshot, &physics->probe, sizeof physics->probe);
  Arrays arrays = arrays_of(physics);
  for (int i = 0; i < ARRAY_COUNT; i++) {
    Array array = arrays.each[i];
    snapshot_write(snapshot, items_of(array), *array.count * array.item_size);
  }
}

void physics_load(Physics *physics, Snapshot *snapshot) {
  point_slots(physics, false);
  snapshot_read(snapshot, &physics->now);
  snapshot_read(snapshot, &physics->probe);
  Arrays arrays = arrays_of(physics);
  for (int i = 0; i < ARRAY_COUNT; i++) {
    Array array = arrays.each[i];
    *array.count = snapshot_next_size(snapshot) / array.item_size;
    void *items = memory_reserve(items_of(array), array.capacity, *array.count, array.item_size);
    memcpy(array.items, (const void *)&items, sizeof items);
    snapshot_read(snapshot, items);
  }
  point_slots(physics, true);
}
