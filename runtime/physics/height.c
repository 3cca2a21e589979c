// The third axis. Two bodies with heights are either side by side, where the solver deals with them
// as with any others, or one is over the other. A step moves bodies in the plane first, and then
// along z, from the lowest up so that each finds its ground already in place.
//
// Standing is riding: a body goes wherever its ground goes, and its velocity is what it adds to
// that.
#include <stdlib.h>

#include "physics/internal.h"

// Spans that overlap by no more than this are level, so that rounding makes no steps.
static const double LEVEL = 0.05;

typedef struct Span {
  double bottom, top;
} Span;

static Span span_of(const Body *body, Moment moment) {
  double bottom = body->collider.pose.z - (moment == MOMENT_BEFORE ? body->travel_z : 0);
  return (Span){bottom, bottom + body->settings.height};
}

double height_top(const Body *body) {
  return span_of(body, MOMENT_NOW).top;
}

static double level_between(const Body *a, const Body *b) {
  return lesser(LEVEL, lesser(a->settings.height, b->settings.height) / 4);
}

// How far their outlines overlap, seen from above. It is 0 if they only graze.
static double footing(const Physics *physics, const Body *a, const Body *b, Meeting *meeting) {
  bool overlap = collider_near(&physics->outlines, &a->collider, &b->collider, 0, meeting) &&
                 -meeting->impact.gap.distance > graze_between(a, b);
  return overlap ? -meeting->impact.gap.distance : 0;
}

static bool has_headroom(const Physics *physics, const Body *body, double floor) {
  Box near = box_grown(body->collider.box, 1);
  FOR_PAIRS_OF(link, physics, body) {
    const Body *other = linked_partner(physics, link);
    double ceiling = other->collider.pose.z + LEVEL;
    if (other->settings.height > 0 && other->settings.type != BODY_DYNAMIC &&
        !other->settings.sensor && !other->settings.one_way && ceiling >= height_top(body) &&
        ceiling < floor + body->settings.height && box_overlaps(near, other->collider.box)) {
      return false;
    }
  }
  return true;
}

// Whether the upper is over the lower, or can step up there. One that has been put inside the
// scenery gets out by the top, if that is the shorter way.
static bool is_beneath(const Physics *physics, const Body *lower, const Body *upper,
                       Moment moment) {
  Span low = span_of(lower, moment);
  Span high = span_of(upper, moment);
  double climb = low.top - high.bottom;
  if (climb <= level_between(lower, upper)) {
    return true;
  }
  bool is_buried = lower->settings.type != BODY_DYNAMIC && high.bottom >= low.bottom - LEVEL;
  if (upper->settings.type != BODY_DYNAMIC || (high.top <= low.top && !is_buried)) {
    return false;
  }
  if (climb <= upper->settings.step_height + LEVEL) {
    return has_headroom(physics, upper, low.top);
  }
  if (lower->settings.type == BODY_DYNAMIC || lower->settings.one_way) {
    return false;
  }
  // What it has only just run into does not count.
  double run = moment == MOMENT_BEFORE ? vec2_distance(upper->travel, lower->travel) : 0;
  Meeting meeting;
  return footing(physics, upper, lower, &meeting) - run > climb;
}

bool height_side_by_side(const Physics *physics, const Body *a, const Body *b, Moment moment) {
  return !both_have_height(a, b) ||
         !(a->settings.one_way || b->settings.one_way || is_beneath(physics, a, b, moment) ||
           is_beneath(physics, b, a, moment));
}

bool height_spans_meet(const Body *a, const Body *b) {
  if (!both_have_height(a, b)) {
    return true;
  }
  double level = level_between(a, b);
  Span a_now = span_of(a, MOMENT_NOW);
  Span b_now = span_of(b, MOMENT_NOW);
  Span a_before = span_of(a, MOMENT_BEFORE);
  Span b_before = span_of(b, MOMENT_BEFORE);
  if (a_now.bottom >= b_now.top - level) {
    return b_before.bottom >= a_before.top - level; // it has passed right through
  }
  return b_now.bottom < a_now.top - level || a_before.bottom >= b_before.top - level;
}

static bool is_floor_to(const Body *lower, const Body *upper) {
  return both_have_height(lower, upper) && !lower->settings.sensor && !upper->settings.sensor &&
         !(lower->settings.one_way && upper->settings.falls_through);
}

