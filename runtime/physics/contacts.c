// The narrow phase. It runs where the bodies stand at the end of a step, and its one answer says
// what touches now and gives the next step's solver its manifolds.
#include "physics/internal.h"

// Both ends of a face count toward a touch's point if they are this level.
static const double LEVEL = 0.25;

// No sweep lets a body arrive deeper than this.
static const double TANGLED_DEPTH = 2;

// What is found for one pair.
typedef struct Survey {
  Pair *pair;
  const Body *bodies[2];
  bool is_solved;        // whether it needs manifolds
  uint32_t old_manifold; // the first of those that it had, and that have not been found again
  uint32_t last_manifold;
  double gap; // the least so far
} Survey;

void contacts_release(Physics *physics, uint32_t first_manifold) {
  for (uint32_t index = first_manifold; index; index = physics->manifolds.items[index].next) {
    POOL_RELEASE(physics->manifolds, index);
  }
}

// The link to the manifold that these parts had, or else to nothing.
static uint32_t *find_old(const Physics *physics, Survey *survey, uint32_t part_a,
                          uint32_t part_b) {
  uint32_t *link = &survey->old_manifold;
  while (*link && (physics->manifolds.items[*link].parts[0] != part_a ||
                   physics->manifolds.items[*link].parts[1] != part_b)) {
    link = &physics->manifolds.items[*link].next;
  }
  return link;
}

static Float2 arm_to(const Body *body, Vec2 point) {
  return (Float2){(float)(point.x - body->centre.x), (float)(point.y - body->centre.y)};
}

// Points are in order along the surface, so each keeps the forces of the one that had its place.
static void fill_manifold(Manifold *manifold, const Survey *survey, const Overlap *overlap) {
  ManifoldPoint *points = manifold->points;
  if (manifold->count == 2 && overlap->count == 1) {
    points[0].normal_force += points[1].normal_force;
    points[0].friction_force += points[1].friction_force;
  }
  manifold->normal = (Float2){(float)overlap->normal.x, (float)overlap->normal.y};
  double depth = -overlap->gaps[overlap_deepest(overlap)];
  manifold->is_tangled =
      manifold->count == 0 ? depth > TANGLED_DEPTH : manifold->is_tangled && depth > 2 * SLOP;
  manifold->count = (uint16_t)overlap->count;
  for (int i = 0; i < overlap->count; i++) {
    points[i].arms[0] = arm_to(survey->bodies[0], overlap->points[i]);
    points[i].arms[1] = arm_to(survey->bodies[1], overlap->points[i]);
    points[i].gap = (float)overlap->gaps[i];
  }
}

static void keep_manifold(Physics *physics, Survey *survey, uint32_t part_a, uint32_t part_b,
                          const Overlap *overlap) {
  uint32_t *link = find_old(physics, survey, part_a, part_b);
  uint32_t index = *link;
  if (index) {
    *link = physics->manifolds.items[index].next;
  } else if (pairs_have_room(physics, POOL_IN_USE(physics->manifolds), survey->bodies[1])) {
    index = POOL_TAKE(physics->manifolds);
  } else {
    return;
  }
  Manifold *manifold = &physics->manifolds.items[index];
  manifold->next = 0;
  manifold->parts[0] = (uint16_t)part_a;
  manifold->parts[1] = (uint16_t)part_b;
  fill_manifold(manifold, survey, overlap);
  if (survey->last_manifold) {
    physics->manifolds.items[survey->last_manifold].next = index;
  } else {
    survey->pair->first_manifold = index;
  }
  survey->last_manifold = index;
}

// The normal is out of the platform. What already stands on it may sink further than what arrives.
static bool lets_through(const Body *platform, const Body *other, Vec2 normal, double depth,
                         bool was_solid) {
  if (!platform->settings.one_way) {
    return false;
  }
  double swing = fabs(other->spin) * other->collider.reach * STEP_SECONDS;
  double allowed = ONE_WAY_DEPTH + swing + (was_solid ? other->collider.thickness : 0);
  return other->settings.falls_through || depth > allowed || !faces_up(normal, body_up(platform));
}

