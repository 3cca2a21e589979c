// Decides what each contact that Chipmunk finds is like: whether it is solid, how rough, how
// lively.
#include "physics/internal.h"

// A contact this near a corner may be with the seam between two surfaces.
static const double SEAM_REACH = 2;

// Two surfaces this close to level count as one.
static const double FLUSH = 0.05;

// One side of a contact.
typedef struct Surface {
  const cpShape *shape;
  const Body *body;
  const cpShape *other; // what it touches
  cpVect normal;        // out of it
  cpVect points[2];
  int count;
  double depth;
} Surface;

typedef struct Probe {
  const Surface *surface;
  bool own_body_only;
  bool solid;
} Probe;

static const Body *body_with(const cpShape *shape) {
  return cpBodyGetUserData(cpShapeGetBody(shape));
}

static void note_solid(cpShape *shape, cpVect point, cpFloat distance, cpVect gradient,
                       void *data) {
  (void)point;
  (void)distance;
  (void)gradient;
  Probe *probe = data;
  const Body *body = body_with(shape);
  bool scenery = body->role != ROLE_DYNAMIC && !probe->own_body_only;
  if (shape != probe->surface->shape && (body == probe->surface->body || scenery)) {
    probe->solid = true;
  }
}

static bool is_solid(const Surface *surface, cpVect point, bool own_body_only) {
  Probe probe = {surface, own_body_only, false};
  cpSpacePointQuery(cpShapeGetSpace(surface->shape), point, 0, cpShapeGetFilter(surface->other),
                    note_solid, &probe);
  return probe.solid;
}

static bool all_near(const Surface *surface, cpVect corner) {
  return cpvnear(surface->points[0], corner, SEAM_REACH) &&
         cpvnear(surface->points[surface->count - 1], corner, SEAM_REACH);
}

// Whether the contact is with the end of a face that another surface carries straight on.
static bool is_continued(const Surface *surface, cpVect end, cpVect onward, cpVect face_normal) {
  if (cpvdot(surface->normal, onward) < 0.001 || cpvdot(surface->normal, face_normal) < -0.1 ||
      !all_near(surface, end)) {
    return false;
  }
  cpVect beyond = cpvadd(end, cpvmult(onward, 0.5));
  cpVect lift = cpvmult(face_normal, FLUSH);
  return is_solid(surface, cpvsub(beyond, lift), false) &&
         !is_solid(surface, cpvadd(beyond, lift), false);
}

// Whether the contact is a shallow one with a cut between two parts of a concave shape.
static bool is_inner_edge(const Surface *surface, cpVect middle, cpVect face_normal) {
  return surface->body->collider.parts.count > 1 && surface->depth < 1 &&
         cpvdot(surface->normal, face_normal) > 0.9999 &&
         is_solid(surface, cpvadd(middle, cpvmult(face_normal, FLUSH)), true);
}

static bool is_seam(const Surface *surface) {
  const Collider *collider = &surface->body->collider;
  bool lone_dynamic = surface->body->role == ROLE_DYNAMIC && collider->parts.count == 1;
  if (lone_dynamic || collider->local.count < 3) {
    return false;
  }
  const cpBody *twin = surface->body->twin;
  int count = cpPolyShapeGetCount(surface->shape);
  cpVect from = cpBodyLocalToWorld(twin, cpPolyShapeGetVert(surface->shape, count - 1));
  for (int i = 0; i < count; i++) {
    cpVect to = cpBodyLocalToWorld(twin, cpPolyShapeGetVert(surface->shape, i));
    cpVect along = cpvnormalize(cpvsub(to, from));
    cpVect normal = cpvrperp(along);
    if (is_continued(surface, to, along, normal) ||
        is_continued(surface, from, cpvneg(along), normal) ||
        is_inner_edge(surface, cpvlerp(from, to, 0.5), normal)) {
      return true;
    }
    from = to;
  }
  return false;
}

// A body that is already standing on a one-way platform may sink further than one that arrives.
static bool lets_through(const Surface *surface, bool was_solid) {
  if (!surface->body->settings.one_way) {
    return false;
  }
  const Body *other = body_with(surface->other);
  double swing = fabs(cpBodyGetAngularVelocity(other->twin)) * other->collider.reach * STEP_SECONDS;
  double allowed = ONE_WAY_DEPTH + swing + (was_solid ? other->collider.thickness : 0);
  if (surface->body->role == ROLE_DYNAMIC) {
    // No sweep stops what falls on a dynamic platform.
    cpVect closing = cpvsub(cpBodyGetVelocity(surface->body->twin), cpBodyGetVelocity(other->twin));
    allowed += fmax(cpvdot(closing, surface->normal), 0) * STEP_SECONDS;
  }
  return other->settings.falls_through || surface->depth > allowed ||
         !faces_up(from_cp(surface->normal), body_up(surface->body));
}

static void read_surfaces(const cpArbiter *arbiter, Surface *a, Surface *b) {
  CP_ARBITER_GET_SHAPES(arbiter, shape_a, shape_b);
  cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
  *a = (Surface){shape_a, body_with(shape_a), shape_b, set.normal, .count = set.count};
  *b = (Surface){shape_b, body_with(shape_b), shape_a, cpvneg(set.normal), .count = set.count};
  for (int i = 0; i < set.count; i++) {
    a->points[i] = set.points[i].pointA;
    b->points[i] = set.points[i].pointB;
    a->depth = b->depth = fmax(a->depth, -set.points[i].distance);
  }
}

// A hop that gravity would end within a few steps is no bounce, or nothing would come to rest.
static double bounce_of(const cpSpace *space, const Surface *a, const Surface *b) {
  double bounce = fmax(a->body->settings.bounce, b->body->settings.bounce);
  if (bounce == 0) {
    return 0;
  }
  cpVect closing = cpvsub(cpBodyGetVelocityAtWorldPoint(a->body->twin, a->points[0]),
                          cpBodyGetVelocityAtWorldPoint(b->body->twin, b->points[0]));
  double slowest = 4 * fabs(cpvdot(cpSpaceGetGravity(space), a->normal)) * STEP_SECONDS;
  return cpvdot(closing, a->normal) > slowest ? bounce : 0;
}

cpBool surfaces_prepare(cpArbiter *arbiter, cpSpace *space, cpDataPointer data) {
  (void)data;
  Surface a;
  Surface b;
  read_surfaces(arbiter, &a, &b);
  if (a.body->role != ROLE_DYNAMIC && b.body->role != ROLE_DYNAMIC) {
    return cpFalse;
  }
  bool was_solid = !cpArbiterIsFirstContact(arbiter) && cpArbiterGetUserData(arbiter);
  bool solid = !lets_through(&a, was_solid) && !lets_through(&b, was_solid);
  cpArbiterSetUserData(arbiter, solid ? arbiter : NULL);
  if (!solid || is_seam(&a) || is_seam(&b)) {
    return cpFalse;
  }
  cpArbiterSetFriction(arbiter, sqrt(a.body->settings.friction * b.body->settings.friction));
  cpArbiterSetRestitution(arbiter, bounce_of(space, &a, &b));
  return cpTrue;
}
