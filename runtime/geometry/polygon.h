// Simple polygons: measures, checks and triangles. The last point joins the first.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/vec.h"

// Positive for an outline that runs clockwise on screen.
double polygon_area(const Vec2 *points, uint32_t count);

double polygon_perimeter(const Vec2 *points, uint32_t count);

bool polygon_contains(const Vec2 *points, uint32_t count, Vec2 point);

// Drops repeated points (a closing one too), turns the outline clockwise, and returns the count.
uint32_t polygon_tidy(Vec2 *points, uint32_t count);

// Whether a tidy outline has three points, an area, and no two edges that cross.
bool polygon_check(const Vec2 *points, uint32_t count, Error *error);

// Cuts a checked outline into at most count - 2 clockwise triangles. Writes three indices for each
// and returns how many triangles there are.
uint32_t polygon_triangulate(const Vec2 *points, uint32_t count, uint16_t *triangles);

// Whether a clockwise outline never turns the other way.
bool polygon_is_convex(const Vec2 *points, uint32_t count);

// Cuts a convex outline down to what is inside a convex, clockwise window, and returns its count.
// It and `spare` have room for `capacity` points; both counts together are enough.
uint32_t polygon_clip(Vec2 *points, uint32_t count, uint32_t capacity, const Vec2 *window,
                      uint32_t window_count, Vec2 *spare);
