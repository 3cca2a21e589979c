// Anti-aliased shapes, in the canvas's local coordinates.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"
#include "render/renderer.h"

typedef enum Gradient {
  GRADIENT_NONE,   // color alone
  GRADIENT_DOWN,   // color at the top and end_color at the bottom; on a path, from start to end
  GRADIENT_ACROSS, // color at the left and end_color at the right; on a path, the same as
                   // GRADIENT_DOWN
} Gradient;

typedef struct Paint {
  Color color, end_color;
  Gradient gradient;
  bool is_additive;
  double stroke; // for a box: above 0, only a band this wide inside its edge is painted
  double glow;   // for a box or a path: above 0, the edge fades out over this distance
} Paint;

// How a path is stroked. Its width changes evenly from one end to the other.
typedef struct Pen {
  double width, end_width;
  bool is_closed;
  bool has_round_ends;
} Pen;

// A box round a centre, with rounded corners. With the largest corners, a square is a circle.
void shapes_box(Renderer *renderer, double x, double y, double half_width, double half_height,
                double corner, const Paint *paint);

// Fills a rectangle with color at its centre and end_color at its corners. The change begins at
// `start`, a fraction of the way out.
void shapes_radial(Renderer *renderer, double x, double y, double width, double height,
                   double start, const Paint *paint);

// Fills an outline of either winding, concave too. One that crosses itself is filled as a fan.
void shapes_polygon(Renderer *renderer, const Vec2 *points, uint32_t count, const Paint *paint);

// The same for an outline that is already cut into triangles, three indices each.
void shapes_mesh(Renderer *renderer, const Vec2 *points, uint32_t count, const uint16_t *triangles,
                 uint32_t triangle_count, const Paint *paint);

// Paints paint->glow round the outside of an outline.
void shapes_halo(Renderer *renderer, const Vec2 *points, uint32_t count, const Paint *paint);

void shapes_path(Renderer *renderer, const Vec2 *points, uint32_t count, const Pen *pen,
                 const Paint *paint);

// Strokes part of a circle, from one angle to another. With no pen, it fills the slice.
void shapes_arc(Renderer *renderer, double x, double y, double radius, double from, double to,
                const Pen *pen, const Paint *paint);
