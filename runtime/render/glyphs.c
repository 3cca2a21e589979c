#include "render/glyphs.h"

#include "render/glyph_atlas.h"
#include "text/layout.h"

enum {
  LARGEST_SNAPPED_ZOOM = 1000, // beyond it, a pen may be too far off for 32 bits
  EXACT_SIZES = 32, // above this, fewer sizes are kept, so that a zoom does not flood the atlas
};

// One coat of a text: its shadow, its outline or its letters.
typedef struct Coat {
  const TextLayout *layout;
  const TextStyle *style;
  Vec2 origin;
  Color color;
  double outline;
  bool takes_span_colors;
} Coat;

// What is the same for the glyphs of one face in one coat.
typedef struct Run {
  GlyphStyle style;
  Vec2 x_axis, y_axis; // from a glyph's own pixels to the target's
  bool is_upright;     // so it goes on whole pixels
  bool has_shifts;     // or on parts of them, across
  bool is_unscaled;
  double reach; // no glyph strays this many pixels from its pen
} Run;

static double smooth_size(double pixels) {
  double step = pixels <= EXACT_SIZES ? 1.0 / GLYPH_STEPS : exp2(floor(log2(pixels / EXACT_SIZES)));
  return round(pixels / step) * step;
}

static Run begin_run(const Matrix *matrix, const Coat *coat, const PlacedGlyph *glyph) {
  double zoom = fmax(vec2_length(matrix->x_axis), vec2_length(matrix->y_axis));
  double pixels = glyph->size * zoom;
  bool is_crisp = coat->layout->is_crisp;
  int fixed = face_fixed_size(glyph->face, is_crisp);
  double wanted = is_crisp ? glyph->size / coat->layout->magnification : smooth_size(pixels);
  double rendered = fixed > 0 ? fixed : fmin(fmax(wanted, 1), GLYPH_MAX_SIZE);
  double scale = glyph->size / rendered;
  double outline = fmin(coat->outline / scale, GLYPH_MAX_OUTLINE);

  Run run = {.style = {.face = glyph->face,
                       .face_id = face_id(glyph->face),
                       .size = (int)(fmin(rendered, GLYPH_MAX_SIZE) * GLYPH_STEPS),
                       .outline = outline > 0 ? (int)ceil(outline * GLYPH_STEPS - 0.01) : 0,
                       .is_crisp = is_crisp},
             .x_axis = vec2_scale(matrix->x_axis, scale),
             .y_axis = vec2_scale(matrix->y_axis, scale),
             .is_upright =
                 matrix->x_axis.y == 0 && matrix->y_axis.x == 0 && zoom < LARGEST_SNAPPED_ZOOM,
             .reach = 3 * pixels + coat->outline * zoom};
  if (!is_crisp && fixed == 0) {
    // It has been rendered at very nearly its size on screen.
    run.is_unscaled = run.is_upright && matrix->x_axis.x > 0 && pixels >= 1 &&
                      pixels <= GLYPH_MAX_SIZE &&
                      fabs(matrix->y_axis.y / matrix->x_axis.x - 1) < 0.01;
    run.is_upright = run.is_unscaled;
    run.has_shifts = rendered <= EXACT_SIZES;
  }
  return run;
}

// floor(), for a number that is known to be small, without the call.
static int32_t whole_part(double number) {
  int32_t truncated = (int32_t)number;
  return truncated - (number < truncated);
}

// The usual case: one of the glyph's pixels to one of the target's.
static void draw_unscaled(Renderer *renderer, const GlyphCell *cell, Vec2 pen, Rgba color) {
  float left = (float)pen.x + cell->left;
  float top = (float)pen.y + cell->top;
  float right = left + cell->width;
  float bottom = top + cell->height;
  Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], cell->texture);
  vertices[0] = (Vertex){left, top, cell->u, cell->v, color};
  vertices[1] = (Vertex){right, top, cell->u2, cell->v, color};
  vertices[2] = (Vertex){right, bottom, cell->u2, cell->v2, color};
  vertices[3] = (Vertex){left, bottom, cell->u, cell->v2, color};
}

static void draw_transformed(Renderer *renderer, const Run *run, const GlyphCell *cell, Vec2 pen,
                             Rgba color) {
  static const bool corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  Matrix matrix = {.x_axis = run->x_axis, .y_axis = run->y_axis, .origin = pen};
  float border = run->style.is_crisp ? 0 : 1;
  Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], cell->texture);
  for (int i = 0; i < 4; i++) {
    float x = corners[i][0] ? cell->width + border : -border;
    float y = corners[i][1] ? cell->height + border : -border;
    Vec2 pixel = matrix_point(&matrix, (Vec2){cell->left + x, cell->top + y});
    float u = corners[i][0] ? cell->u2 + border * cell->pixel : cell->u - border * cell->pixel;
    float v = corners[i][1] ? cell->v2 + border * cell->pixel : cell->v - border * cell->pixel;
    vertices[i] = (Vertex){(float)pixel.x, (float)pixel.y, u, v, color};
  }
}

