// Filled outlines: triangles drawn half a pixel small, inside a fringe that fades to nothing.
#include <string.h>

#include "geometry/polygon.h"
#include "render/coverage.h"
#include "world/shape.h"

typedef struct Fill {
  const Paint *paint;
  const Vec2 *local;
  Box bounds; // local
  Rgba flat;
} Fill;

static Rgba color_at(const Renderer *renderer, const Fill *fill, uint32_t index) {
  if (fill->paint->gradient == GRADIENT_NONE) {
    return fill->flat;
  }
  Vec2 at = vec2_sub(fill->local[index], fill->bounds.min);
  Vec2 size = vec2_sub(fill->bounds.max, fill->bounds.min);
  double along = fill->paint->gradient == GRADIENT_DOWN ? at.y / size.y : at.x / size.x;
  return paint_color(renderer, fill->paint, along, 1);
}

static WideVertex inner_vertex(const Renderer *renderer, const Fill *fill, uint32_t index) {
  Vec2 pixel = vec2_sub(renderer->points.items[index], renderer->normals.items[index]);
  return solid_vertex(pixel, color_at(renderer, fill, index));
}

static WideVertex outer_vertex(const Renderer *renderer, uint32_t index) {
  Vec2 pixel = vec2_add(renderer->points.items[index], renderer->normals.items[index]);
  return solid_vertex(pixel, (Rgba){0, 0, 0, 0});
}

// Fills renderer->points with the corners in pixels, and normals with their half-pixel offsets.
static void place_outline(Renderer *renderer, const Vec2 *points, uint32_t count) {
  LIST_RESERVE(renderer->points, count);
  LIST_RESERVE(renderer->normals, count);
  Vec2 *pixels = renderer->points.items;
  for (uint32_t i = 0; i < count; i++) {
    pixels[i] = matrix_point(&renderer->state.matrix, points[i]);
  }
  double outwards = polygon_area(pixels, count) > 0 ? 0.5 : -0.5;
  Vec2 before = vec2_normalized(vec2_sub(pixels[0], pixels[count - 1]));
  for (uint32_t i = 0; i < count; i++) {
    Vec2 after = vec2_normalized(vec2_sub(pixels[(i + 1) % count], pixels[i]));
    Vec2 along = mitre(before, after);
    renderer->normals.items[i] = (Vec2){along.y * outwards, -along.x * outwards};
    before = after;
  }
}

void shapes_mesh(Renderer *renderer, const Vec2 *points, uint32_t count, const uint16_t *triangles,
                 uint32_t triangle_count, const Paint *paint) {
  if (count < 3) {
    return;
  }
  Fill fill = {paint, points, {points[0], points[0]}, paint_color(renderer, paint, 0, 1)};
  for (uint32_t i = 1; i < count; i++) {
    fill.bounds = box_including(fill.bounds, points[i]);
  }
  Box seen = matrix_box(&renderer->state.matrix, fill.bounds);
  Vec2 centre = vec2_lerp(seen.min, seen.max, 0.5);
  if (!canvas_reaches(renderer, centre, vec2_sub(seen.max, centre))) {
    return;
  }
  place_outline(renderer, points, count);
  for (const uint16_t *corner = triangles; corner < triangles + (size_t)3 * triangle_count;
       corner += 3) {
    WideVertex last = inner_vertex(renderer, &fill, corner[2]);
    coverage_quad(renderer, inner_vertex(renderer, &fill, corner[0]),
                  inner_vertex(renderer, &fill, corner[1]), last, last);
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t next = (i + 1) % count;
    coverage_quad(renderer, outer_vertex(renderer, i), outer_vertex(renderer, next),
                  inner_vertex(renderer, &fill, next), inner_vertex(renderer, &fill, i));
  }
}

// Whether every other corner of a clockwise outline can be seen from the first.
static bool is_fan(const Vec2 *points, uint32_t count) {
  for (uint32_t i = 2; i < count; i++) {
    if (vec2_cross(vec2_sub(points[i - 1], points[0]), vec2_sub(points[i], points[0])) < 0) {
      return false;
    }
  }
  return true;
}

