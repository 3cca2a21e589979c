// Sorts the awake bodies into islands, and hands each to the solver with the effort that it needs.
//
// The effort depends on the island alone, so a stack stands as well beside a crowd as by itself.
// Islands that get the same effort make one crew, and are solved together.
#include "physics/internal.h"

// Pixels a second. What meets faster than this is a blow.
static const double IMPACT_SPEED = 12;

// A body that leaves the scenery faster than this is in flight at once.
static const double TAKE_OFF_SPEED = 60;

typedef enum Tier {
  TIER_LONE,     // one body against the scenery
  TIER_DELICATE, // a small island that is tall, or has very different masses
  TIER_SMALL,
  TIER_MEDIUM,
  TIER_LARGE,
  TIER_COUNT,
} Tier;

// A spring can be a quarter as fast as the substeps, and in a heap it must be slower still or the
// heap sways. One body's passes converge, so it needs no substeps.
static const Effort EFFORTS[TIER_COUNT] = {
    [TIER_LONE] = {.substeps = 1, .passes = 6, .impact_passes = 32, .hertz = 120},
    [TIER_DELICATE] = {.substeps = 32, .passes = 1, .impact_passes = 32, .hertz = 480},
    [TIER_SMALL] = {.substeps = 16, .passes = 1, .impact_passes = 32, .hertz = 240},
    [TIER_MEDIUM] = {.substeps = 8, .passes = 1, .hertz = 100, .is_deep = true},
    [TIER_LARGE] = {.substeps = 4, .passes = 1, .hertz = 40, .is_deep = true},
};

typedef enum Trouble {
  TROUBLE_NONE,
  TROUBLE_IMPACT,
  TROUBLE_TANGLE, // and perhaps an impact too
  TROUBLE_COUNT,
} Trouble;

// Each tier has a crew for each trouble. Other islands have none.
enum {
  CREW_FLYING = TROUBLE_COUNT * TIER_COUNT,
  CREW_SLEEPING,
};
_Static_assert((int)CREW_FLYING == (int)SOLVER_CREWS, "a crew for each tier and trouble");

// A few tangles in a large heap are soaked up by the rest.
static Trouble trouble_of(const Island *island, Tier tier) {
  if (32 * (uint64_t)island->tangles > island->contacts) {
    return TROUBLE_TANGLE;
  }
  return island->has_impact && EFFORTS[tier].impact_passes > 0 ? TROUBLE_IMPACT : TROUBLE_NONE;
}

static uint8_t crew_for(const Island *island) {
  uint32_t constraints = island->contacts + island->joints;
  if (sleep_is_due(island->idle_steps)) {
    return CREW_SLEEPING;
  }
  if (constraints == 0) {
    return CREW_FLYING;
  }
  bool is_tall = island->bodies > 12 && constraints < island->bodies + island->bodies / 4;
  bool is_uneven = island->lightest > 8 * island->heaviest;
  Tier tier = TIER_LARGE;
  if (island->bodies == 1 && island->joints == 0) {
    tier = TIER_LONE;
  } else if (constraints <= 64 && (is_tall || is_uneven)) {
    tier = TIER_DELICATE;
  } else if (constraints <= 128 || island->joints > island->contacts) {
    tier = constraints <= 512 ? TIER_SMALL : TIER_MEDIUM;
  } else if (constraints <= 512) {
    tier = TIER_MEDIUM;
  }
  return (uint8_t)(TROUBLE_COUNT * tier + trouble_of(island, tier));
}

static Island *island_of(const Physics *physics, uint32_t index) {
  Island *islands = physics->islands.items;
  while (islands[index].parent != index) {
    index = islands[index].parent = islands[islands[index].parent].parent;
  }
  return &islands[index];
}

static bool is_simulated(const Body *body) {
  return body->awake && body->role == ROLE_DYNAMIC;
}

