// The one geometry of an object, which drawing, physics, lasers, navigation and clicks all use.
#pragma once

#include "base/error.h"
#include "world/transform.h"
#include "world/world.h"

enum {
  SHAPE_MAX_POINTS = 4096,
  SHAPE_CIRCLE_POINTS = 32, // in the outline of a circle
  SHAPE_SEGMENT_REACH = 4,  // pixels: a point this near to a segment is on it
};

typedef enum ShapeKind {
  SHAPE_NONE, // no shape component, or a disabled one
  SHAPE_RECTANGLE,
  SHAPE_CIRCLE,
  SHAPE_SEGMENT,
  SHAPE_POLYGON,
  SHAPE_QUADS, // many convex pieces, of four points each
} ShapeKind;

// Geometry in the object's own space, before its scale.
typedef struct Shape {
  ShapeKind kind;
  uint32_t revision; // differs after every change, and between any two shapes
  Vec2 half_size;    // of the box round the origin that holds it; a circle's radius is x

  // A polygon's simple outline, clockwise on screen, and its triangles as indices into it.
  Vec2 *points;
  uint16_t *triangles;
  uint32_t point_count, triangle_count;
} Shape;

// Each of these replaces the object's shape and marks it. Sizes are finite and not negative.
void shape_clear(World *world, uint32_t slot);
void shape_set_rectangle(World *world, uint32_t slot, double width, double height);
void shape_set_circle(World *world, uint32_t slot, double radius);
void shape_set_segment(World *world, uint32_t slot, double length);

// Takes either winding. Fails, keeping the old shape, where polygon_check does.
bool shape_set_polygon(World *world, uint32_t slot, const Vec2 *points, uint32_t count,
                       Error *error);

// Whether four corners make a convex piece with an area. A triangle repeats one of its corners.
bool shape_is_quad(const Vec2 *corners);

// Takes at most SHAPE_MAX_POINTS points, each four of which make such a piece, in either winding.
void shape_set_quads(World *world, uint32_t slot, const Vec2 *points, uint32_t count);

// Whether the shape is a true circle under this pose, of radius half_size.x * |scale.x|.
// An uneven scale makes an ellipse, which only has an outline.
bool shape_is_round(const Shape *shape, const Pose *pose);

// Writes the corners under the pose and returns how many: 2 for a segment, 0 for no shape, and
// otherwise a closed outline, clockwise on screen. There is room for SHAPE_MAX_POINTS.
uint32_t shape_outline(const Shape *shape, const Pose *pose, Vec2 *corners);

// How many of those corners belong to each outline: all of them, except that each quad has its own.
uint32_t shape_piece_size(const Shape *shape);

// Whether the world-space point is on the object's shape.
bool shape_contains(const World *world, uint32_t slot, Vec2 point);
