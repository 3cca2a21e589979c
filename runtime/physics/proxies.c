// Makes, changes and removes the bodies in Chipmunk's space. A proxy is never converted: a new
// type, shape or mass gets a new proxy, which avoids every state in which Chipmunk would abort.
#include "geometry/convex.h"
#include "physics/internal.h"

enum {
  // Each removal scans all of the space's contacts. Past this many it is quicker to start again.
  MAX_REMOVALS = 200,
};

static const double OVERLAP_KEPT_EACH_STEP = 0.8;

// Further than a contact, or the search for a seam beside it, reaches from a body.
static const double FILL_IN_MARGIN = 8;

void proxies_open(Physics *physics) {
  cpSpace *space = physics->space ? cpSpaceNew() : new_space_quietly();
  cpSpaceSetCollisionSlop(space, SLOP);
  cpSpaceSetCollisionBias(space, pow(OVERLAP_KEPT_EACH_STEP, WORLD_TICKS_PER_SECOND));
  cpSpaceSetIdleSpeedThreshold(space, SLEEP_SPEED);
  cpSpaceAddDefaultCollisionHandler(space)->preSolveFunc = surfaces_prepare;
  physics->space = space;
  physics->has_hollow_proxies = false;
}

static void free_shape(cpBody *proxy, cpShape *shape, void *space) {
  (void)proxy;
  if (space) {
    cpSpaceRemoveShape(space, shape);
  }
  cpShapeFree(shape);
}

// With no space, the proxy's space has been freed already.
static void free_proxy(Body *body, cpSpace *space) {
  if (!body || !body->proxy) {
    return;
  }
  if (space) {
    joints_detach(body->proxy);
  }
  cpBodyEachShape(body->proxy, free_shape, space);
  if (space) {
    cpSpaceRemoveBody(space, body->proxy);
  }
  cpBodyFree(body->proxy);
  body->proxy = NULL;
  body->in_movers = body->in_movers && space;
}

static void wake(const Body *body) {
  if (body && body->proxy) {
    cpBodyActivate(body->proxy);
  }
}

// Setting Chipmunk's gravity is meant to do this, but misses every other group of sleepers.
void proxies_wake_all(Physics *physics) {
  for (uint32_t slot = 0; slot < physics->slots_used; slot++) {
    wake(physics->slots[slot].body);
  }
  for (size_t i = 0; i < physics->removed.count; i++) {
    wake(physics->removed.items[i]);
  }
}

void proxies_close(Physics *physics) {
  proxies_wake_all(physics); // freeing a space would leak the contacts of sleeping bodies
  cpSpaceFree(physics->space);
  for (size_t i = 0; i < physics->joints.count; i++) {
    joints_free_parts(physics->joints.items[i]);
  }
  for (uint32_t slot = 0; slot < physics->slots_used; slot++) {
    free_proxy(physics->slots[slot].body, NULL);
  }
  for (size_t i = 0; i < physics->removed.count; i++) {
    free_proxy(physics->removed.items[i], NULL);
  }
  physics->movers.count = 0;
}

void proxies_start_afresh(Physics *physics) {
  proxies_close(physics);
  proxies_open(physics);
  bodies_enqueue_all(physics);
}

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
  if (!body_runs(physics, body->handle.slot, physics->required_flags)) {
    return ROLE_LED;
  }
  if (body->settings.type == BODY_DYNAMIC) {
    return ROLE_DYNAMIC;
  }
  bool parked = body->still_steps >= STEPS_BEFORE_PARKING && !store_was_written(physics, body);
  return parked ? ROLE_STATIC : ROLE_KINEMATIC;
}

static bool proxy_is_outdated(const Physics *physics, const Body *body) {
  return body->role != role_for(physics, body) || body->needs_new_proxy ||
         !same_geometry(&body->geometry, &body->proxy_geometry);
}

// The step moves bodies itself, after the solver has had its say.
static void stay_put(cpBody *proxy, cpFloat seconds) {
  (void)proxy;
  (void)seconds;
}

