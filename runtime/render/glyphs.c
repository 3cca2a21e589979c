#include "render/glyphs.h"

#include "render/glyph_atlas.h"
#include "text/layout.h"

enum {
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
  GlyphKey key;
  Vec2 x_axis, y_axis; // from a glyph's own pixels to the target's
  bool is_upright;     // so it goes on whole pixels
  int shift_steps;     // how many places it has within a pixel
  double reach;        // no glyph strays this many pixels from its pen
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

  Run run = {.key = {.face = glyph->face,
                     .size = (int)(fmin(rendered, GLYPH_MAX_SIZE) * GLYPH_STEPS),
                     .outline = outline > 0 ? (int)ceil(outline * GLYPH_STEPS - 0.01) : 0,
                     .is_crisp = is_crisp},
             .x_axis = vec2_scale(matrix->x_axis, scale),
             .y_axis = vec2_scale(matrix->y_axis, scale),
             .is_upright = matrix->x_axis.y == 0 && matrix->y_axis.x == 0,
             .shift_steps = 1,
             .reach = 3 * pixels + coat->outline * zoom};
  if (!is_crisp && fixed == 0) {
    run.is_upright = run.is_upright && matrix->x_axis.x > 0 && pixels >= 1 &&
                     pixels <= GLYPH_MAX_SIZE &&
                     fabs(matrix->y_axis.y / matrix->x_axis.x - 1) < 0.01;
    if (run.is_upright) {
      run.x_axis = (Vec2){1, 0};
      run.y_axis = (Vec2){0, 1};
      run.shift_steps = rendered <= EXACT_SIZES ? GLYPH_STEPS : 1;
    }
  }
  return run;
}

// The pen is in pixels.
static void draw_glyph(Renderer *renderer, Run *run, Vec2 pen, Rgba color) {
  if (!canvas_reaches(renderer, pen, (Vec2){run->reach, run->reach})) {
    return;
  }
  if (run->is_upright) {
    double x = floor(pen.x * run->shift_steps + 0.5) / run->shift_steps;
    pen = (Vec2){floor(x), floor(pen.y + 0.5)};
    run->key.shift = (int)((x - pen.x) * GLYPH_STEPS);
  }
  const GlyphCell *cell = glyph_atlas_cell(renderer, &run->key);
  if (cell->width == 0) {
    return;
  }
  // The clear border is for a filter to fade into. Upright, pixel for pixel, it is only cost.
  bool is_exact =
      run->is_upright && (run->key.is_crisp || (run->x_axis.x == 1 && run->y_axis.y == 1));
  int trim = is_exact ? 1 : 0;
  float trim_u = (cell->u2 - cell->u) / (float)cell->width * (float)trim;
  float trim_v = (cell->v2 - cell->v) / (float)cell->height * (float)trim;
  float u = cell->u + trim_u;
  float v = cell->v + trim_v;
  float u2 = cell->u2 - trim_u;
  float v2 = cell->v2 - trim_v;
  Vec2 corner = vec2_add(pen, vec2_add(vec2_scale(run->x_axis, cell->left + trim),
                                       vec2_scale(run->y_axis, cell->top + trim)));
  Vec2 right = vec2_add(corner, vec2_scale(run->x_axis, cell->width - 2 * trim));
  Vec2 down = vec2_scale(run->y_axis, cell->height - 2 * trim);

  Vertex *vertices = batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], cell->texture);
  vertices[0] = (Vertex){(float)corner.x, (float)corner.y, u, v, color};
  vertices[1] = (Vertex){(float)right.x, (float)right.y, u2, v, color};
  vertices[2] = (Vertex){(float)(right.x + down.x), (float)(right.y + down.y), u2, v2, color};
  vertices[3] = (Vertex){(float)(corner.x + down.x), (float)(corner.y + down.y), u, v2, color};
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
      if (glyph->face != run.key.face) {
        run = begin_run(matrix, coat, glyph);
      }
      if (glyph->character + 1 <= shown) {
        run.key.index = glyph->index;
        Vec2 pen = matrix_point(matrix, (Vec2){start.x + glyph->x, start.y + glyph->y});
        draw_glyph(renderer, &run, pen,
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
