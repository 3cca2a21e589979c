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