static Island *merge(Island *a, Island *b) {
  if (a == b) {
    return a;
  }
  Island *kept = a->bodies >= b->bodies ? a : b;
  Island *lost = kept == a ? b : a;
  lost->parent = kept->parent;
  kept->bodies += lost->bodies;
  kept->contacts += lost->contacts;
  kept->tangles += lost->tangles;
  kept->joints += lost->joints;
  kept->idle_steps = lost->idle_steps < kept->idle_steps ? lost->idle_steps : kept->idle_steps;
  kept->has_impact |= lost->has_impact;
  kept->lightest = (float)greater(kept->lightest, lost->lightest);
  kept->heaviest = (float)lesser(kept->heaviest, lost->heaviest);
  return kept;
}

// The island of two bodies that hold each other, or NULL if neither is simulated.
static Island *join(const Physics *physics, const uint32_t indices[2]) {
  Island *island = NULL;
  for (int side = 0; side < 2; side++) {
    if (is_simulated(body_numbered(physics, indices[side]))) {
      Island *own = island_of(physics, indices[side]);
      island = island ? merge(island, own) : own;
    }
  }
  return island;
}

static void start_islands(Physics *physics) {
  LIST_RESERVE(physics->islands, physics->bodies.count);
  LIST_RESERVE(physics->solver.places, physics->bodies.count);
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    uint32_t index = physics->dynamic_movers.items[i];
    Body *body = body_numbered(physics, index);
    float inverse = (float)body->inverse_mass;
    physics->islands.items[index] = (Island){.parent = index,
                                             .bodies = 1,
                                             .idle_steps = body->idle_steps,
                                             .lightest = inverse,
                                             .heaviest = inverse};
    body->supported = body->ground != 0;
  }
}

static double closing_speed(const Body *a, const Body *b, const ManifoldPoint *point, Vec2 normal) {
  Vec2 arm_a = {point->arms[0].x, point->arms[0].y};
  Vec2 arm_b = {point->arms[1].x, point->arms[1].y};
  return vec2_dot(vec2_sub(a->velocity, b->velocity), normal) +
         a->spin * vec2_cross(arm_a, normal) - b->spin * vec2_cross(arm_b, normal);
}

// Returns whether the solver is to have the manifold. What arrives at speed is left to the sweep,
// so that it still has that speed when scripts hear of the touch.
static bool engage(const Physics *physics, const Pair *pair, SolverContact *contact,
                   Island *island) {
  const Body *a = body_numbered(physics, pair->bodies[0]);
  const Body *b = body_numbered(physics, pair->bodies[1]);
  const Manifold *manifold = contact->manifold;
  Vec2 normal = {manifold->normal.x, manifold->normal.y};
  double bounce = greater(a->settings.bounce, b->settings.bounce);
  // A hop that gravity would end within a few steps is no bounce, or nothing would come to rest.
  double slowest_bounce = 4 * fabs(vec2_dot(physics->now.gravity, normal)) * STEP_SECONDS;
  double fastest = -INFINITY;
  bool has_arrived = pair->touching;
  bool rebounds = false;
  for (uint32_t i = 0; i < manifold->count; i++) {
    const ManifoldPoint *point = &manifold->points[i];
    double closing = closing_speed(a, b, point, normal);
    has_arrived |= point->gap <= TOUCHING;
    if (point->gap <= PARTED) {
      fastest = greater(fastest, closing);
      if (bounce > 0 && closing > slowest_bounce && closing * STEP_SECONDS >= point->gap) {
        contact->rebounds[i] = (float)(bounce * closing);
        rebounds = true;
      }
    }
  }
  bool is_blow = fastest > IMPACT_SPEED || rebounds;
  bool takes_off =
      fastest < -TAKE_OFF_SPEED && (a->role != ROLE_DYNAMIC || b->role != ROLE_DYNAMIC);
  if (takes_off || (is_blow && !has_arrived)) {
    return false;
  }
  island->has_impact |= is_blow;
  return true;
}

