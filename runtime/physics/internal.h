// What the files of this module share.
//
// Each body has two faces. Its collider follows the store whenever anyone asks, and serves queries,
// sweeps and touches. Its proxy in Chipmunk's space changes only during a step, in an order that
// depends on spawn numbers alone, so when a query is made has no bearing on the simulation.
#pragma once

#include <chipmunk/chipmunk.h>

#include "physics/bounds.h"
#include "physics/collider.h"
#include "physics/physics.h"

static const double STEP_SECONDS = 1.0 / WORLD_TICKS_PER_SECOND;

// Resting bodies overlap by up to SLOP, which keeps them in contact. Casts overlook a bit more.
static const double SLOP = 0.2;
static const double INSET = 0.3;

// Bodies that are held by something, and stay slower than this, fall asleep.
static const double SLEEP_SPEED = 4;

// How far a body may sink into a one-way platform and still be on top of it.
static const double ONE_WAY_DEPTH = 2;

// Nothing that touches a kinematic proxy can sleep, so one that stands this long becomes static.
enum {
  STEPS_BEFORE_PARKING = 120
};

// How a body takes part in a step.
typedef enum Role {
  ROLE_ABSENT,
  ROLE_STATIC,
  ROLE_DYNAMIC,
  ROLE_KINEMATIC,
  ROLE_LED, // kinematic, with its place in the store left to Recall, a rewind or a pause
} Role;

// The lists that a body is waiting in.
typedef enum Queue {
  QUEUE_INDEX, // its collider may be out of date
  QUEUE_PROXY, // so may its proxy
  QUEUE_TOUCH, // and what it touches
  QUEUE_COUNT,
} Queue;

// What a collider or a proxy's shapes were made from.
typedef struct Geometry {
  uint32_t revision;
  Vec2 scale;
  double segment_radius;
} Geometry;

// The store as physics last left it. A difference is someone else's write.
typedef struct Seen {
  Pose pose;
  Float3 position, velocity;
  float angle, spin;
  uint32_t teleports;
} Seen;

// A choice among a body's two velocities and its spin.
typedef struct Axes {
  bool x, y, spin;
} Axes;

typedef struct Body {
  Handle handle;
  uint64_t spawn_number;
  BodySettings settings;
  bool removed;
  bool queued[QUEUE_COUNT];

  Collider collider;
  Geometry geometry;
  cpSpatialIndex *index; // the one that it is in, or NULL
  cpBB index_box;

  cpBody *proxy;
  Role role;
  Geometry proxy_geometry;
  bool needs_new_proxy, needs_settings;
  bool lacks_shapes; // see proxies_fill_in
  bool in_movers;
  Seen seen;
  uint32_t still_steps; // of a kinematic body
  Axes implied;         // which of a kinematic body's rates only report a script's moves

  // For one step.
  Vec2 force;
  double torque;
  bool riding;
  Handle carrier;
  Vec2 ride_velocity, carried; // its own, and the carrier's before the solver
  Vec2 travel;                 // of its centre of mass, jumps aside
  double swept_over;           // the longest travel of a kinematic body that crossed its place
} Body;

typedef LIST(Body *) BodyList;

typedef enum JointPart {
  JOINT_LINK,
  JOINT_LIMIT,
  JOINT_MOTOR,
  JOINT_PARTS,
} JointPart;

typedef struct Joint {
  Handle owner;
  JointKind kind;
  JointSettings settings;
  bool changed, removed;
  cpConstraint *parts[JOINT_PARTS];
  cpBody *far_proxy; // what the parts tie the owner to, and where
  cpVect far_anchor;
} Joint;

typedef struct Touch {
  uint64_t first, second; // spawn numbers
  Contact contact;
  bool firm;     // close enough to begin, and not merely to go on
  bool fleeting; // one passed right through the other
} Touch;

typedef LIST(Touch) TouchList;

// What the module keeps for each slot.
typedef struct Attachments {
  Body *body;
  Joint *joints[JOINT_KINDS];
} Attachments;

