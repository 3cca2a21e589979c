// The shadows that things cast straight down on the tops of solid bodies.
#pragma once

#include "visual/looks.h"

// A convex piece of shadow, where it is seen.
typedef struct Shadow {
  const Vec2 *points;
  uint32_t count;
  double opacity;
} Shadow;

typedef struct Shadows Shadows;

Shadows *shadows_create(void);
void shadows_destroy(Shadows *shadows);

// Lists what may cast a shadow into this area of the world: all that is drawn and has a shape, with
// a height or off the plane. It may be far out of sight itself.
void shadows_find_casters(Shadows *shadows, const Looks *looks, Box area, double alpha);

// Calls `draw` with each piece of shadow on this object's top.
void shadows_on(Shadows *shadows, const Looks *looks, uint32_t slot,
                void (*draw)(void *context, const Shadow *shadow), void *context);

// Whether there have been too many to draw since shadows_find_casters.
bool shadows_were_left_out(const Shadows *shadows);
