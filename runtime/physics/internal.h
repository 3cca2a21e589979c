// What the files of this module share. step.c calls the stages of a step by name.
//
// Between steps, a body's collider and its leaf in a tree follow the store whenever a query asks.
// A step first puts both back as the simulation has them, and does everything in an order that
// depends on spawn numbers alone, so when a query is made has no bearing on the simulation.
#pragma once

#include "geometry/tree.h"
#include "physics/collider.h"
#include "physics/overlap.h"
#include "physics/physics.h"
#include "physics/solver.h"

// Solid bodies that are this close begin to touch.
static const double TOUCHING = 0.01;

// Casts overlook this much, so that a body slides along what it rests on.
static const double INSET = 0.3;

// How far a body may sink into a one-way platform and still be on top of it.
static const double ONE_WAY_DEPTH = 2;

enum {
  GROUP_COUNT = 32,
  TREE_COUNT = 2 * GROUP_COUNT, // each group's solid static bodies, and the rest of it
};

// How a body takes part in a step.
typedef enum Role {
  ROLE_ABSENT,
  ROLE_STATIC,
  ROLE_DYNAMIC,
  ROLE_KINEMATIC,
  ROLE_LED, // kinematic, with its place in the store left to Recall, a rewind or a pause
} Role;

// The lists that a body waits in when its object has changed.
typedef enum Queue {
  QUEUE_QUERY,
  QUEUE_STEP,
  QUEUE_COUNT,
} Queue;

// What a collider was made from.
typedef struct Geometry {
  uint32_t revision;
  float segment_radius;
  Vec2 scale;
  double shear;
} Geometry;

// The store as physics last left it. A difference is someone else's write.
typedef struct Seen {
  Pose pose;
  Float3 position, velocity;
  float angle, spin;
  uint32_t teleports;
} Seen;

// What scripts ask of a dynamic body for one step.
typedef struct Push {
  Vec2 force;
  double force_z, torque;
  Handle carrier;
  Vec2 ride_velocity, carried; // its own, and the carrier's before the solver
} Push;

typedef struct Body {
  Role role;
  bool awake;        // it is among the movers: simulated, or changed in this step
  bool moved;        // since its pairs were last examined
  bool supported;    // by a contact or a joint, in this step
  bool falls_asleep; // at the end of this step, unless it is woken first
  bool needs_sweep;
  bool pushed, riding; // its Push has something in it
  bool outdated;       // its settings have changed
  bool needs_pairs;    // it must look for new pairs, and check those that it has
  bool has_reach;
  bool leaf_moved; // by a query, away from its reach
  bool removed, listed_as_removed;
  bool lost_slot; // to a later object
  bool queued[QUEUE_COUNT];
  uint8_t implied; // ImpliedRate bits
  uint8_t tree;
  uint32_t leaf;
  uint32_t first_pair, first_joint, joint_count;
  uint32_t idle_steps;
  uint32_t ground; // the body that it stands on along z, in this step
  Handle handle;
  uint64_t spawn_number;

  // In world space, and finer than the store's floats.
  Vec2 centre; // of mass, or the origin of one that is not dynamic
  Vec2 velocity;
  double spin;
  Vec2 travel; // of its centre in this step, jumps aside
  double inverse_mass, inverse_moment;

  BodySettings settings;
  Collider collider;
  Box reach; // round all that it may touch. Bodies whose reaches overlap are a pair
  Pose pose;
  double velocity_z, travel_z, turn;
  Geometry geometry, stepped_geometry; // of the collider, and as the last step had it
  double stepped_height;
  Seen seen;
  Push push;
} Body;

