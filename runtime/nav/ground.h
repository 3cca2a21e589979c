// The open ground: the walkable shapes joined, less the obstacles. All use of GEOS is here.
//
// Joining the shapes is most of the cost of a bake, so a Ground keeps the result, and each agent
// radius only shrinks it.
#pragma once

#include "base/error.h"
#include "base/vec.h"
#include "geometry/delaunay.h"

enum {
  GROUND_REACH = 100 * 1000 * 1000, // how far a floor may extend from the origin, in pixels
};

typedef struct Ground Ground;

Ground *ground_create(void);
void ground_destroy(Ground *ground);

// Add closed outlines in world space, all before the first ground_trace. An obstacle with no area,
// such as one of two points, is a thin wall; a floor with none is nothing.
void ground_add_floor(Ground *ground, const Vec2 *corners, uint32_t count);
void ground_add_obstacle(Ground *ground, const Vec2 *corners, uint32_t count);

// Fills empty rings with the outline of where the centre of an agent of this radius can be. `scale`
// receives the grid steps to a pixel: 4,096, or fewer if the ground reaches beyond 65,536 pixels.
bool ground_trace(Ground *ground, double radius, Rings *rings, double *scale, Error *error);
