// Lines and arcs. A path is one long box bent along its points, a quad for each stretch, so its
// stretches never overlap and a translucent path is even. All the work is done in pixels.
#include "geometry/extremes.h"
#include "render/coverage.h"

enum {
  MAX_ARC_STEPS = 512
};

static const double ARC_TOLERANCE = 0.1;    // pixels between a chord and its circle
static const double SHARPEST_MITRE = -0.75; // the cosine of the turn; past it, the join is round

typedef struct Stroke {
  const Paint *paint;
  const Pen *pen;
  double scale;  // pixels in a local unit
  double length; // of the whole path
  double unit;   // the width of the fading edge
} Stroke;

// A cut across the path.
typedef struct Rib {
  WideVertex left, right;
} Rib;

static double half_width_at(const Stroke *stroke, double distance) {
  double t = lesser(greater(distance / stroke->length, 0), 1);
  const Pen *pen = stroke->pen;
  return greater(pen->width + (pen->end_width - pen->width) * t, 0) * stroke->scale / 2;
}

// `heading` is the path's direction there, longer than 1 at a mitred corner.
static Rib make_rib(const Renderer *renderer, const Stroke *stroke, Vec2 point, Vec2 heading,
                    double distance) {
  bool glows = stroke->paint->glow > 0;
  double half = half_width_at(stroke, distance);
  double opacity = glows ? 1 : lesser(2 * half, 1);
  half = glows ? half : greater(half, 0.5);
  double cap = stroke->pen->has_round_ends ? half : 0;
  double half_length = stroke->length / 2 + cap;
  double along = distance - stroke->length / 2;
  if (stroke->pen->is_closed) {
    half_length = half + stroke->unit;
    along = cap = 0;
  }

  double unit = stroke->unit;
  double reach = half + (glows ? unit : 0.5);
  Coverage box = {(float)(half_length / unit), (float)(half / unit), (float)(cap / unit),
                  glows ? COVERAGE_GLOWING : COVERAGE_FILLED};
  Rgba color = paint_color(renderer, stroke->paint, distance / stroke->length, opacity);
  Vec2 side = {heading.y * reach, -heading.x * reach};
  return (Rib){
      coverage_vertex(vec2_add(point, side), (Vec2){along / unit, reach / unit}, box, color),
      coverage_vertex(vec2_sub(point, side), (Vec2){along / unit, -reach / unit}, box, color)};
}

static void join_ribs(Renderer *renderer, Rib from, Rib to) {
  coverage_quad(renderer, from.left, to.left, to.right, from.right);
}

// Covers the cap and its fading edge. side is -1 at the start and 1 at the end.
static void draw_end(Renderer *renderer, const Stroke *stroke, Vec2 point, Vec2 heading, int side) {
  double distance = side < 0 ? 0 : stroke->length;
  double cap = stroke->pen->has_round_ends ? half_width_at(stroke, distance) : 0;
  double past = side * (cap + stroke->unit);
  Vec2 tip = vec2_add(point, vec2_scale(heading, past));
  join_ribs(renderer, make_rib(renderer, stroke, point, heading, distance),
            make_rib(renderer, stroke, tip, heading, distance + past));
}

// Half a disc that carries on from the rib, for a corner too sharp to mitre.
static void draw_round_join(Renderer *renderer, Rib rib, Vec2 heading, double unit) {
  Rib tip = rib;
  WideVertex *vertices[] = {&rib.left, &rib.right, &tip.left, &tip.right};
  float reach = rib.left.base.v;
  for (int i = 0; i < 4; i++) {
    WideVertex *vertex = vertices[i];
    vertex->extra[0] = vertex->extra[2] = vertex->extra[1];
    vertex->base.u = i < 2 ? 0 : reach;
    vertex->base.x += (float)(heading.x * unit) * vertex->base.u;
    vertex->base.y += (float)(heading.y * unit) * vertex->base.u;
  }
  join_ribs(renderer, rib, tip);
}

// Fills renderer->points with the path in pixels, without repeats, and returns its length.
// A closed path ends with its first point again.
static double place_path(Renderer *renderer, const Vec2 *points, uint32_t count, bool is_closed) {
  renderer->points.count = 0;
  double length = 0;
  for (uint32_t i = 0; i < count + is_closed; i++) {
    Vec2 pixel = matrix_point(&renderer->state.matrix, points[i % count]);
    double step = i ? vec2_distance(pixel, renderer->points.items[renderer->points.count - 1]) : 0;
    if (i == 0 || step > 1e-3) {
      LIST_PUSH(renderer->points, pixel);
      length += step;
    }
  }
  return length;
}