// Two bodies that are near each other and may meet. Each body has a list of its pairs, whose links
// are a pair's index times two, plus the side that the body is on.
typedef struct Pair {
  uint32_t bodies[2]; // in spawn order; 0 once the pair is gone
  uint32_t next[2], previous[2];
  uint32_t first_manifold;
  bool live;    // it is in the list of that name
  bool pending; // it must be examined at the end of the step, even if nothing moves
  bool touching;
  int8_t stacked; // 1 if the first stands on the second along z, and -1 for the reverse
  Vec2 point, normal;
} Pair;

// One end of a joint, as it is in this step.
typedef struct JointEnd {
  uint32_t body; // 0 for a nail
  uint32_t next; // the link to the body's next joint, as for pairs
} JointEnd;

typedef struct Joint {
  Handle owner;
  JointKind kind;
  JointSettings settings;
  bool changed, removed, broken;
  bool tied;        // both ends are in play
  JointEnd ends[2]; // the far one, and the body that it holds

  // As the last step had them.
  bool holds, collided, nail_is_known;
  uint32_t held[2];
  Vec2 nail, nail_travel; // the far end, if that has no body
  double nail_angle, nail_turn;
  uint32_t nail_teleports;
  JointForces forces;
} Joint;

// What the module keeps for each slot: indices, or 0. A joint's is one more than its place.
typedef struct Attachments {
  uint32_t body;
  uint32_t joints[JOINT_KINDS];
} Attachments;

// An index, and what to sort it by.
typedef struct Ranked {
  uint64_t rank;
  uint32_t index;
} Ranked;

typedef struct Level {
  double z;
  uint64_t spawn_number;
  uint32_t body;
} Level;

typedef struct Touch {
  uint64_t first, second; // spawn numbers
  ContactEvent event;
} Touch;

typedef LIST(Touch) TouchList;

// The bodies that contacts and joints tie together. Each body has one of these, and its root's
// counts.
typedef struct Island {
  uint32_t parent;
  uint32_t bodies, contacts, tangles, joints;
  uint32_t idle_steps; // the fewest of its bodies'
  uint8_t crew;
  bool has_impact;
  float lightest, heaviest; // inverse masses
} Island;

// The part of the state that is not in lists.
typedef struct PhysicsHeader {
  Vec2 gravity;
  double gravity_z;
  bool gravity_changed, joints_changed;
  uint16_t required_flags; // of the last step
  uint32_t used_groups;
  uint32_t roots[TREE_COUNT];
} PhysicsHeader;

struct Physics {
  World *world;
  Attachments *slots;

  // The state, all of which state.c lists.
  PhysicsHeader now;
  POOL(Body) bodies;
  POOL(Pair) pairs;
  POOL(Manifold) manifolds;
  LIST(Joint) joints;
  Outlines outlines;
  Forest forest;
  Collider probe; // the shape of a query
  IndexList queues[QUEUE_COUNT];
  IndexList movers;  // the bodies that are awake
  IndexList live;    // the pairs that have one of those
  IndexList removed; // bodies to free after the next step
  TouchList events;

  // Answers, and room to work in.
  StepReport report;
  LIST(BrokenJoint) broken;
  LIST(ImpliedChange) implied;
  TouchList contacts;
  IndexList dynamic_movers; // during a step: those of the movers, in the same order
  IndexList found, nearby, changed, swept;
  LIST(Level) tall;         // the awake dynamic bodies that have a height, from the lowest up
  LIST(uint64_t) paired_in; // for each body, the last search that already had a pair with it
  uint64_t searches;
  LIST(Ranked) ranked;
  LIST(Part) neighbours;
  LIST(Island) islands;
  Solver solver;
};

static inline Body *body_numbered(const Physics *physics, uint32_t index) {
  return &physics->bodies.items[index];
}

static inline uint32_t body_number(const Physics *physics, const Body *body) {
  return (uint32_t)(body - physics->bodies.items);
}