static bool passes_one_way(const Physics *physics, Survey *survey, uint32_t part_a, uint32_t part_b,
                           const Overlap *overlap) {
  const Body *a = survey->bodies[0];
  const Body *b = survey->bodies[1];
  if (!a->settings.one_way && !b->settings.one_way) {
    return false;
  }
  double depth = -overlap->gaps[overlap_deepest(overlap)];
  bool was_solid =
      survey->is_solved ? *find_old(physics, survey, part_a, part_b) != 0 : survey->pair->touching;
  return lets_through(a, b, overlap->normal, depth, was_solid) ||
         lets_through(b, a, vec2_negated(overlap->normal), depth, was_solid);
}

// The pair's point is on the second body's surface.
static void note_nearest(Survey *survey, const Overlap *overlap) {
  int deepest = overlap_deepest(overlap);
  double gap = overlap->gaps[deepest];
  if (gap < survey->gap) {
    Vec2 point = overlap->points[deepest];
    if (overlap->count == 2 && overlap->gaps[!deepest] - gap < LEVEL) {
      point = vec2_lerp(overlap->points[0], overlap->points[1], 0.5);
    }
    survey->gap = gap;
    survey->pair->point = vec2_moved(point, overlap->normal, gap / 2);
    survey->pair->normal = vec2_negated(overlap->normal);
  }
}

static void survey_parts(Physics *physics, Survey *survey, uint32_t part_a, uint32_t part_b) {
  const Body *const *bodies = survey->bodies;
  const Part parts[] = {collider_part(&physics->outlines, &bodies[0]->collider, part_a),
                        collider_part(&physics->outlines, &bodies[1]->collider, part_b)};
  Overlap overlap;
  if (!overlap_find(&parts[0], &parts[1], graze_between(bodies[0], bodies[1]), &overlap) ||
      (survey->is_solved && !seams_mend(physics, bodies, parts, &overlap)) ||
      passes_one_way(physics, survey, part_a, part_b, &overlap)) {
    return;
  }
  note_nearest(survey, &overlap);
  if (survey->is_solved) {
    keep_manifold(physics, survey, part_a, part_b, &overlap);
  }
}

static void survey_sides(Physics *physics, Survey *survey) {
  const Outlines *outlines = &physics->outlines;
  const Collider *a = &survey->bodies[0]->collider;
  const Collider *b = &survey->bodies[1]->collider;
  if (a->part_count == 1 && b->part_count == 1) {
    survey_parts(physics, survey, 0, 0);
    return;
  }
  Box around_b = box_grown(b->box, PARTED);
  FOR_PARTS_IN_BOX(i, outlines, a, around_b) {
    Box box = box_grown(collider_part_box(outlines, a, i), PARTED);
    FOR_PARTS_IN_BOX(j, outlines, b, box) {
      survey_parts(physics, survey, i, j);
    }
  }
}

// Returns the gap between the two, if they are close.
static double examine_solids(Physics *physics, Pair *pair, const Body *a, const Body *b) {
  bool bore = pair_bears(pair);
  Survey survey = {pair, {a, b}, .old_manifold = pair->first_manifold, .gap = INFINITY};
  survey.is_solved = a->role == ROLE_DYNAMIC || b->role == ROLE_DYNAMIC;
  pair->first_manifold = 0;
  pair->stacked = 0;
  if (box_overlaps(box_grown(a->collider.box, PARTED), b->collider.box)) {
    if (!both_have_height(a, b) || height_side_by_side(physics, a, b, MOMENT_NOW)) {
      survey_sides(physics, &survey);
    } else {
      survey.gap = height_examine(physics, pair);
    }
  }
  contacts_release(physics, survey.old_manifold);
  if (bore && !pair_bears(pair)) {
    sleep_wake_pair(physics, pair);
  }
  return survey.gap;
}