// The pen is in pixels.
static void draw_glyph(Renderer *renderer, const Run *run, uint32_t index, Vec2 pen, Rgba color) {
  if (!canvas_reaches(renderer, pen, (Vec2){run->reach, run->reach})) {
    return;
  }
  int shift = 0;
  if (run->is_upright && run->has_shifts) {
    int32_t steps = whole_part(pen.x * GLYPH_STEPS + 0.5);
    shift = (int)((uint32_t)steps % GLYPH_STEPS);
    pen = (Vec2){(double)(steps - shift) / GLYPH_STEPS, whole_part(pen.y + 0.5)};
  } else if (run->is_upright) {
    pen = (Vec2){whole_part(pen.x + 0.5), whole_part(pen.y + 0.5)};
  }
  const GlyphCell *cell = glyph_atlas_cell(renderer, &run->style, index, shift);
  if (cell->width > 0 && run->is_unscaled) {
    draw_unscaled(renderer, cell, pen, color);
  } else if (cell->width > 0) {
    draw_transformed(renderer, run, cell, pen, color);
  }
}

static Rgba span_color(const Renderer *renderer, const Coat *coat, SpanColor span) {
  Color color = coat->color;
  if (coat->takes_span_colors) {
    color = (Color){(float)span.r / 255, (float)span.g / 255, (float)span.b / 255, color.a};
  }
  color.a *= (float)span.a / 255;
  return canvas_color(renderer, color, false);
}

static Vec2 baseline_start(const Coat *coat, uint32_t line) {
  const TextLayout *layout = coat->layout;
  double drop = layout_line_height(layout, coat->style) / 2 + layout->baseline;
  Vec2 start = vec2_add(coat->origin, layout_line_corner(layout, coat->style, line));
  start.y += layout->is_crisp ? round(drop) : drop;
  return start;
}

static void draw_coat(Renderer *renderer, const Coat *coat) {
  const TextLayout *layout = coat->layout;
  const Matrix *matrix = &renderer->state.matrix;
  double shown = coat->style->is_partial ? coat->style->reveal : INFINITY;
  Rgba plain = canvas_color(renderer, coat->color, false);
  Run run = {0};
  for (uint32_t number = 0; number < layout->line_count; number++) {
    const LayoutLine *line = &layout->lines[number];
    Vec2 start = baseline_start(coat, number);
    for (uint32_t i = line->first_glyph; i < line->end_glyph; i++) {
      const PlacedGlyph *glyph = &layout->glyphs[i];
      if (glyph->face != run.style.face) {
        run = begin_run(matrix, coat, glyph);
      }
      if (glyph->character + 1 <= shown) {
        Vec2 pen = matrix_point(matrix, (Vec2){start.x + glyph->x, start.y + glyph->y});
        draw_glyph(renderer, &run, glyph->index, pen,
                   glyph->color.is_set ? span_color(renderer, coat, glyph->color) : plain);
      }
    }
  }
}

// An outline and a shadow fade with their text.
static void draw_beneath(Renderer *renderer, Coat coat, Color color, Vec2 offset) {
  const TextStyle *style = coat.style;
  color.a *= coat.color.a;
  coat.color = color;
  coat.origin = vec2_add(coat.origin, offset);
  coat.outline = style->outline.a > 0 ? style->outline_width : 0;
  coat.takes_span_colors = false;
  draw_coat(renderer, &coat);
}

void glyphs_draw(Renderer *renderer, const TextStyle *style, const char *text, size_t size,
                 double x, double y, const Color *color) {
  const Matrix *matrix = &renderer->state.matrix;
  double extent = style->size * (fabs(matrix->x_axis.x) + fabs(matrix->x_axis.y) +
                                 fabs(matrix->y_axis.x) + fabs(matrix->y_axis.y));
  if (size == 0 || !(extent > 0 && isfinite(extent)) || !((float)style->size > 0)) {
    return;
  }
  Coat letters = {layout_of(style, text, size), style, {x, y}, *color, .takes_span_colors = true};
  if (style->shadow.a > 0) {
    draw_beneath(renderer, letters, style->shadow, style->shadow_offset);
  }
  if (style->outline.a > 0 && style->outline_width > 0) {
    draw_beneath(renderer, letters, style->outline, (Vec2){0, 0});
  }
  draw_coat(renderer, &letters);
}
