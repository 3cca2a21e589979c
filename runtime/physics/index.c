// Keeps colliders where the store has them, and finds those near a place.
#include "physics/internal.h"

// A moving body's box has this much room round it, so that most moves leave the tree alone.
static const double MOVING_MARGIN = 4;

// Two segments with no thickness would never meet.
static const double DYNAMIC_SEGMENT_RADIUS = 0.5;

static cpBB to_bb(Box box) {
  return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
}

static cpBB index_box(void *body) {
  return ((const Body *)body)->index_box;
}

void index_open(Physics *physics) {
  physics->scenery_index = cpBBTreeNew(index_box, NULL);
  physics->dynamic_index = cpBBTreeNew(index_box, NULL);
}

void index_close(Physics *physics) {
  cpSpatialIndexFree(physics->scenery_index);
  cpSpatialIndexFree(physics->dynamic_index);
}

static void update_collider(const Physics *physics, Body *body) {
  const Shape *shape = &physics->world->shapes[body->handle.slot];
  Pose pose = body_pose(physics, body);
  bool thickened = shape->kind == SHAPE_SEGMENT && body->settings.type == BODY_DYNAMIC;
  Geometry geometry = {shape->revision, pose.scale, thickened ? DYNAMIC_SEGMENT_RADIUS : 0};
  if (body->collider.unit_moment == 0 || !same_geometry(&geometry, &body->geometry)) {
    body->geometry = geometry;
    collider_build(&body->collider, shape, pose.scale, geometry.segment_radius);
  } else if (same_place(&pose, &body->collider.pose)) {
    return;
  }
  collider_place(&body->collider, &pose);
}

static cpSpatialIndex *index_for(const Physics *physics, const Body *body) {
  if (!body_in_play(physics, body) || body->collider.parts.count == 0) {
    return NULL;
  }
  return body->settings.type == BODY_DYNAMIC ? physics->dynamic_index : physics->scenery_index;
}

static void enclose(Body *body) {
  double margin = body->settings.type == BODY_STATIC ? 0 : MOVING_MARGIN;
  body->index_box = to_bb(box_grown(body->collider.box, margin));
}

// Takes the body out if it has left its box, and returns whether it has to go into an index.
static bool update_entry(Physics *physics, Body *body) {
  cpSpatialIndex *index = index_for(physics, body);
  if (body->index &&
      (body->index != index || !cpBBContainsBB(body->index_box, to_bb(body->collider.box)))) {
    cpSpatialIndexRemove(body->index, body, body->spawn_number);
    body->index = NULL;
  }
  return index && !body->index;
}

void index_update(Physics *physics) {
  bodies_take_marks(physics);
  BodyList *queue = &physics->queues[QUEUE_INDEX];
  size_t count = queue->count;
  queue->count = 0;
  for (size_t i = 0; i < count; i++) {
    Body *body = queue->items[i];
    body->queued[QUEUE_INDEX] = false;
    if (body_in_play(physics, body)) {
      update_collider(physics, body);
    }
    if (update_entry(physics, body)) {
      queue->items[queue->count++] = body;
    }
  }

  bodies_sort_scattered(queue);
  for (size_t i = 0; i < queue->count; i++) {
    Body *body = queue->items[i];
    enclose(body);
    body->index = index_for(physics, body);
    cpSpatialIndexInsert(body->index, body, body->spawn_number);
  }
  queue->count = 0;
}

static cpCollisionID collect_in_box(void *box, void *body, cpCollisionID id, void *list) {
  if (box_overlaps(*(const Box *)box, ((const Body *)body)->collider.box)) {
    LIST_PUSH(*(BodyList *)list, body);
  }
  return id;
}

void index_search(Physics *physics, Box box, bool dynamic_too) {
  physics->nearby.count = 0;
  cpSpatialIndexQuery(physics->scenery_index, &box, to_bb(box), collect_in_box, &physics->nearby);
  if (dynamic_too) {
    cpSpatialIndexQuery(physics->dynamic_index, &box, to_bb(box), collect_in_box, &physics->nearby);
  }
}

static cpFloat collect_on_line(void *unused, void *body, void *list) {
  (void)unused;
  LIST_PUSH(*(BodyList *)list, body);
  return INFINITY;
}

void index_search_line(Physics *physics, Vec2 from, Vec2 to) {
  const double past_the_end = 1.001;
  physics->nearby.count = 0;
  cpSpatialIndexSegmentQuery(physics->scenery_index, NULL, to_cp(from), to_cp(to), past_the_end,
                             collect_on_line, &physics->nearby);
  cpSpatialIndexSegmentQuery(physics->dynamic_index, NULL, to_cp(from), to_cp(to), past_the_end,
                             collect_on_line, &physics->nearby);
}