// For walking a list of bodies. They lie too far apart for the processor to fetch the next by
// itself, so this asks for the first `bytes` of one that is a few places on.
static inline Body *body_listed(const Physics *physics, const IndexList *list, size_t place,
                                size_t bytes) {
  enum {
    PLACES_AHEAD = 8,
    CACHE_LINE = 64
  };
  if (place + PLACES_AHEAD < list->count) {
    const char *ahead = (const char *)body_numbered(physics, list->items[place + PLACES_AHEAD]);
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE) {
      __builtin_prefetch(ahead + offset);
    }
  }
  return body_numbered(physics, list->items[place]);
}

// For a pass that looks at little more than each mover's flags and motion.
static inline Body *mover_at(const Physics *physics, size_t place) {
  return body_listed(physics, &physics->movers, place, offsetof(Body, settings));
}

static inline Body *dynamic_mover_at(const Physics *physics, size_t place) {
  return body_listed(physics, &physics->dynamic_movers, place, offsetof(Body, settings));
}

// For one that works on the whole of it.
static inline Body *whole_mover_at(const Physics *physics, size_t place) {
  return body_listed(physics, &physics->movers, place, sizeof(Body));
}

static inline Pair *linked_pair(const Physics *physics, uint32_t link) {
  return &physics->pairs.items[link / 2];
}

static inline Body *linked_partner(const Physics *physics, uint32_t link) {
  return body_numbered(physics, linked_pair(physics, link)->bodies[1 - link % 2]);
}

static inline Joint *linked_joint(const Physics *physics, uint32_t link) {
  return &physics->joints.items[link / 2 - 1];
}

#define FOR_PAIRS_OF(link, physics, body)                                                          \
  for (uint32_t link = (body)->first_pair; link;                                                   \
       (link) = linked_pair(physics, link)->next[(link) % 2])

#define FOR_JOINTS_OF(link, physics, body)                                                         \
  for (uint32_t link = (body)->first_joint; link;                                                  \
       (link) = linked_joint(physics, link)->ends[(link) % 2].next)

// Whether the one can hold the other up or back, so that they sleep and wake together.
static inline bool pair_bears(const Pair *pair) {
  return pair->first_manifold || pair->stacked;
}

static inline bool same_handle(Handle a, Handle b) {
  return a.slot == b.slot && a.generation == b.generation;
}

static inline bool same_geometry(const Geometry *a, const Geometry *b) {
  return a->revision == b->revision && vec2_same(a->scale, b->scale) && a->shear == b->shear &&
         a->segment_radius == b->segment_radius;
}

static inline bool both_have_height(const Body *a, const Body *b) {
  return a->settings.height > 0 && b->settings.height > 0;
}

static inline double graze_between(const Body *a, const Body *b) {
  // A segment has no thickness, and leaves it to the other.
  double own = a->collider.thickness > 0 ? a->collider.thickness : INFINITY;
  double others = b->collider.thickness > 0 ? b->collider.thickness : INFINITY;
  return lesser(GRAZE, lesser(own, others) / 2);
}

// bodies.c
Body *body_at(const Physics *physics, uint32_t slot); // NULL unless it has one and is in play
Body *body_of(const Physics *physics, Handle handle);
bool body_in_play(const Physics *physics, const Body *body);
bool body_runs(const Physics *physics, uint32_t slot, uint16_t required_flags);
Pose body_pose(const Physics *physics, const Body *body); // as the store has it
void body_place(Physics *physics, Body *body, const Pose *pose);
void body_place_centre(Physics *physics, Body *body, Vec2 centre, double angle);
Vec2 body_up(const Body *body);
Box body_path(const Body *body); // all that it covered in this step
Vec2 body_velocity_at(const Body *body, Vec2 point);
bool bodies_meet(const Physics *physics, const Body *a, const Body *b);
void body_enqueue(Physics *physics, Body *body);
void bodies_enqueue_all(Physics *physics);
void bodies_take_marks(Physics *physics);
void bodies_sort(Physics *physics, IndexList *list); // by spawn number
void bodies_free_removed(Physics *physics);