static bool solids_touch(const Pair *pair, const Body *a, const Body *b, double gap) {
  if (pair->touching || gap > TOUCHING) {
    return pair->touching && gap <= PARTED;
  }
  bool is_rising_through =
      (a->settings.one_way || b->settings.one_way) && !pair->stacked &&
      (gap < -ONE_WAY_DEPTH || vec2_dot(vec2_sub(a->travel, b->travel), pair->normal) > PARTED);
  return !is_rising_through;
}

// One that passed right through the other touches it for one step.
static bool sensor_touches(const Physics *physics, Pair *pair, const Body *a, const Body *b) {
  if (!box_overlaps(body_path(a), body_path(b)) || !height_spans_meet(a, b)) {
    return false;
  }
  Meeting meeting;
  Vec2 back = {0, 0};
  if (!collider_near(&physics->outlines, &a->collider, &b->collider, 0, &meeting) ||
      meeting.impact.gap.distance >= 0) {
    Vec2 motion = vec2_sub(a->travel, b->travel);
    Cast cast = {.offset = vec2_negated(motion), .motion = motion};
    cast.inset = lesser(INSET, (a->collider.thickness + b->collider.thickness) / 2);
    if (vec2_length(motion) <= a->collider.thickness + b->collider.thickness ||
        !collider_cast(&physics->outlines, &a->collider, &cast, &b->collider, &meeting) ||
        meeting.impact.fraction <= 0) {
      return false;
    }
    back = vec2_scale(motion, meeting.impact.fraction - 1);
    pair->pending = true;
  }
  pair->pending |= both_have_height(a, b) && a->travel_z != b->travel_z;
  pair->normal = meeting.impact.gap.normal;
  pair->point = gap_contact_point(&meeting.a, back, &meeting.b, pair->normal);
  return true;
}

static bool has_sensor(const Body *a, const Body *b) {
  return a->settings.sensor || b->settings.sensor;
}

// One of the two has just become a sensor.
static void let_go(Physics *physics, Pair *pair) {
  contacts_release(physics, pair->first_manifold);
  pair->first_manifold = 0;
  pair->stacked = 0;
  sleep_wake_pair(physics, pair);
}

void contacts_refresh(Physics *physics) {
  bool any_moved = false;
  for (size_t i = 0; i < physics->movers.count && !any_moved; i++) {
    any_moved = mover_at(physics, i)->moved || mover_at(physics, i)->needs_pairs;
  }
  if (!any_moved) {
    return;
  }
  pairs_update(physics, false);
  for (size_t i = 0; i < physics->live.count; i++) {
    Pair *pair = &physics->pairs.items[physics->live.items[i]];
    const Body *a = body_numbered(physics, pair->bodies[0]);
    const Body *b = body_numbered(physics, pair->bodies[1]);
    if (!a->moved && !b->moved && !pair->pending) {
      continue;
    }
    pair->pending = true;
    if (!has_sensor(a, b)) {
      examine_solids(physics, pair, a, b);
    } else if (pair_bears(pair)) {
      let_go(physics, pair);
    }
  }
  for (size_t i = 0; i < physics->movers.count; i++) {
    mover_at(physics, i)->moved = false;
  }
}

void contacts_update(Physics *physics) {
  for (size_t i = 0; i < physics->live.count; i++) {
    uint32_t index = physics->live.items[i];
    Pair *pair = &physics->pairs.items[index];
    const Body *a = body_numbered(physics, pair->bodies[0]);
    const Body *b = body_numbered(physics, pair->bodies[1]);
    if (!a->moved && !b->moved && !pair->pending) {
      continue;
    }
    pair->pending = false;
    if (!box_overlaps(a->reach, b->reach)) {
      pairs_remove(physics, index);
      continue;
    }
    bool touching = has_sensor(a, b)
                        ? sensor_touches(physics, pair, a, b)
                        : solids_touch(pair, a, b, examine_solids(physics, pair, a, b));
    if (touching != pair->touching) {
      touches_report(physics, pair, touching);
    }
  }
}
