// Rectangles, circles, their outlines and glows, and radial gradients.
#include "geometry/extremes.h"
#include "render/coverage.h"

enum {
  SMALLEST_HOLE = 24,    // pixels; an outline with less inside it is cheaper as one quad
  SMALLEST_FLAT = 60000, // square pixels; a smaller inside is not worth a draw call of its own
  RADIAL_CELLS = 16,
};

static const Vec2 CORNERS[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

Color paint_mix(const Paint *paint, double along) {
  Color from = paint->color;
  Color to = paint->end_color;
  if (paint->gradient == GRADIENT_NONE) {
    return from;
  }
  // Weighted by alpha, so that a transparent end lends none of its colour.
  float t = (float)lesser(greater(along, 0), 1);
  float alpha = from.a + (to.a - from.a) * t;
  float share = alpha > 0 ? to.a * t / alpha : 0;
  return (Color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                 from.b + (to.b - from.b) * share, alpha};
}

Rgba paint_color(const Renderer *renderer, const Paint *paint, double along, double opacity) {
  Color color = paint_mix(paint, along);
  color.a *= (float)opacity;
  return canvas_color(renderer, color, paint->is_additive);
}

typedef struct BoxJob {
  const Matrix *matrix;
  const Paint *paint;
  Vec2 half;
  Coverage coverage;
  double unit;    // the width of the fading edge, in local units
  double opacity; // below 1 for a box that was widened to a whole pixel
} BoxJob;

// The corners of the box, grown by this much on every side.
static void box_ring(const Renderer *renderer, const BoxJob *job, double growth,
                     WideVertex ring[4]) {
  const Paint *paint = job->paint;
  Rgba color = paint_color(renderer, paint, 0, job->opacity);
  for (int i = 0; i < 4; i++) {
    Vec2 local = {CORNERS[i].x * (job->half.x + growth), CORNERS[i].y * (job->half.y + growth)};
    if (paint->gradient != GRADIENT_NONE) {
      double side =
          paint->gradient == GRADIENT_DOWN ? local.y / job->half.y : local.x / job->half.x;
      color = paint_color(renderer, paint, (side + 1) / 2, job->opacity);
    }
    ring[i] = coverage_vertex(matrix_point(job->matrix, local), vec2_scale(local, 1 / job->unit),
                              job->coverage, color);
  }
}

// Something thinner than a pixel is drawn a pixel thick, and fainter to match.
static double widen(double thickness, double pixel, double *opacity) {
  if (thickness >= pixel) {
    return thickness;
  }
  *opacity *= thickness / pixel;
  return pixel;
}

static void flat_quad(Renderer *renderer, const WideVertex *a, const WideVertex *b,
                      const WideVertex *c, const WideVertex *d) {
  Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_FLAT], 0);
  vertices[0] = a->base;
  vertices[1] = b->base;
  vertices[2] = c->base;
  vertices[3] = d->base;
}

// Most boxes are small and of one colour, and need none of the rest.
static bool draw_plain_box(Renderer *renderer, const Matrix *matrix, Vec2 half, double corner,
                           const Paint *paint) {
  double scale = matrix_scale(matrix);
  Vec2 size = vec2_scale(half, scale);
  bool is_plain = paint->gradient == GRADIENT_NONE && paint->glow <= 0 && paint->stroke <= 0;
  if (!(is_plain && lesser(size.x, size.y) > 0.499 && 4 * size.x * size.y < SMALLEST_FLAT)) {
    return false;
  }
  double growth = 0.5 / scale;
  Vec2 across = vec2_scale(matrix->x_axis, half.x + growth);
  Vec2 down = vec2_scale(matrix->y_axis, half.y + growth);
  Vec2 reach = {fabs(across.x) + fabs(down.x), fabs(across.y) + fabs(down.y)};
  if (!canvas_reaches(renderer, matrix->origin, reach)) {
    return true;
  }
  Coverage box = {(float)size.x, (float)size.y,
                  (float)lesser(greater(corner * scale, 0), lesser(size.x, size.y)),
                  COVERAGE_FILLED};
  Rgba color = canvas_color(renderer, paint->color, paint->is_additive);
  WideVertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_SHAPE], 0);
  for (int i = 0; i < 4; i++) {
    Vec2 side = CORNERS[i];
    Vec2 offset = vec2_add(vec2_scale(across, side.x), vec2_scale(down, side.y));
    Vec2 place = {side.x * (size.x + 0.5), side.y * (size.y + 0.5)};
    vertices[i] = coverage_vertex(vec2_add(matrix->origin, offset), place, box, color);
  }
  return true;
}