static void accelerate(cpBody *proxy, cpVect gravity, cpFloat unused, cpFloat seconds) {
  (void)unused;
  const Body *body = cpBodyGetUserData(proxy);
  double scale = body->riding ? 0 : body->settings.gravity_scale;
  double kept = body->settings.damping > 0 ? exp(-body->settings.damping * seconds) : 1;
  cpBodyUpdateVelocity(proxy, cpvmult(gravity, scale), body->riding ? 1 : kept, seconds);
}

static cpBody *new_dynamic_proxy(const Body *body) {
  double mass = body->settings.mass;
  double moment = body->settings.fixed_rotation ? INFINITY : mass * body->collider.unit_moment;
  cpBody *proxy = cpBodyNew(mass, moment);
  cpBodySetCenterOfGravity(proxy, to_cp(body->collider.centre));
  cpBodySetVelocityUpdateFunc(proxy, accelerate);
  return proxy;
}

static cpShape *new_shape(cpBody *proxy, const Collider *collider, const Part *part) {
  cpVect points[CONVEX_MAX_POINTS] = {{0, 0}};
  for (uint32_t i = 0; i < part->count; i++) {
    points[i] = to_cp(collider->local.items[part->first + i]);
  }
  if (part->count == 1) {
    return cpCircleShapeNew(proxy, collider->radius, points[0]);
  }
  if (part->count == 2) {
    return cpSegmentShapeNew(proxy, points[0], points[1], collider->radius);
  }
  return cpPolyShapeNewRaw(proxy, (int)part->count, points, 0);
}

// The solver never sees a sensor's shape.
static void add_shapes(Physics *physics, Body *body) {
  const Collider *collider = &body->collider;
  for (size_t i = 0; i < collider->parts.count && !body->settings.sensor; i++) {
    cpShape *shape = new_shape(body->proxy, collider, &collider->parts.items[i]);
    cpShapeSetFilter(shape, cpShapeFilterNew(0, body->settings.group, body->settings.hits));
    cpSpaceAddShape(physics->space, shape);
  }
}

void proxy_place(cpBody *proxy, const Pose *pose) {
  cpBodySetAngle(proxy, pose->angle);
  cpBodySetPosition(proxy, to_cp(pose->position));
}

// A body that is new to the simulation may have been moved already in this tick.
static void remember_start_of_tick(const Physics *physics, Body *body) {
  const World *world = physics->world;
  uint32_t slot = body->handle.slot;
  store_remember(physics, body);
  body->seen.pose = pose_bounded(world_pose_between(world, slot, 0));
  body->seen.position = world->previous[slot].position;
  body->seen.angle = world->previous[slot].angle;
}

static void add_proxy(Physics *physics, Body *body, Role former) {
  if (body->role == ROLE_DYNAMIC) {
    body->proxy = new_dynamic_proxy(body);
    store_read(physics, body, true);
    body->implied = (Axes){0};
  } else if (body->role == ROLE_STATIC) {
    body->proxy = cpBodyNewStatic();
    body->implied = (Axes){0};
    store_remember(physics, body);
    proxy_place(body->proxy, &body->seen.pose);
  } else {
    body->proxy = cpBodyNewKinematic();
    body->still_steps = 0;
    if (former == ROLE_ABSENT) {
      remember_start_of_tick(physics, body);
    } else if (former == ROLE_LED) {
      // The velocity that Recall hands back is of the same kind as the one that it took over.
      body->seen.velocity = physics->world->velocity[body->handle.slot];
      body->seen.spin = physics->world->spin[body->handle.slot];
    }
    proxy_place(body->proxy, &body->seen.pose);
  }
  cpBodySetUserData(body->proxy, body);
  cpBodySetPositionUpdateFunc(body->proxy, stay_put);
  cpSpaceAddBody(physics->space, body->proxy);
  body->lacks_shapes =
      body->role == ROLE_STATIC && physics->world->shapes[body->handle.slot].kind == SHAPE_QUADS;
  if (body->lacks_shapes) {
    physics->has_hollow_proxies = true;
  } else {
    add_shapes(physics, body);
  }
  body->proxy_geometry = body->geometry;
  if (body->role != ROLE_STATIC && !body->in_movers) {
    body->in_movers = true;
    LIST_PUSH(physics->movers, body);
  }
}