static uint32_t cut_fan(uint32_t count, uint16_t *triangles) {
  for (uint32_t i = 2; i < count; i++) {
    *triangles++ = 0;
    *triangles++ = (uint16_t)(i - 1);
    *triangles++ = (uint16_t)i;
  }
  return count - 2;
}

void shapes_polygon(Renderer *renderer, const Vec2 *points, uint32_t count, const Paint *paint) {
  if (count < 3 || count > SHAPE_MAX_POINTS) {
    return;
  }
  Vec2 tidy[SHAPE_MAX_POINTS];
  memcpy(tidy, points, count * sizeof *points);
  count = polygon_tidy(tidy, count);
  if (count < 3) {
    return;
  }
  LIST_RESERVE(renderer->triangles, (size_t)3 * count);
  uint16_t *triangles = renderer->triangles.items;
  Error ignored;
  bool needs_cutting = !is_fan(tidy, count) && polygon_check(tidy, count, &ignored);
  uint32_t triangle_count =
      needs_cutting ? polygon_triangulate(tidy, count, triangles) : cut_fan(count, triangles);
  shapes_mesh(renderer, tidy, count, triangles, triangle_count, paint);
}

// A corner of a quad that glows from a point or a line: place is how far it is from that, in glows.
static WideVertex halo_vertex(Vec2 pixel, Vec2 place, Rgba color) {
  return coverage_vertex(pixel, place, (Coverage){0, 0, 0, COVERAGE_GLOWING}, color);
}

// The round part of the halo at a convex corner, as two kites that reach past its arc.
static void draw_halo_corner(Renderer *renderer, Vec2 corner, Vec2 before, Vec2 after, double reach,
                             Rgba color) {
  Vec2 middle = vec2_normalized(vec2_add(before, after));
  Vec2 places[5] = {before, mitre(before, middle), middle, mitre(middle, after), after};
  WideVertex rim[5];
  for (int i = 0; i < 5; i++) {
    rim[i] = halo_vertex(vec2_add(corner, vec2_scale(places[i], reach)), places[i], color);
  }
  WideVertex centre = halo_vertex(corner, (Vec2){0, 0}, color);
  coverage_quad(renderer, centre, rim[0], rim[1], rim[2]);
  coverage_quad(renderer, centre, rim[2], rim[3], rim[4]);
}

static Vec2 edge_normal(const Vec2 *pixels, uint32_t count, uint32_t index, double winding) {
  Vec2 along = vec2_normalized(vec2_sub(pixels[(index + 1) % count], pixels[index % count]));
  return (Vec2){along.y * winding, -along.x * winding};
}

void shapes_halo(Renderer *renderer, const Vec2 *points, uint32_t count, const Paint *paint) {
  if (count < 3) {
    return;
  }
  place_outline(renderer, points, count);
  const Vec2 *pixels = renderer->points.items;
  double winding = polygon_area(pixels, count) > 0 ? 1 : -1;
  double reach = paint->glow * matrix_scale(&renderer->state.matrix);
  Rgba color = paint_color(renderer, paint, 0, 1);
  Vec2 before = edge_normal(pixels, count, count - 1, winding);
  for (uint32_t i = 0; i < count; i++) {
    Vec2 from = pixels[i];
    Vec2 to = pixels[(i + 1) % count];
    Vec2 normal = edge_normal(pixels, count, i, winding);
    Vec2 after = edge_normal(pixels, count, i + 1, winding);
    // In a hollow corner, the two edges' halos meet on the mitre rather than overlap.
    bool starts_convex = vec2_cross(before, normal) * winding > 0;
    bool ends_convex = vec2_cross(normal, after) * winding > 0;
    Vec2 from_out = vec2_scale(starts_convex ? normal : mitre(before, normal), reach);
    Vec2 to_out = vec2_scale(ends_convex ? normal : mitre(normal, after), reach);
    coverage_quad(renderer, halo_vertex(from, (Vec2){0, 0}, color),
                  halo_vertex(to, (Vec2){0, 0}, color),
                  halo_vertex(vec2_add(to, to_out), (Vec2){0, 1}, color),
                  halo_vertex(vec2_add(from, from_out), (Vec2){0, 1}, color));
    if (starts_convex) {
      draw_halo_corner(renderer, from, before, normal, reach, color);
    }
    before = normal;
  }
}
