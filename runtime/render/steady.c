#include "render/steady.h"

#include "render/internal.h"

static const double LONGEST_GAP = 0.25; // seconds of world time; an older frame is forgotten
static const double NOISE = 1.0 / 256;  // pixels; positions are kept as floats

// Whether a step on screen goes against the real motion, or is made without any.
static bool is_false_step(double drawn, double real) {
  return (drawn > 0 && real <= NOISE) || (drawn < 0 && real >= -NOISE);
}

// A false step of the followed object is worse than one of the world.
static int badness(const SteadyAxis *last, const SteadyAxis *now) {
  return 2 * is_false_step(now->drawn_subject - last->drawn_subject, now->subject - last->subject) +
         is_false_step(now->drawn_origin - last->drawn_origin, now->origin - last->origin);
}

// `place` is the followed object's distance from the world's origin. `last` may be NULL.
static SteadyAxis choose(const SteadyAxis *last, double origin, double place) {
  SteadyAxis best = {.origin = origin, .subject = origin + place};
  // A camera at rest on a whole pixel, as at its bounds, stays exactly there.
  bool is_whole = fabs(origin - snap(origin)) < 1e-6;
  best.drawn_origin = is_whole ? snap(origin) : snap(best.subject) - snap(place);
  best.drawn_subject = best.drawn_origin + snap(place);
  if (!last || is_whole) {
    return best;
  }
  SteadyAxis other = best;
  other.drawn_origin += best.drawn_origin > origin ? -1 : 1;
  other.drawn_subject = other.drawn_origin + snap(place);
  return badness(last, &other) < badness(last, &best) ? other : best;
}

static Vec2 step_of(const SceneWalk *walk, uint32_t slot) {
  const World *world = walk->looks->world;
  return vec2_sub(world_pose_between(world, slot, 1).position,
                  world_pose_between(world, slot, 0).position);
}

// How far the object slid across the picture in the last tick; infinite unless that is less than it
// would have, had the camera stood still.
static double slip_of(const SceneWalk *walk, uint32_t slot, Vec2 camera_step) {
  Vec2 step = step_of(walk, slot);
  double slip = vec2_length(vec2_sub(step, camera_step));
  return slip < vec2_length(step) ? fmax(slip, NOISE) : INFINITY;
}

// A picture is often on a child, and then it is the parent that moves.
static uint32_t carrier_of(const SceneWalk *walk, uint32_t slot) {
  const Family *family = walk->looks->world->family;
  Vec2 step = step_of(walk, slot);
  while (family[slot].parent &&
         vec2_length(vec2_sub(step_of(walk, family[slot].parent), step)) <= NOISE) {
    slot = family[slot].parent;
  }
  return slot;
}

// Of the objects in sight, the one that best keeps pace with the camera, and of equals the nearest
// to the middle; or 0.
static uint32_t find_companion(Renderer *renderer, const SceneWalk *walk, Vec2 camera_step) {
  Sight sight = scene_sight(renderer, walk);
  DrawList seen = order_list(walk->looks, &sight);
  Vec2 middle = vec2_scale(vec2_add(sight.area.min, sight.area.max), 0.5);
  uint32_t best = 0;
  double least_slip = INFINITY;
  double least_distance = INFINITY;
  for (uint32_t i = 0; i < seen.count; i++) {
    uint32_t slot = seen.entries[i].slot;
    double slip = slip_of(walk, slot, camera_step);
    if (isinf(slip) || slip > least_slip) {
      continue;
    }
    Vec2 position = world_pose_between(walk->looks->world, slot, 1).position;
    double distance = vec2_length(vec2_sub(position, middle));
    if (slip < least_slip || distance < least_distance) {
      best = slot;
      least_slip = slip;
      least_distance = distance;
    }
  }
  return best ? carrier_of(walk, best) : 0;
}

uint32_t steady_guess_followed(Renderer *renderer, const SceneWalk *walk, const Steady *steady,
                               double step_x, double step_y) {
  Vec2 camera_step = {step_x, step_y};
  bool is_remembered = fabs(walk->clock - steady->clock) < LONGEST_GAP &&
                       world_has_flag(walk->looks->world, steady->followed, OBJECT_IN_PLAY);
  uint32_t last = is_remembered ? steady->followed : 0;
  if (vec2_length(camera_step) == 0 || (last && slip_of(walk, last, camera_step) <= NOISE)) {
    return last;
  }
  uint32_t companion = find_companion(renderer, walk, camera_step);
  return companion ? companion : last;
}

void steady_camera(Renderer *renderer, const SceneWalk *walk, Steady *steady) {
  Matrix *matrix = &renderer->state.matrix;
  Pose pose;
  scene_pose(walk, walk->followed, &pose);
  Vec2 place = matrix_direction(matrix, pose.position);
  double scale = matrix_scale(matrix);
  bool goes_on = walk->followed && steady->followed == walk->followed && steady->scale == scale &&
                 fabs(walk->clock - steady->clock) < LONGEST_GAP;
  *steady = (Steady){choose(goes_on ? &steady->x : NULL, matrix->origin.x, place.x),
                     choose(goes_on ? &steady->y : NULL, matrix->origin.y, place.y), walk->followed,
                     walk->clock, scale};
  matrix->origin = (Vec2){steady->x.drawn_origin, steady->y.drawn_origin};
}