// changes.c
void changes_take(Physics *physics, uint16_t required_flags);
// Wakes the bodies that the step has moved by moving a parent, and lists them in `changed`. Returns
// whether any is dynamic.
bool changes_wake_carried(Physics *physics);

// index.c
void index_update(Physics *physics);                              // for a query
void index_shape(Physics *physics, Body *body, const Pose *pose); // if its shape has changed
void index_restore(Physics *physics, Body *body);                 // undoes what queries have done
void index_put(Physics *physics, Body *body, Box box);
void index_drop(Physics *physics, Body *body);
// These fill nearby, in no useful order, with the bodies whose leaves are there.
void index_search(Physics *physics, Box box, uint32_t groups, bool scenery_too);
void index_cast(Physics *physics, TreeRay *ray, uint32_t groups);

// store.c
void store_remember(const Physics *physics, Body *body);
bool store_was_written(const Physics *physics, const Body *body);
void store_read(Physics *physics, Body *body, bool everything);
void store_write(Physics *physics, Body *body, bool resting);
void store_drive(Physics *physics, Body *body);
void store_set_implied(Physics *physics, Body *body, uint8_t rates);
void store_add_velocity(Physics *physics, uint32_t slot, Vec2 velocity, double spin);

// pairs.c
// Finds the new pairs of the bodies that have moved: where they stand, or along their paths.
void pairs_update(Physics *physics, bool along_paths);
void pairs_cover(Physics *physics, Body *body, Box box);
void pairs_make_live(Physics *physics, uint32_t index);
void pairs_remove(Physics *physics, uint32_t index);
void pairs_remove_all(Physics *physics, Body *body);
void pairs_drop_idle(Physics *physics);
bool pairs_have_room(Physics *physics, size_t in_use, const Body *asking);

// contacts.c
void contacts_refresh(Physics *physics); // before the solver, for what scripts have moved
void contacts_update(Physics *physics);  // at the end of the step
void contacts_release(Physics *physics, uint32_t first_manifold);

// touches.c
void touches_report(Physics *physics, Pair *pair, bool touching);
void touches_sort(TouchList *list);

// seams.c: returns whether anything is left of the overlap.
bool seams_mend(Physics *physics, const Body *const bodies[2], const Part parts[2],
                Overlap *overlap);

// sleep.c
void body_wake(Physics *physics, Body *body);
void sleep_wake_pair(Physics *physics, const Pair *pair); // its dynamic bodies
void sleep_wake_neighbours(Physics *physics);
bool sleep_is_due(uint32_t idle_steps);
bool body_is_resting(const Body *body);
void sleep_drop_still(Physics *physics);

// state.c
void state_free(Physics *physics);
void state_clear(Physics *physics);

// islands.c
void islands_solve(Physics *physics); // sets each awake dynamic body's velocity, travel and turn

// joints.c
void joints_link(Physics *physics);
void joints_update(Physics *physics);
bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b);
void joint_describe(const Physics *physics, Joint *joint, SolverJoint *solved);
void joints_break(Physics *physics);

// sweep.c
void sweep_movers(Physics *physics);
bool body_blocks(const Physics *physics, const Body *target, const Body *mover);
bool body_cast(const Physics *physics, const Body *mover, Cast cast, const Body *target,
               Meeting *meeting);

// height.c
typedef enum Moment {
  MOMENT_NOW,
  MOMENT_BEFORE, // when the step began
} Moment;
bool height_side_by_side(const Physics *physics, const Body *a, const Body *b, Moment moment);
bool height_spans_meet(const Body *a, const Body *b);      // at any time in this step
double height_examine(const Physics *physics, Pair *pair); // the gap, if one is over the other
double height_top(const Body *body);
const Body *height_beneath(Physics *physics, const Body *body); // the highest top, for a query
void height_find_grounds(Physics *physics);
void height_carry(Physics *physics);
void height_fall(Physics *physics);
