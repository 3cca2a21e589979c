// What the files that draw shapes share: quads for PROGRAM_SHAPE.
//
// That program measures each pixel's distance from a rounded box, so a circle, a rounded rectangle
// or a line is one quad at any size. A vertex carries its place relative to the box's centre in
// (u, v), and the box in extra. The unit is the width of the fading edge: a pixel, or a glow's
// reach.
#pragma once

#include "render/internal.h"
#include "render/shapes.h"

// Values of Coverage.stroke that are not a width.
#define COVERAGE_FILLED 1e9F
#define COVERAGE_GLOWING (-1.0F)

typedef struct Coverage {
  float half_width, half_height, corner, stroke;
} Coverage;

static inline WideVertex coverage_vertex(Vec2 pixel, Vec2 place, Coverage box, Rgba color) {
  return (WideVertex){{(float)pixel.x, (float)pixel.y, (float)place.x, (float)place.y, color},
                      {box.half_width, box.half_height, box.corner, box.stroke}};
}

// A vertex of a quad that is painted all over.
static inline WideVertex solid_vertex(Vec2 pixel, Rgba color) {
  return coverage_vertex(pixel, (Vec2){0, 0}, (Coverage){1, 1, 0, COVERAGE_FILLED}, color);
}

static inline void coverage_quad(Renderer *renderer, WideVertex a, WideVertex b, WideVertex c,
                                 WideVertex d) {
  WideVertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_SHAPE], 0);
  vertices[0] = a;
  vertices[1] = b;
  vertices[2] = c;
  vertices[3] = d;
}

// The paint's colour this far (0..1) along its gradient.
Color paint_mix(const Paint *paint, double along);

// The same as a vertex colour, times the opacity.
Rgba paint_color(const Renderer *renderer, const Paint *paint, double along, double opacity);

// shapes_box, for a box whose centre and axes the matrix gives in pixels.
void shapes_box_at(Renderer *renderer, const Matrix *matrix, Vec2 half, double corner,
                   const Paint *paint);

// The offset from a corner that moves both of its edges out by one, given their unit normals.
// At a needle-sharp corner it is cut short.
static inline Vec2 mitre(Vec2 before, Vec2 after) {
  return vec2_scale(vec2_add(before, after), 1 / fmax(1 + vec2_dot(before, after), 0.1));
}