void shapes_box_at(Renderer *renderer, const Matrix *matrix, Vec2 half, double corner,
                   const Paint *paint) {
  if (draw_plain_box(renderer, matrix, half, corner, paint)) {
    return;
  }
  double pixel = 1 / matrix_scale(matrix);
  bool glows = paint->glow > 0;
  BoxJob job = {matrix, paint, half, .unit = glows ? paint->glow : pixel, .opacity = 1};
  if (!glows) {
    job.half.x = widen(2 * half.x, pixel, &job.opacity) / 2;
    job.half.y = widen(2 * half.y, pixel, &job.opacity) / 2;
  }
  double growth = glows ? paint->glow : pixel / 2;
  Vec2 outer = {job.half.x + growth, job.half.y + growth};
  Box bounds = matrix_box(matrix, (Box){vec2_scale(outer, -1), outer});
  if (!canvas_reaches(renderer, matrix->origin, vec2_sub(bounds.max, matrix->origin))) {
    return;
  }

  double shortest = lesser(job.half.x, job.half.y);
  corner = lesser(greater(corner, 0), shortest);
  bool is_outline = paint->stroke > 0 && !glows;
  float stroke = glows ? COVERAGE_GLOWING : COVERAGE_FILLED;
  job.coverage = (Coverage){(float)(job.half.x / job.unit), (float)(job.half.y / job.unit),
                            (float)(corner / job.unit),
                            is_outline ? (float)(paint->stroke / job.unit) : stroke};
  WideVertex out[4];
  box_ring(renderer, &job, growth, out);

  // Only a band round the edge needs measuring. A corner reaches in by 1 - cos(45 degrees) of its
  // radius.
  double band = (is_outline ? paint->stroke : 0) + 0.3 * corner + pixel;
  double hole = (shortest - band) * 2 / pixel;
  double hole_area = hole * (greater(job.half.x, job.half.y) - band) * 2 / pixel;
  if (hole < SMALLEST_HOLE || (!is_outline && hole_area < SMALLEST_FLAT)) {
    coverage_quad(renderer, out[0], out[1], out[2], out[3]);
    return;
  }
  WideVertex in[4];
  box_ring(renderer, &job, -band, in);
  for (int i = 0; i < 4; i++) {
    coverage_quad(renderer, out[i], out[(i + 1) % 4], in[(i + 1) % 4], in[i]);
  }
  if (!is_outline) {
    flat_quad(renderer, &in[0], &in[1], &in[2], &in[3]);
  }
}

void shapes_box(Renderer *renderer, double x, double y, double half_width, double half_height,
                double corner, const Paint *paint) {
  Matrix matrix = renderer->state.matrix;
  matrix.origin = matrix_point(&matrix, (Vec2){x, y});
  shapes_box_at(renderer, &matrix, (Vec2){fabs(half_width), fabs(half_height)}, corner, paint);
}

static bool is_clear(const WideVertex *vertex) {
  Rgba color = vertex->base.color;
  return (color.r | color.g | color.b | color.a) == 0;
}

void shapes_radial(Renderer *renderer, double x, double y, double width, double height,
                   double start, const Paint *paint) {
  WideVertex grid[RADIAL_CELLS + 1][RADIAL_CELLS + 1];
  for (int row = 0; row <= RADIAL_CELLS; row++) {
    for (int column = 0; column <= RADIAL_CELLS; column++) {
      Vec2 at = {(double)column / RADIAL_CELLS, (double)row / RADIAL_CELLS};
      double out = vec2_distance(at, (Vec2){0.5, 0.5}) * M_SQRT2;
      double t = greater(out - start, 0) / greater(1 - start, 1e-6);
      Vec2 local = {x + at.x * width, y + at.y * height};
      grid[row][column] = solid_vertex(matrix_point(&renderer->state.matrix, local),
                                       paint_color(renderer, paint, t * t * (3 - 2 * t), 1));
    }
  }
  for (int row = 0; row < RADIAL_CELLS; row++) {
    for (int column = 0; column < RADIAL_CELLS; column++) {
      const WideVertex *top = &grid[row][column];
      const WideVertex *bottom = &grid[row + 1][column];
      if (!is_clear(top) || !is_clear(top + 1) || !is_clear(bottom) || !is_clear(bottom + 1)) {
        flat_quad(renderer, top, top + 1, bottom + 1, bottom);
      }
    }
  }
}
