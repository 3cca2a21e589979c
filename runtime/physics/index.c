// Keeps bodies in the trees, and finds those near a place. Each group has trees of its own, so a
// search never meets a group that it does not want.
#include "physics/internal.h"

// A leaf that a query moves has this much room, so that the next move may leave the tree alone.
static const double QUERY_MARGIN = 4;

// Two segments with no thickness would never meet.
static const float DYNAMIC_SEGMENT_RADIUS = 0.5F;

static uint8_t tree_for(const Body *body) {
  const BodySettings *settings = &body->settings;
  int group = settings->group ? __builtin_ctz(settings->group) : 0;
  return (uint8_t)(2 * group + (settings->type == BODY_STATIC && !settings->sensor));
}

void index_drop(Physics *physics, Body *body) {
  if (body->leaf) {
    tree_remove(&physics->forest, &physics->now.roots[body->tree], body->leaf);
    body->leaf = 0;
  }
}

void index_put(Physics *physics, Body *body, Box box) {
  index_drop(physics, body);
  body->tree = tree_for(body);
  body->leaf = tree_insert(&physics->forest, &physics->now.roots[body->tree], box,
                           body_number(physics, body));
  physics->now.used_groups |= 1U << body->tree / 2;
}

void index_shape(Physics *physics, Body *body, const Pose *pose) {
  const Shape *shape = &physics->world->shapes[body->handle.slot];
  bool thickened = shape->kind == SHAPE_SEGMENT && body->settings.type == BODY_DYNAMIC;
  Geometry geometry = {shape->revision, thickened ? DYNAMIC_SEGMENT_RADIUS : 0, pose->scale,
                       pose->shear};
  if (body->collider.unit_moment == 0 || !same_geometry(&geometry, &body->geometry)) {
    body->geometry = geometry;
    collider_build(&physics->outlines, &body->collider, shape, pose, geometry.segment_radius);
    collider_place(&physics->outlines, &body->collider, pose);
  }
}

static void follow_store(Physics *physics, Body *body) {
  Pose pose = body_pose(physics, body);
  if (body->role == ROLE_DYNAMIC && same_place(&pose, &body->seen.pose) &&
      vec2_same(pose.scale, body->pose.scale) && pose.shear == body->pose.shear) {
    pose = body->pose; // nobody has moved it, and this is finer
  }
  index_shape(physics, body, &pose);
  if (!same_place(&pose, &body->collider.pose)) {
    collider_place(&physics->outlines, &body->collider, &pose);
  }
}

static void update_leaf(Physics *physics, Body *body, bool in_play) {
  if (!in_play || body->collider.part_count == 0) {
    body->leaf_moved |= body->leaf != 0;
    index_drop(physics, body);
  } else if (!body->leaf || body->tree != tree_for(body) ||
             !box_contains(physics->forest.nodes.items[body->leaf].box, body->collider.box)) {
    body->leaf_moved = true;
    index_put(physics, body, box_grown(body->collider.box, QUERY_MARGIN));
  }
}

void index_update(Physics *physics) {
  bodies_take_marks(physics);
  IndexList *queue = &physics->queues[QUEUE_QUERY];
  for (size_t i = 0; i < queue->count; i++) {
    Body *body = body_numbered(physics, queue->items[i]);
    body->queued[QUEUE_QUERY] = false;
    bool in_play = body_in_play(physics, body);
    if (in_play) {
      follow_store(physics, body);
    }
    update_leaf(physics, body, in_play);
  }
  queue->count = 0;
  if (physics->now.joints_changed) {
    joints_link(physics);
  }
}

void index_restore(Physics *physics, Body *body) {
  if (!same_place(&body->pose, &body->collider.pose)) {
    Pose pose = body->pose;
    pose.scale = body->geometry.scale;
    pose.shear = body->geometry.shear;
    collider_place(&physics->outlines, &body->collider, &pose);
  }
  if (body->leaf_moved && body->has_reach) {
    index_put(physics, body, body->reach);
  } else if (body->leaf_moved) {
    index_drop(physics, body);
  }
  body->leaf_moved = false;
}

void index_search(Physics *physics, Box box, uint32_t groups, bool scenery_too) {
  physics->nearby.count = 0;
  for (groups &= physics->now.used_groups; groups; groups &= groups - 1) {
    const uint32_t *roots = &physics->now.roots[2 * (size_t)__builtin_ctz(groups)];
    tree_search(&physics->forest, roots[0], box, &physics->nearby);
    tree_search(&physics->forest, scenery_too ? roots[1] : 0, box, &physics->nearby);
  }
}

void index_cast(Physics *physics, TreeRay *ray, uint32_t groups) {
  for (groups &= physics->now.used_groups; groups; groups &= groups - 1) {
    const uint32_t *roots = &physics->now.roots[2 * (size_t)__builtin_ctz(groups)];
    tree_cast(&physics->forest, roots[1], ray);
    tree_cast(&physics->forest, roots[0], ray);
  }
}