double height_examine(const Physics *physics, Pair *pair) {
  const Body *a = body_numbered(physics, pair->bodies[0]);
  const Body *b = body_numbered(physics, pair->bodies[1]);
  bool first_is_upper = height_top(a) > height_top(b);
  const Body *upper = first_is_upper ? a : b;
  const Body *lower = first_is_upper ? b : a;
  double gap = upper->collider.pose.z - height_top(lower);
  Meeting meeting;
  if (gap > PARTED || upper->settings.one_way || !is_floor_to(lower, upper) ||
      !is_beneath(physics, lower, upper, MOMENT_NOW) ||
      footing(physics, upper, lower, &meeting) == 0) {
    return INFINITY;
  }
  // The nearest that the lower comes to the upper's centre.
  Part part = {meeting.b.points, meeting.b.points + lower->collider.point_count, meeting.b.count,
               meeting.b.radius};
  int face;
  Gap outside = part_gap(&part, upper->centre, &face);
  pair->point = vec2_moved(upper->centre, outside.normal, -greater(outside.distance, 0));
  pair->normal = (Vec2){0, 0};
  pair->stacked = first_is_upper ? 1 : -1;
  return gap;
}

// The highest top so far. Of level ones, it is the one that the body is most on.
typedef struct Floor {
  const Body *body;
  double top, footing;
} Floor;

static void consider(Floor *floor, const Body *body, double top, double footing) {
  bool is_better = !floor->body || top > floor->top + LEVEL / 8;
  if (!is_better && top >= floor->top - LEVEL / 8) {
    is_better = footing > floor->footing ||
                (footing == floor->footing && body->spawn_number < floor->body->spawn_number);
  }
  if (footing > 0 && is_better) {
    *floor = (Floor){body, top, footing};
  }
}

const Body *height_beneath(Physics *physics, const Body *body) {
  index_search(physics, body->collider.box, body->settings.hits, true);
  bodies_sort(physics, &physics->nearby);
  Floor floor = {0};
  for (size_t i = 0; i < physics->nearby.count; i++) {
    const Body *other = body_numbered(physics, physics->nearby.items[i]);
    Meeting meeting;
    if (bodies_meet(physics, body, other) && is_floor_to(other, body) &&
        is_beneath(physics, other, body, MOMENT_NOW)) {
      consider(&floor, other, height_top(other), footing(physics, body, other, &meeting));
    }
  }
  return floor.body;
}

static uint32_t find_ground(const Physics *physics, const Body *body) {
  Floor floor = {0};
  FOR_PAIRS_OF(link, physics, body) {
    const Body *other = linked_partner(physics, link);
    double top = span_of(other, MOMENT_NOW).top;
    Meeting meeting;
    if (linked_pair(physics, link)->stacked == (link % 2 ? -1 : 1) &&
        body->pose.z - top <= TOUCHING) {
      consider(&floor, other, top, footing(physics, body, other, &meeting));
    }
  }
  return floor.body ? body_number(physics, floor.body) : 0;
}

static int compare_levels(const void *left, const void *right) {
  const Level *a = left;
  const Level *b = right;
  if (a->z != b->z) {
    return a->z < b->z ? -1 : 1;
  }
  return (a->spawn_number > b->spawn_number) - (a->spawn_number < b->spawn_number);
}

void height_find_grounds(Physics *physics) {
  physics->tall.count = 0;
  for (size_t i = 0; i < physics->dynamic_movers.count; i++) {
    Body *body = dynamic_mover_at(physics, i);
    if (body->settings.height > 0) {
      body->ground = find_ground(physics, body);
      LIST_PUSH(physics->tall,
                (Level){body->pose.z, body->spawn_number, body_number(physics, body)});
    }
  }
  if (physics->tall.count > 1) {
    qsort(physics->tall.items, physics->tall.count, sizeof(Level), compare_levels);
  }
}

void height_carry(Physics *physics) {
  for (size_t i = 0; i < physics->tall.count; i++) {
    Body *body = body_numbered(physics, physics->tall.items[i].body);
    if (!body->ground || body->falls_asleep || body->riding) {
      continue;
    }
    const Body *ground = body_numbered(physics, body->ground);
    Vec2 arm = vec2_sub(body->centre, ground->centre);
    Vec2 carried = vec2_add(ground->travel, vec2_sub(vec2_rotated(arm, ground->turn), arm));
    body->travel = vec2_bounded(vec2_add(body->travel, carried), PHYSICS_MAX_SPEED * STEP_SECONDS);
    body->turn += body->settings.fixed_rotation ? 0 : ground->turn;
  }
}