static Vec2 heading_from(const Vec2 *points, size_t index) {
  return vec2_normalized(vec2_sub(points[index + 1], points[index]));
}

static bool can_mitre(Vec2 before, Vec2 after) {
  return vec2_dot(before, after) > SHARPEST_MITRE;
}

static void draw_stretches(Renderer *renderer, const Stroke *stroke) {
  const Vec2 *points = renderer->points.items;
  size_t last = renderer->points.count - 1;
  bool is_closed = stroke->pen->is_closed;
  Vec2 heading = heading_from(points, 0);
  Vec2 before = is_closed ? heading_from(points, last - 1) : heading;
  double distance = 0;
  for (size_t i = 0; i < last; i++) {
    bool goes_on = i + 1 < last || is_closed;
    Vec2 after = goes_on ? heading_from(points, (i + 1) % last) : heading;
    Rib from = make_rib(renderer, stroke, points[i],
                        can_mitre(before, heading) ? mitre(before, heading) : heading, distance);
    distance += vec2_distance(points[i], points[i + 1]);
    Rib to = make_rib(renderer, stroke, points[i + 1],
                      can_mitre(heading, after) ? mitre(heading, after) : heading, distance);
    join_ribs(renderer, from, to);
    if (!can_mitre(heading, after)) {
      draw_round_join(renderer, to, heading, stroke->unit);
    }
    before = heading;
    heading = after;
  }
}

// A straight line of one width and colour is a box, and so one quad rather than three.
static void draw_as_box(Renderer *renderer, Vec2 from, Vec2 to, const Pen *pen,
                        const Paint *paint) {
  const Matrix *matrix = &renderer->state.matrix;
  Vec2 span = matrix_direction(matrix, vec2_sub(to, from));
  double length = vec2_length(span);
  if (!(length > 1e-3 && isfinite(length))) {
    return;
  }
  Vec2 along = vec2_scale(span, 1 / length);
  Matrix axes = {along, {-along.y, along.x}, matrix_point(matrix, vec2_lerp(from, to, 0.5))};
  double half_width = greater(pen->width, 0) * matrix_scale(matrix) / 2;
  double cap = pen->has_round_ends ? greater(half_width, 0.5) : 0;
  shapes_box_at(renderer, &axes, (Vec2){length / 2 + cap, half_width}, cap, paint);
}

void shapes_path(Renderer *renderer, const Vec2 *points, uint32_t count, const Pen *pen,
                 const Paint *paint) {
  if (count < 2) {
    return;
  }
  bool is_even =
      pen->width == pen->end_width && paint->gradient == GRADIENT_NONE && paint->glow <= 0;
  if (count == 2 && is_even && !pen->is_closed) {
    draw_as_box(renderer, points[0], points[1], pen, paint);
    return;
  }
  Stroke stroke = {paint, pen, .scale = matrix_scale(&renderer->state.matrix)};
  stroke.unit = paint->glow > 0 ? paint->glow * stroke.scale : 1;
  stroke.length = place_path(renderer, points, count, pen->is_closed);
  if (renderer->points.count < 2 || !isfinite(stroke.length)) {
    return;
  }
  draw_stretches(renderer, &stroke);
  if (!pen->is_closed) {
    const Vec2 *pixels = renderer->points.items;
    size_t last = renderer->points.count - 1;
    draw_end(renderer, &stroke, pixels[0], heading_from(pixels, 0), -1);
    draw_end(renderer, &stroke, pixels[last], heading_from(pixels, last - 1), 1);
  }
}

void shapes_arc(Renderer *renderer, double x, double y, double radius, double from, double to,
                const Pen *pen, const Paint *paint) {
  double sweep = lesser(greater(to - from, -2 * M_PI), 2 * M_PI);
  bool is_whole = fabs(sweep) > 2 * M_PI - 1e-6;
  double pixels = fabs(radius) * matrix_scale(&renderer->state.matrix);
  double wanted = fabs(sweep) * sqrt(pixels / (8 * ARC_TOLERANCE));
  int steps = (int)lesser(greater(ceil(wanted), 4), MAX_ARC_STEPS);

  Vec2 points[MAX_ARC_STEPS + 2];
  uint32_t count = 0;
  if (!pen && !is_whole) {
    points[count++] = (Vec2){x, y};
  }
  for (int i = 0; i < steps + !is_whole; i++) {
    double angle = from + sweep * i / steps;
    points[count++] = (Vec2){x + radius * cos(angle), y + radius * sin(angle)};
  }
  if (pen) {
    Pen round = *pen;
    round.is_closed = is_whole;
    shapes_path(renderer, points, count, &round, paint);
  } else {
    shapes_polygon(renderer, points, count, paint);
  }
}