static void find_contacts(Physics *physics, const Pair *pair, Island *island) {
  Body *a = body_numbered(physics, pair->bodies[0]);
  Body *b = body_numbered(physics, pair->bodies[1]);
  float friction = (float)sqrt(a->settings.friction * b->settings.friction);
  for (uint32_t index = pair->first_manifold; index;) {
    Manifold *manifold = &physics->manifolds.items[index];
    SolverContact contact = {manifold, {pair->bodies[0], pair->bodies[1]}, .friction = friction};
    if (engage(physics, pair, &contact, island)) {
      LIST_PUSH(physics->solver.found, contact);
      island->contacts++;
      // A whipping chain runs into itself, and moving its links apart would open its joints.
      island->tangles += manifold->is_tangled && !(a->first_joint && b->first_joint);
    }
    index = manifold->next;
  }
  a->supported |= pair->touching;
  b->supported |= pair->touching;
}

static void build_islands(Physics *physics) {
  start_islands(physics);
  physics->solver.found.count = 0;
  for (size_t i = 0; i < physics->live.count; i++) {
    const Pair *pair = &physics->pairs.items[physics->live.items[i]];
    Island *island = pair_bears(pair) ? join(physics, pair->bodies) : NULL;
    if (island) {
      find_contacts(physics, pair, island);
    }
  }
  for (size_t i = 0; i < physics->joints.count; i++) {
    const Joint *joint = &physics->joints.items[i];
    Island *island = joint->holds ? join(physics, joint->held) : NULL;
    if (island) {
      island->joints++;
      body_numbered(physics, joint->held[1])->supported = true;
      body_numbered(physics, joint->held[0])->supported |= joint->held[0] != 0;
    }
  }
}

static uint32_t enlist(Crew *crew, SolverBody body, Acceleration acceleration, uint32_t owner) {
  LIST_PUSH(crew->bodies, body);
  LIST_PUSH(crew->accelerations, acceleration);
  LIST_PUSH(crew->owners, owner);
  return (uint32_t)crew->bodies.count - 1;
}

static SolverBody moving_at(Vec2 velocity, double spin) {
  return (SolverBody){.vx = (float)velocity.x, .vy = (float)velocity.y, .spin = (float)spin};
}

// Damps the body's velocity, and gives the change that gravity and forces make in the whole step.
static Vec2 take_forces(const Physics *physics, Body *body, double *spin_change) {
  Vec2 pull = vec2_scale(physics->now.gravity, body->riding ? 0 : body->settings.gravity_scale);
  if (body->settings.damping > 0 && !body->riding) {
    double kept = exp(-body->settings.damping * STEP_SECONDS);
    body->velocity = vec2_scale(body->velocity, kept);
    body->spin *= kept;
  }
  *spin_change = 0;
  if (body->pushed) {
    pull = vec2_moved(pull, body->push.force, body->inverse_mass);
    *spin_change =
        bounded(body->push.torque * body->inverse_moment * STEP_SECONDS, 2 * PHYSICS_MAX_SPIN);
  }
  return vec2_bounded(vec2_scale(pull, STEP_SECONDS), 2 * PHYSICS_MAX_SPEED);
}

static void fly(const Physics *physics, Body *body) {
  double spin_change;
  Vec2 change = take_forces(physics, body, &spin_change);
  body->velocity = vec2_bounded(vec2_add(body->velocity, change), PHYSICS_MAX_SPEED);
  body->spin = bounded(body->spin + spin_change, PHYSICS_MAX_SPIN);
  body->travel = vec2_scale(body->velocity, STEP_SECONDS);
  body->turn = body->spin * STEP_SECONDS;
}

static void enlist_body(Physics *physics, Crew *crew, Body *body) {
  double spin_change;
  Vec2 pull = vec2_scale(take_forces(physics, body, &spin_change), WORLD_TICKS_PER_SECOND);
  SolverBody solved = moving_at(body->velocity, body->spin);
  solved.inverse_mass = (float)body->inverse_mass;
  solved.inverse_moment = (float)body->inverse_moment;
  Acceleration acceleration = {(float)pull.x, (float)pull.y,
                               (float)(spin_change * WORLD_TICKS_PER_SECOND)};
  uint32_t index = body_number(physics, body);
  physics->solver.places.items[index] = enlist(crew, solved, acceleration, index);
}

