// Decides what each contact that Chipmunk finds is like: whether it is solid, how rough, how
// lively.
#include "physics/internal.h"

// A contact this near a corner may be with the seam between two surfaces.
static const double SEAM_REACH = 2;

// Two surfaces this close to level count as one.
static const double FLUSH = 0.05;

// How far along a face to look for its neighbour.
static const double PROBE_STEP = 0.5;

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
  bool scenery = body->role != ROLE_DYNAMIC && probe->surface->body->role != ROLE_DYNAMIC &&
                 !probe->own_body_only;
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

// One side of a convex part, seen from one of its ends.
typedef struct Face {
  cpVect end, onward, normal;
} Face;

typedef enum Seam {
  SEAM_NONE,
  SEAM_HIDDEN, // the contact is with something that is not on the outside
  SEAM_CREASE, // it is with a corner at the bottom of a fold, where only the face can be touched
} Seam;

// A corner is no corner where another surface carries on from it.
static Seam seam_at_end(const Surface *surface, Face face) {
  double lean = cpvdot(surface->normal, face.onward);
  if (lean < 0.001 || cpvdot(surface->normal, face.normal) < -0.1 || !all_near(surface, face.end)) {
    return SEAM_NONE;
  }
  cpVect step = cpvmult(face.onward, PROBE_STEP);
  cpVect above = cpvadd(face.end, cpvmult(face.normal, FLUSH));
  cpVect below = cpvsub(face.end, cpvmult(face.normal, FLUSH));
  if (!is_solid(surface, cpvadd(below, step), false) ||
      is_solid(surface, cpvsub(above, step), false)) {
    return SEAM_NONE;
  }
  if (is_solid(surface, cpvadd(above, step), false)) {
    return SEAM_CREASE;
  }
  // At the top of a gentle ridge the corner is real, and nothing stands in front of the contact.
  cpVect across = cpvsub(cpvmult(face.onward, cpvdot(surface->normal, face.normal)),
                         cpvmult(face.normal, lean));
  cpVect ahead = cpvadd(cpvmult(across, PROBE_STEP), cpvmult(surface->normal, FLUSH * lean * lean));
  return is_solid(surface, cpvadd(face.end, ahead), false) ? SEAM_HIDDEN : SEAM_NONE;
}

// Whether the contact is a shallow one with a cut between two parts of a concave shape.
static bool is_inner_edge(const Surface *surface, cpVect middle, cpVect normal) {
  bool inner = surface->body->collider.parts.count > 1 && surface->depth < 1 &&
               cpvdot(surface->normal, normal) > 0.9999;
  for (int i = 0; i < surface->count && inner; i++) {
    cpVect point = cpvlerpconst(surface->points[i], middle, PROBE_STEP);
    inner = is_solid(surface, cpvadd(point, cpvmult(normal, FLUSH)), true);
  }
  return inner;
}

// For a crease, it also gives the normal that the contact should have.
static Seam find_seam(const Surface *surface, cpVect *normal) {
  const Collider *collider = &surface->body->collider;
  bool lone_dynamic = surface->body->role == ROLE_DYNAMIC && collider->parts.count == 1;
  if (lone_dynamic || collider->local.count < 3) {
    return SEAM_NONE;
  }
  const cpBody *proxy = surface->body->proxy;
  int count = cpPolyShapeGetCount(surface->shape);
  cpVect from = cpBodyLocalToWorld(proxy, cpPolyShapeGetVert(surface->shape, count - 1));
  for (int i = 0; i < count; i++) {
    cpVect to = cpBodyLocalToWorld(proxy, cpPolyShapeGetVert(surface->shape, i));
    cpVect along = cpvnormalize(cpvsub(to, from));
    *normal = cpvrperp(along);
    if (is_inner_edge(surface, cpvlerp(from, to, 0.5), *normal)) {
      return SEAM_HIDDEN;
    }
    Seam seam = seam_at_end(surface, (Face){to, along, *normal});
    if (seam == SEAM_NONE) {
      seam = seam_at_end(surface, (Face){from, cpvneg(along), *normal});
    }
    if (seam != SEAM_NONE) {
      return seam;
    }
    from = to;
  }
  return SEAM_NONE;
}

// Returns whether the contact is real. The sign is 1 for the arbiter's first shape.
static bool mend_seam(cpArbiter *arbiter, const Surface *surface, double sign) {
  cpVect normal;
  Seam seam = find_seam(surface, &normal);
  if (seam == SEAM_CREASE) {
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    set.normal = cpvmult(normal, sign);
    cpArbiterSetContactPointSet(arbiter, &set);
  }
  return seam != SEAM_HIDDEN;
}

// A body that is already standing on a one-way platform may sink further than one that arrives.
static bool lets_through(const Surface *surface, bool was_solid) {
  if (!surface->body->settings.one_way) {
    return false;
  }
  const Body *other = body_with(surface->other);
  double swing =
      fabs(cpBodyGetAngularVelocity(other->proxy)) * other->collider.reach * STEP_SECONDS;
  double allowed = ONE_WAY_DEPTH + swing + (was_solid ? other->collider.thickness : 0);
  if (surface->body->role == ROLE_DYNAMIC) {
    // No sweep stops what falls on a dynamic platform.
    cpVect closing =
        cpvsub(cpBodyGetVelocity(surface->body->proxy), cpBodyGetVelocity(other->proxy));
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
  cpVect closing = cpvsub(cpBodyGetVelocityAtWorldPoint(a->body->proxy, a->points[0]),
                          cpBodyGetVelocityAtWorldPoint(b->body->proxy, b->points[0]));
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
  if (!solid || !mend_seam(arbiter, &a, 1) || !mend_seam(arbiter, &b, -1)) {
    return cpFalse;
  }
  cpArbiterSetFriction(arbiter, sqrt(a.body->settings.friction * b.body->settings.friction));
  cpArbiterSetRestitution(arbiter, bounce_of(space, &a, &b));
  return cpTrue;
}
