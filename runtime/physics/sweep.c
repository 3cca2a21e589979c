// Stops bodies at the surfaces that their moves would cross. They keep their speed, and the solver
// deals with the contact in the next step.
#include "physics/internal.h"

enum {
  MAX_SLIDES = 3
};

// A shorter move cannot end more than INSET deep.
static const double MIN_TRAVEL = 0.2;

// Dynamic bodies that close more slowly may overlap for a moment. That spares a pile the sweeps.
static const double MIN_DYNAMIC_TRAVEL = 1;

static const double SETTLING_DEPTH = 1;
static const double LANDING_DEPTH = 0.05;

bool body_blocks(const Physics *physics, const Body *target, const Body *mover) {
  return !target->settings.sensor && !(target->settings.one_way && mover->settings.falls_through) &&
         height_side_by_side(physics, target, mover, MOMENT_BEFORE);
}

bool body_cast(const Physics *physics, const Body *mover, Cast cast, const Body *target,
               Meeting *meeting) {
  Vec2 up = target->settings.one_way ? body_up(target) : (Vec2){0, 0};
  cast.only_from = target->settings.one_way ? &up : NULL;
  cast.inset = lesser(INSET, mover->collider.thickness / 2);
  return collider_cast(&physics->outlines, &mover->collider, &cast, &target->collider, meeting);
}

typedef struct Obstacle {
  const Body *body;
  Vec2 motion; // of the mover, as the obstacle sees it
  Impact impact;
} Obstacle;

static double squared(Vec2 v) {
  return vec2_dot(v, v);
}

// Two dynamic convex bodies that touch cannot get past the solver.
static bool is_left_to_solver(const Pair *pair, const Body *a, const Body *b) {
  double closing = squared(vec2_sub(a->travel, b->travel));
  if (a->role != ROLE_DYNAMIC || b->role != ROLE_DYNAMIC) {
    return closing < MIN_TRAVEL * MIN_TRAVEL;
  }
  return closing < MIN_DYNAMIC_TRAVEL * MIN_DYNAMIC_TRAVEL ||
         (pair->touching && a->collider.part_count + b->collider.part_count == 2);
}

// Of two dynamic bodies that meet hard, it is the faster that stops short. One that is one-way does
// not, nor one that would be torn from its joints.
static bool gives_way(const Body *mover, const Body *target) {
  if (mover->role != ROLE_DYNAMIC || mover->settings.sensor || mover->settings.one_way) {
    return false;
  }
  if (target->role != ROLE_DYNAMIC || target->settings.one_way) {
    return true;
  }
  return !mover->first_joint &&
         (target->first_joint || squared(mover->travel) >= squared(target->travel));
}

// A body that rocks must be let sink a little, or its other corner would never come down.
static bool is_settling(const Body *mover, Vec2 motion, Gap gap) {
  double approach = -vec2_dot(motion, gap.normal);
  return !mover->settings.fixed_rotation && !mover->ground && approach < SETTLING_DEPTH &&
         approach - gap.distance < lesser(2 * SETTLING_DEPTH, mover->collider.thickness / 2);
}

typedef enum Targets {
  TARGETS_ALL,
  TARGETS_STILL,
  TARGETS_OF_BULLETS,
} Targets;

static bool is_target(Targets targets, const Body *mover, const Body *target) {
  if (targets == TARGETS_OF_BULLETS) {
    return target->role == ROLE_DYNAMIC;
  }
  return gives_way(mover, target) &&
         (targets == TARGETS_ALL || (target->role != ROLE_DYNAMIC && vec2_is_zero(target->travel)));
}

// Colliders stand where the step left them, and the correction is how far the mover's end has
// been shifted from there.
static Obstacle first_obstacle(const Physics *physics, const Body *mover, Vec2 correction,
                               Targets targets) {
  Obstacle first = {.impact.fraction = INFINITY};
  FOR_PAIRS_OF(link, physics, mover) {
    const Body *target = linked_partner(physics, link);
    bool is_fresh = !vec2_is_zero(correction) && target->role != ROLE_DYNAMIC;
    if ((!is_fresh && is_left_to_solver(linked_pair(physics, link), mover, target)) ||
        !is_target(targets, mover, target) || !body_blocks(physics, target, mover)) {
      continue;
    }
    Vec2 start = vec2_sub(target->travel, mover->travel);
    Cast cast = {.offset = start, .motion = vec2_sub(correction, start)};
    Meeting meeting;
    if (!body_cast(physics, mover, cast, target, &meeting) ||
        is_settling(mover, cast.motion, meeting.impact.gap)) {
      continue;
    }
    double fraction = meeting.impact.fraction;
    if (!first.body || fraction < first.impact.fraction ||
        (fraction == first.impact.fraction && target->spawn_number < first.body->spawn_number)) {
      first = (Obstacle){target, cast.motion, meeting.impact};
    }
  }
  return first;
}