// What a body may move between in this step.
typedef struct Shaft {
  Floor floor;
  double ceiling;
} Shaft;

// A dynamic body overhead is no ceiling: it is lifted instead.
static Shaft find_shaft(const Physics *physics, const Body *body) {
  Shaft shaft = {.floor.top = -INFINITY, .ceiling = INFINITY};
  FOR_PAIRS_OF(link, physics, body) {
    const Body *other = linked_partner(physics, link);
    Meeting meeting;
    if (!is_floor_to(other, body) || !box_overlaps(body->collider.box, other->collider.box)) {
      continue;
    }
    if (is_beneath(physics, other, body, MOMENT_BEFORE)) {
      consider(&shaft.floor, other, height_top(other), footing(physics, body, other, &meeting));
    } else if (other->role != ROLE_DYNAMIC && !other->settings.one_way &&
               height_top(body) - LEVEL <= span_of(other, MOMENT_BEFORE).bottom &&
               footing(physics, body, other, &meeting) > 0) {
      shaft.ceiling = lesser(shaft.ceiling, other->pose.z);
    }
  }
  return shaft;
}

// Gives the body its speed for this step, and returns whether it stays on its ground.
static bool accelerate(const Physics *physics, Body *body, double pull) {
  double change = bounded(pull * STEP_SECONDS, PHYSICS_MAX_SPEED);
  double speed = body->velocity_z * exp(-body->settings.damping * STEP_SECONDS) + change;
  if (body->ground) {
    const Body *ground = body_numbered(physics, body->ground);
    double bounce = greater(body->settings.bounce, ground->settings.bounce);
    // A hop that gravity would end within a few steps is no bounce.
    if (body->velocity_z < -4 * fabs(change)) {
      speed = -bounce * body->velocity_z;
    }
    if (speed <= 0) {
      body->velocity_z = 0;
      return true;
    }
    speed += greater(ground->travel_z, 0) * WORLD_TICKS_PER_SECOND;
  }
  body->velocity_z = bounded(speed, PHYSICS_MAX_SPEED);
  return false;
}

// It keeps the speed at which it arrived, less that of the fall that it was spared.
static void land(Body *body, const Body *floor, double spared, double pull) {
  double speed = body->velocity_z;
  if (speed < 0) {
    body->velocity_z = -sqrt(greater(speed * speed + 2 * lesser(pull, 0) * spared, 0));
  } else if (floor->travel_z > speed * STEP_SECONDS) {
    body->velocity_z = 0; // a lift has caught up with it
  }
}

static void fall(Physics *physics, Body *body) {
  double pull = physics->now.gravity_z * body->settings.gravity_scale +
                body->push.force_z * body->inverse_mass;
  bool stands = accelerate(physics, body, pull);
  Shaft shaft = find_shaft(physics, body);
  double start = body->pose.z;
  double z = start + body->velocity_z * STEP_SECONDS;
  if (stands) {
    double carried = start + lesser(body_numbered(physics, body->ground)->travel_z, 0);
    z = shaft.floor.top >= carried - body->settings.step_height - LEVEL ? shaft.floor.top : start;
  }
  if (z + body->settings.height > shaft.ceiling) {
    z = shaft.ceiling - body->settings.height;
    body->velocity_z =
        lesser(body->velocity_z, -body->settings.bounce * greater(body->velocity_z, 0));
    body->velocity_z += 0.0; // never -0
  }
  if (shaft.floor.body && z < shaft.floor.top) {
    land(body, shaft.floor.body, lesser(shaft.floor.top, start) - z, pull);
    z = shaft.floor.top;
  }
  body->pose.z = body->collider.pose.z = bounded(z, PHYSICS_MAX_POSITION);
  body->travel_z = body->pose.z - start;
  body->moved |= body->travel_z != 0;
  if (!shaft.floor.body || z > shaft.floor.top) {
    body->supported &= !body->ground;
    body->idle_steps = pull == 0 ? body->idle_steps : 0;
  }
}

void height_fall(Physics *physics) {
  for (size_t i = 0; i < physics->tall.count; i++) {
    Body *body = body_numbered(physics, physics->tall.items[i].body);
    if (!body->falls_asleep) {
      fall(physics, body);
    }
  }
}