static void wake_joint(cpBody *proxy, cpConstraint *constraint, void *unused) {
  (void)proxy;
  (void)unused;
  cpBodyActivate(cpConstraintGetBodyA(constraint));
  cpBodyActivate(cpConstraintGetBodyB(constraint));
}

static void refresh_proxy(Physics *physics, Body *body) {
  if (body->role == ROLE_DYNAMIC) {
    store_read(physics, body, false);
    cpBodyActivate(body->proxy);
  } else if (body->role == ROLE_STATIC) {
    cpBodyActivateStatic(body->proxy, NULL);
    cpBodyEachConstraint(body->proxy, wake_joint, NULL);
    store_remember(physics, body);
    proxy_place(body->proxy, &body->seen.pose);
    cpSpaceReindexShapesForBody(physics->space, body->proxy);
  }
}

static void update_proxy(Physics *physics, Body *body) {
  if (body->proxy && !proxy_is_outdated(physics, body)) {
    refresh_proxy(physics, body);
  } else {
    Role former = body->role;
    free_proxy(body, physics->space);
    body->role = role_for(physics, body);
    if (body->role != ROLE_ABSENT) {
      add_proxy(physics, body, former);
    } else {
      body->force = body->travel = (Vec2){0, 0};
      body->torque = 0;
      body->riding = false;
    }
  }
  body->needs_new_proxy = body->needs_settings = false;
}

static size_t count_removals(const Physics *physics) {
  const BodyList *queue = &physics->queues[QUEUE_PROXY];
  size_t count = 0;
  for (size_t i = 0; i < queue->count; i++) {
    count += queue->items[i]->proxy && proxy_is_outdated(physics, queue->items[i]);
  }
  return count;
}

// Most of the queue is only there for the step's own writes, and needs no sorting.
static void keep_real_changes(Physics *physics, BodyList *queue) {
  size_t kept = 0;
  for (size_t i = 0; i < queue->count; i++) {
    Body *body = queue->items[i];
    body->queued[QUEUE_PROXY] = false;
    if (!body->proxy || body->needs_settings || proxy_is_outdated(physics, body) ||
        store_was_written(physics, body)) {
      queue->items[kept++] = body;
    }
  }
  queue->count = kept;
}

static void drop_former_movers(BodyList *movers) {
  size_t kept = 0;
  for (size_t i = 0; i < movers->count; i++) {
    Body *body = movers->items[i];
    body->in_movers = body->role != ROLE_ABSENT && body->role != ROLE_STATIC;
    if (body->in_movers) {
      movers->items[kept++] = body;
    }
  }
  movers->count = kept;
}

void proxies_update(Physics *physics, uint16_t required_flags) {
  if (required_flags != physics->required_flags) {
    physics->required_flags = required_flags;
    bodies_enqueue_all(physics);
  }
  index_update(physics);
  if (count_removals(physics) > MAX_REMOVALS) {
    proxies_start_afresh(physics);
  }
  BodyList *queue = &physics->queues[QUEUE_PROXY];
  keep_real_changes(physics, queue);
  bodies_sort_scattered(queue);
  for (size_t i = 0; i < queue->count; i++) {
    update_proxy(physics, queue->items[i]);
  }
  if (queue->count > 0) {
    drop_former_movers(&physics->movers);
  }
  queue->count = 0;
}

// A large map has far more quads than anything will ever touch, so a static proxy that is made of
// them gets its shapes when a dynamic body first comes near.
void proxies_fill_in(Physics *physics) {
  for (size_t i = 0; i < physics->movers.count && physics->has_hollow_proxies; i++) {
    const Body *mover = physics->movers.items[i];
    if (mover->role != ROLE_DYNAMIC || !mover->index) {
      continue;
    }
    index_search(physics, box_grown(mover->collider.box, FILL_IN_MARGIN), false);
    bodies_sort_scattered(&physics->nearby);
    for (size_t j = 0; j < physics->nearby.count; j++) {
      Body *body = physics->nearby.items[j];
      if (body->lacks_shapes) {
        body->lacks_shapes = false;
        add_shapes(physics, body);
      }
    }
  }
}