// The share of its motion that leaves the mover just touching.
static double share_allowed(const Body *mover, const Obstacle *obstacle) {
  const Gap *gap = &obstacle->impact.gap;
  double allowed = greater(gap->distance + lesser(LANDING_DEPTH, mover->collider.thickness / 4), 0);
  double approach = -vec2_dot(obstacle->motion, gap->normal);
  return approach > allowed ? allowed / approach : 1;
}

// Sliding keeps its motion along the surface.
static Vec2 shift_out(const Body *mover, const Obstacle *obstacle, bool slide) {
  Vec2 back = vec2_scale(obstacle->motion, share_allowed(mover, obstacle) - 1);
  Vec2 normal = obstacle->impact.gap.normal;
  return slide ? vec2_scale(normal, vec2_dot(back, normal)) : back;
}

static Vec2 find_correction(Physics *physics, Body *mover) {
  Vec2 correction = {0, 0};
  for (int slides = 0; slides <= MAX_SLIDES; slides++) {
    // When it is caught between two things, the wall wins.
    bool last = slides == MAX_SLIDES;
    Obstacle obstacle =
        first_obstacle(physics, mover, correction, last ? TARGETS_STILL : TARGETS_ALL);
    if (!obstacle.body) {
      break;
    }
    // A fast body could slide off the end of what it hit, and never bounce.
    bool fast = vec2_length(obstacle.motion) > 2 * mover->collider.thickness;
    bool slide = !last && (!fast || obstacle.impact.gap.distance <= 0);
    correction = vec2_add(correction, shift_out(mover, &obstacle, slide));
    pairs_cover(physics, mover,
                box_swept(mover->collider.box, vec2_negated(mover->travel), correction));
  }
  return correction;
}

// A body stopped short must not keep the speed of the fall that it was spared, or it would bounce
// higher than it started.
static void repay_gravity(const Physics *physics, Body *body, Vec2 correction) {
  Vec2 back = vec2_normalized(correction);
  double speed = vec2_dot(body->velocity, back);
  double owed = -2 * vec2_dot(physics->now.gravity, correction) * body->settings.gravity_scale;
  if (!body->riding && owed > 0 && speed * speed > owed) {
    double change = copysign(sqrt(speed * speed - owed), speed) - speed;
    body->velocity = vec2_moved(body->velocity, back, change);
  }
}

static void list_if_giving_way(Physics *physics, Body *mover, const Body *target) {
  if (!mover->needs_sweep && !target->settings.sensor && gives_way(mover, target)) {
    mover->needs_sweep = true;
    LIST_PUSH(physics->swept, body_number(physics, mover));
  }
}

static void list_if_closing(Physics *physics, const Pair *pair) {
  Body *a = body_numbered(physics, pair->bodies[0]);
  Body *b = body_numbered(physics, pair->bodies[1]);
  if (!is_left_to_solver(pair, a, b)) {
    list_if_giving_way(physics, a, b);
    list_if_giving_way(physics, b, a);
  }
}

// What follows close behind may now run into it.
static void correct(Physics *physics, Body *body, Vec2 correction) {
  if (vec2_is_zero(correction)) {
    return;
  }
  body_wake(physics, body);
  body_place_centre(physics, body, vec2_add(body->centre, correction), body->pose.angle);
  repay_gravity(physics, body, correction);
  body->travel = vec2_add(body->travel, correction);
  FOR_PAIRS_OF(link, physics, body) {
    list_if_closing(physics, linked_pair(physics, link));
  }
}

// Both stop where they were when they met, unless a wall comes first.
static void sweep_bullet(Physics *physics, Body *bullet) {
  Obstacle obstacle = first_obstacle(physics, bullet, (Vec2){0, 0}, TARGETS_OF_BULLETS);
  if (!obstacle.body || obstacle.impact.gap.distance <= 0 ||
      first_obstacle(physics, bullet, (Vec2){0, 0}, TARGETS_STILL).impact.fraction <
          obstacle.impact.fraction) {
    return;
  }
  Body *target = body_numbered(physics, body_number(physics, obstacle.body));
  double lost = share_allowed(bullet, &obstacle) - 1;
  correct(physics, bullet, vec2_scale(bullet->travel, lost));
  correct(physics, target, vec2_scale(target->travel, lost));
}

void sweep_movers(Physics *physics) {
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    Body *body = dynamic_mover_at(physics, i);
    if (body->settings.bullet && !body->settings.sensor) {
      sweep_bullet(physics, body);
    }
  }
  for (size_t i = 0; i < physics->live.count; i++) {
    list_if_closing(physics, &physics->pairs.items[physics->live.items[i]]);
  }
  // The list grows as bodies are stopped, but each is on it once.
  for (size_t i = 0; i < physics->swept.count; i++) {
    Body *body = body_numbered(physics, physics->swept.items[i]);
    correct(physics, body, find_correction(physics, body));
  }
  for (size_t i = 0; i < physics->swept.count; i++) {
    body_numbered(physics, physics->swept.items[i])->needs_sweep = false;
  }
  physics->swept.count = 0;
}
