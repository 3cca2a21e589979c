// Puts a camera on whole pixels, so that pixel art does not shimmer as it glides.
//
// Objects are snapped to pixels too. Were the camera simply rounded, an object that it follows
// would hop to and fro as the two roundings fell out of step. So the camera takes whichever
// neighbouring pixel moves neither that object nor the world against the way that it is really
// going.
#pragma once

#include "render/scene.h"

// Along one axis of the target, in pixels: where the world's origin and the followed object were.
typedef struct SteadyAxis {
  double origin, subject;
  double drawn_origin, drawn_subject;
} SteadyAxis;

// What a camera remembers of its last frame. It starts zeroed.
typedef struct Steady {
  SteadyAxis x, y;
  uint32_t followed;
  double clock, scale;
} Steady;

// For a camera that a script moves, by this much of the world in the last tick: the slot of the
// object that it seems to follow, or 0. The canvas is in the world's space.
uint32_t steady_guess_followed(Renderer *renderer, const SceneWalk *walk, const Steady *steady,
                               double step_x, double step_y);

// Moves the canvas, which is in the world's space, by less than a pixel. Call it before
// scene_begin.
void steady_camera(Renderer *renderer, const SceneWalk *walk, Steady *steady);
