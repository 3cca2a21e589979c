// Stops bodies at the surfaces that their moves would cross, since Chipmunk only looks at where
// they end up. The solver deals with the contact in the next step.
#include "physics/internal.h"

enum {
  MAX_SLIDES = 3
};

// A shorter move cannot end more than INSET deep.
static const double MIN_TRAVEL = 0.2;

// Dynamic bodies that close more slowly may overlap for a moment. That spares a pile the sweeps.
static const double MIN_DYNAMIC_TRAVEL = 1;

static const double SETTLING_DEPTH = 1;

bool body_blocks(const Physics *physics, const Body *target, const Body *mover) {
  return !target->settings.sensor && bodies_meet(physics, target, mover) &&
         !(target->settings.one_way && mover->settings.falls_through);
}

bool body_cast(const Body *mover, Cast cast, const Body *target, Meeting *meeting) {
  Vec2 up = body_up(target);
  cast.only_from = target->settings.one_way ? &up : NULL;
  cast.inset = fmin(INSET, mover->collider.thickness / 2);
  return collider_cast(&mover->collider, &cast, &target->collider, meeting);
}

typedef struct Obstacle {
  const Body *body;
  Vec2 motion; // of the mover, as the obstacle sees it
  Impact impact;
} Obstacle;

// Of two dynamic bodies that meet hard, it is the faster that stops short.
static bool is_left_to_solver(const Body *mover, const Body *target) {
  return target->role == ROLE_DYNAMIC &&
         (vec2_distance(mover->travel, target->travel) < MIN_DYNAMIC_TRAVEL ||
          vec2_length(mover->travel) < vec2_length(target->travel));
}

// A body that rocks must be let sink a little, or its other corner would never come down.
static bool is_settling(const Body *mover, Vec2 motion, Gap gap) {
  double approach = -vec2_dot(motion, gap.normal);
  return !mover->settings.fixed_rotation && approach < SETTLING_DEPTH &&
         approach - gap.distance < fmin(2 * SETTLING_DEPTH, mover->collider.thickness / 2);
}

// Colliders stand where the step left them, and the correction is how far the mover's end has
// been shifted from there.
static Obstacle first_obstacle(const Physics *physics, const Body *mover, Vec2 correction,
                               bool static_only) {
  Obstacle first = {.impact.fraction = INFINITY};
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *target = physics->nearby.items[i];
    if (!body_blocks(physics, target, mover) || mover->settings.one_way ||
        (static_only && target->role != ROLE_STATIC)) {
      continue;
    }
    Vec2 start = vec2_sub(target->travel, mover->travel);
    Cast cast = {.offset = start, .motion = vec2_sub(correction, start)};
    Meeting meeting;
    if (is_left_to_solver(mover, target) || !body_cast(mover, cast, target, &meeting) ||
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

// The shift that leaves the mover just touching. Sliding keeps its motion along the surface.
static Vec2 shift_out(const Body *mover, const Obstacle *obstacle, bool slide) {
  const Gap *gap = &obstacle->impact.gap;
  double allowed = fmax(gap->distance + fmin(SLOP / 4, mover->collider.thickness / 4), 0);
  double approach = -vec2_dot(obstacle->motion, gap->normal);
  if (approach <= allowed) {
    return (Vec2){0, 0};
  }
  return slide ? vec2_scale(gap->normal, approach - allowed)
               : vec2_scale(obstacle->motion, allowed / approach - 1);
}

static Vec2 find_correction(const Physics *physics, const Body *mover) {
  Vec2 correction = {0, 0};
  for (int slides = 0; slides <= MAX_SLIDES; slides++) {
    // When it is caught between two things, the wall wins.
    bool last = slides == MAX_SLIDES;
    Obstacle obstacle = first_obstacle(physics, mover, correction, last);
    if (!obstacle.body) {
      break;
    }
    // A fast body could slide off the end of what it hit, and never bounce.
    bool fast = vec2_length(obstacle.motion) > 2 * mover->collider.thickness;
    bool slide = !last && (!fast || obstacle.impact.gap.distance <= 0);
    correction = vec2_add(correction, shift_out(mover, &obstacle, slide));
  }
  return correction;
}

// A body stopped short must not keep the speed of the fall that it was spared, or it would bounce
// higher than it started.
static void repay_gravity(const Physics *physics, const Body *body, Vec2 correction) {
  cpVect velocity = cpBodyGetVelocity(body->proxy);
  Vec2 back = vec2_normalized(correction);
  double speed = vec2_dot(from_cp(velocity), back);
  double owed = -2 * vec2_dot(physics->gravity, correction) * body->settings.gravity_scale;
  if (!body->riding && owed > 0 && speed * speed > owed) {
    double change = copysign(sqrt(speed * speed - owed), speed) - speed;
    cpBodySetVelocity(body->proxy, cpvadd(velocity, to_cp(vec2_scale(back, change))));
  }
}

static bool sweep(Physics *physics, Body *body) {
  double travel = vec2_length(body->travel);
  if (!body->index || body->settings.sensor || travel + body->swept_over < MIN_TRAVEL) {
    return false;
  }
  Box reach = box_grown(body_path(body), travel + body->swept_over);
  index_search(physics, reach, travel >= MIN_DYNAMIC_TRAVEL);
  Vec2 correction = find_correction(physics, body);
  if (correction.x == 0 && correction.y == 0) {
    return false;
  }
  Vec2 position = vec2_add(from_cp(cpBodyGetPosition(body->proxy)), correction);
  Pose pose = body->collider.pose;
  pose.position = vec2_bounded(position, PHYSICS_MAX_POSITION);
  cpBodySetPosition(body->proxy, to_cp(pose.position));
  repay_gravity(physics, body, correction);
  body->travel = vec2_add(body->travel, correction);
  collider_place(&body->collider, &pose); // for those that are swept after it
  body_enqueue(physics, body, QUEUE_INDEX);
  return true;
}

static void warn_bodies_in_path(Physics *physics, const Body *kinematic) {
  double travel = vec2_length(kinematic->travel);
  if (!kinematic->index || kinematic->settings.sensor || travel < MIN_TRAVEL) {
    return;
  }
  index_search(physics, body_path(kinematic), true);
  for (size_t i = 0; i < physics->nearby.count; i++) {
    Body *body = physics->nearby.items[i];
    body->swept_over = body->role == ROLE_DYNAMIC ? fmax(body->swept_over, travel) : 0;
  }
}

bool sweep_movers(Physics *physics) {
  const BodyList *movers = &physics->movers;
  index_update(physics);
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role != ROLE_DYNAMIC) {
      warn_bodies_in_path(physics, movers->items[i]);
    }
  }
  bool changed = false;
  for (size_t i = 0; i < movers->count; i++) {
    if (movers->items[i]->role == ROLE_DYNAMIC && sweep(physics, movers->items[i])) {
      changed = true;
    }
  }
  return changed;
}