static void assign_bodies(Physics *physics) {
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    uint32_t index = physics->dynamic_movers.items[i];
    Body *body = body_numbered(physics, index);
    uint8_t crew = crew_for(island_of(physics, index));
    physics->islands.items[index].crew = crew;
    if (crew == CREW_SLEEPING) {
      body->velocity = (Vec2){0, 0};
      body->spin = 0;
      body->falls_asleep = true;
    } else if (crew == CREW_FLYING) {
      fly(physics, body);
    } else {
      enlist_body(physics, &physics->solver.crews[crew], body);
    }
  }
}

// Finds the crew of two bodies, and their places in it. It is NULL if they are not being solved.
static Crew *place_in_crew(Physics *physics, const uint32_t indices[2], uint32_t places[2]) {
  const Body *bodies[] = {body_numbered(physics, indices[0]), body_numbered(physics, indices[1])};
  int own = is_simulated(bodies[0]) ? 0 : 1;
  if (!is_simulated(bodies[own]) || physics->islands.items[indices[own]].crew >= SOLVER_CREWS) {
    return NULL;
  }
  Crew *crew = &physics->solver.crews[physics->islands.items[indices[own]].crew];
  for (int side = 0; side < 2; side++) {
    const Body *body = bodies[side];
    places[side] = is_simulated(body)
                       ? physics->solver.places.items[indices[side]]
                       : enlist(crew, moving_at(body->velocity, body->spin), (Acceleration){0}, 0);
  }
  return crew;
}

static void assign_constraints(Physics *physics) {
  for (size_t i = 0; i < physics->solver.found.count; i++) {
    const SolverContact *found = &physics->solver.found.items[i];
    SolverContact contact = *found;
    Crew *crew = place_in_crew(physics, found->bodies, contact.bodies);
    if (crew) {
      LIST_PUSH(crew->contacts, contact);
    }
  }
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = &physics->joints.items[i];
    uint32_t places[2];
    Crew *crew = joint->holds ? place_in_crew(physics, joint->held, places) : NULL;
    if (!crew) {
      continue;
    }
    if (!joint->held[0]) {
      crew->bodies.items[places[0]] =
          moving_at(vec2_scale(joint->nail_travel, WORLD_TICKS_PER_SECOND),
                    joint->nail_turn * WORLD_TICKS_PER_SECOND);
    }
    LIST_PUSH(crew->joints, (SolverJoint){.bodies = {places[0], places[1]}});
    joint_describe(physics, joint, &crew->joints.items[crew->joints.count - 1]);
  }
}

static void take_results(Physics *physics, const Crew *crew) {
  for (size_t i = 1; i < crew->bodies.count; i++) {
    if (crew->owners.items[i]) {
      const SolverBody *solved = &crew->bodies.items[i];
      Body *body = body_numbered(physics, crew->owners.items[i]);
      body->velocity = vec2_bounded((Vec2){solved->vx, solved->vy}, PHYSICS_MAX_SPEED);
      body->spin = bounded(solved->spin, PHYSICS_MAX_SPIN);
      body->travel = vec2_bounded((Vec2){solved->dx, solved->dy}, PHYSICS_MAX_SPEED * STEP_SECONDS);
      body->turn = bounded(solved->turn, PHYSICS_MAX_SPIN * STEP_SECONDS);
    }
  }
}

void islands_solve(Physics *physics) {
  Crew *crews = physics->solver.crews;
  for (Crew *crew = crews; crew < crews + SOLVER_CREWS; crew++) {
    crew->bodies.count = crew->accelerations.count = crew->owners.count = 0;
    crew->contacts.count = crew->joints.count = 0;
    enlist(crew, (SolverBody){0}, (Acceleration){0}, 0);
  }
  build_islands(physics);
  assign_bodies(physics);
  assign_constraints(physics);
  for (int i = 0; i < SOLVER_CREWS; i++) {
    if (crews[i].bodies.count > 1) {
      Effort effort = EFFORTS[i / TROUBLE_COUNT];
      effort.impact_passes *= i % TROUBLE_COUNT != TROUBLE_NONE;
      effort.untangles = i % TROUBLE_COUNT == TROUBLE_TANGLE;
      solver_run(&physics->solver, &crews[i], &effort);
      take_results(physics, &crews[i]);
    }
  }
}