struct Physics {
  World *world;
  Attachments *slots;
  uint32_t slots_used;
  Vec2 gravity;
  uint16_t required_flags; // of the step that the proxies were last made for

  cpSpace *space;
  bool has_hollow_proxies; // some may lack their shapes
  BodyList queues[QUEUE_COUNT];
  BodyList movers; // those with a proxy that is not static
  BodyList removed;
  LIST(Joint *) joints;

  cpSpatialIndex *scenery_index, *dynamic_index;
  BodyList nearby; // the answer of index_search
  Collider probe;  // the shape of a query
  LIST(uint32_t) found;

  TouchList touches, fresh_touches, merged_touches;
  LIST(ContactEvent) events;
};

static inline cpVect to_cp(Vec2 v) {
  return cpv(v.x, v.y);
}

static inline Vec2 from_cp(cpVect v) {
  return (Vec2){v.x, v.y};
}

static inline bool vec2_same(Vec2 a, Vec2 b) {
  return a.x == b.x && a.y == b.y;
}

static inline bool same_place(const Pose *a, const Pose *b) {
  return vec2_same(a->position, b->position) && a->angle == b->angle;
}

static inline bool same_geometry(const Geometry *a, const Geometry *b) {
  return a->revision == b->revision && vec2_same(a->scale, b->scale) &&
         a->segment_radius == b->segment_radius;
}

// bodies.c
Body *body_at(const Physics *physics, uint32_t slot); // NULL unless it has one and is in play
Body *body_of(const Physics *physics, Handle handle);
bool body_in_play(const Physics *physics, const Body *body);
bool body_runs(const Physics *physics, uint32_t slot, uint16_t required_flags);
Pose body_pose(const Physics *physics, const Body *body);
Vec2 body_up(const Body *body);
Box body_path(const Body *body); // all that it covered in this step
bool bodies_meet(const Physics *physics, const Body *a, const Body *b);
void body_enqueue(Physics *physics, Body *body, Queue queue);
void bodies_enqueue_all(Physics *physics);
void bodies_take_marks(Physics *physics);
void bodies_sort_scattered(BodyList *list);
void bodies_free_removed(Physics *physics);

// index.c
void index_open(Physics *physics);
void index_close(Physics *physics);
void index_update(Physics *physics);
void index_search(Physics *physics, Box box, bool dynamic_too); // fills nearby, in no useful order
void index_search_line(Physics *physics, Vec2 from, Vec2 to);

// quiet.c
cpSpace *new_space_quietly(void);

// proxies.c
void proxy_place(cpBody *proxy, const Pose *pose);
void proxies_open(Physics *physics);
void proxies_wake_all(Physics *physics);
void proxies_close(Physics *physics);
void proxies_start_afresh(Physics *physics);
void proxies_update(Physics *physics, uint16_t required_flags);
void proxies_fill_in(Physics *physics);

// store.c
void store_remember(const Physics *physics, Body *body);
bool store_was_written(const Physics *physics, const Body *body);
void store_read(const Physics *physics, Body *body, bool everything);
void store_write(Physics *physics, Body *body, bool resting);
void store_drive(Physics *physics, Body *body);
void store_halt(Physics *physics, uint32_t slot, Axes axes);
void store_add_velocity(Physics *physics, uint32_t slot, Vec2 velocity, double spin);

// surfaces.c
cpBool surfaces_prepare(cpArbiter *arbiter, cpSpace *space, cpDataPointer data);

// joints.c
void joints_update(Physics *physics);
void joints_detach(cpBody *proxy);
void joints_free_parts(Joint *joint);
bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b);

// sweep.c
bool sweep_movers(Physics *physics); // whether it changed any proxy
bool body_blocks(const Physics *physics, const Body *target, const Body *mover);
bool body_cast(const Body *mover, Cast cast, const Body *target, Meeting *meeting);

// touches.c
void touches_update(Physics *physics);

// step.c
Vec2 proxy_velocity_at(const cpBody *proxy, Vec2 point);
