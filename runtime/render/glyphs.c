// The atlas fills in shelves. When it is full it is emptied and refilled with what is still in use,
// and until it has its full size it grows then too.
#include "render/glyphs.h"

#include <string.h>

#include "base/hash.h"
#include "render/internal.h"
#include "render/layout.h"

enum {
  FIRST_ATLAS_SIZE = 512,
  ATLAS_SIZE = 2048,
  TABLE_SIZE = 16384, // a power of two; at most half is used
  SIZE_STEPS = 4,     // sizes within a pixel
  SHIFT_STEPS = 4,    // places within a pixel
  EXACT_SIZES = 32,   // above this, fewer sizes are kept, so that a zoom does not flood the atlas
  LARGEST_SIZE = 512, // larger text is magnified
};

typedef struct Cell {
  uint64_t key;                // 0 while unused
  int16_t x, y, width, height; // in the atlas, with a clear border for the filter to fade into
  int16_t left, top;           // from the pen
} Cell;

typedef struct GlyphAtlas {
  GLuint texture;
  int size; // of each side
  Cell cells[TABLE_SIZE];
  int cell_count;
  int shelf_x, shelf_y, shelf_height;
} GlyphAtlas;

static void resize_atlas(GlyphAtlas *atlas, int size) {
  atlas->size = size;
  glBindTexture(GL_TEXTURE_2D, atlas->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size, size, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
}

static GlyphAtlas *create_atlas(void) {
  static const GLint coverage_in_all[4] = {GL_RED, GL_RED, GL_RED, GL_RED};
  GlyphAtlas *atlas = memory_new(1, sizeof *atlas);
  atlas->texture = texture_generate(true);
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, coverage_in_all);
  resize_atlas(atlas, FIRST_ATLAS_SIZE);
  return atlas;
}

void glyphs_stop(Renderer *renderer) {
  if (renderer->atlas) {
    glDeleteTextures(1, &renderer->atlas->texture);
    memory_free(renderer->atlas);
  }
}

static Cell *find_cell(GlyphAtlas *atlas, uint64_t key) {
  size_t at = hash_scramble(key) % TABLE_SIZE;
  while (atlas->cells[at].key && atlas->cells[at].key != key) {
    at = (at + 1) % TABLE_SIZE;
  }
  return &atlas->cells[at];
}

// Leaves the shelf position at a free place of this size.
static void make_room(Renderer *renderer, int width, int height) {
  GlyphAtlas *atlas = renderer->atlas;
  if (atlas->shelf_x + width > atlas->size) {
    atlas->shelf_y += atlas->shelf_height;
    atlas->shelf_x = atlas->shelf_height = 0;
  }
  if (width > atlas->size || atlas->shelf_y + height > atlas->size ||
      atlas->cell_count == TABLE_SIZE / 2) {
    batch_flush(renderer);
    if (atlas->size < ATLAS_SIZE) {
      resize_atlas(atlas, ATLAS_SIZE);
    }
    memset(atlas->cells, 0, sizeof atlas->cells);
    atlas->cell_count = atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
  }
  atlas->shelf_height = height > atlas->shelf_height ? height : atlas->shelf_height;
}

static void upload(const GlyphAtlas *atlas, const Cell *cell, const GlyphBitmap *bitmap) {
  uint8_t *bordered = memory_new(cell->width, cell->height);
  for (size_t row = 0; row < (size_t)bitmap->height; row++) {
    memcpy(bordered + (row + 1) * cell->width + 1, bitmap->pixels + row * bitmap->pitch,
           bitmap->width);
  }
  glBindTexture(GL_TEXTURE_2D, atlas->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, cell->x, cell->y, cell->width, cell->height, GL_RED,
                  GL_UNSIGNED_BYTE, bordered);
  memory_free(bordered);
}

// size and shift are counted in their steps. A glyph with no ink has a cell with no width.
static const Cell *glyph_cell(Renderer *renderer, const Glyph *glyph, int size, int shift) {
  GlyphAtlas *atlas = renderer->atlas;
  uint64_t key = (uint64_t)face_id(glyph->face) << 40 | (uint64_t)glyph->index << 16 |
                 (uint64_t)(size * SHIFT_STEPS + shift);
  Cell *cell = find_cell(atlas, key);
  if (cell->key) {
    return cell;
  }
  GlyphBitmap bitmap = {0};
  bool has_ink =
      glyph_render(glyph, (double)size / SIZE_STEPS, (double)shift / SHIFT_STEPS, &bitmap) &&
      bitmap.width > 0 && bitmap.width + 2 <= ATLAS_SIZE && bitmap.height + 2 <= ATLAS_SIZE;
  int width = has_ink ? bitmap.width + 2 : 0;
  int height = has_ink ? bitmap.height + 2 : 0;
  make_room(renderer, width, height);
  cell = find_cell(atlas, key);
  *cell = (Cell){.key = key,
                 .x = (int16_t)atlas->shelf_x,
                 .y = (int16_t)atlas->shelf_y,
                 .width = (int16_t)width,
                 .height = (int16_t)height,
                 .left = (int16_t)(bitmap.left - 1),
                 .top = (int16_t)(bitmap.top - 1)};
  atlas->shelf_x += width;
  atlas->cell_count++;
  if (has_ink) {
    upload(atlas, cell, &bitmap);
  }
  return cell;
}

// What is the same for every glyph of one piece of text.
typedef struct Run {
  Matrix glyph_axes; // from a glyph's own pixels to the target's
  int size;          // in steps
  bool is_upright;
  double reach; // no glyph strays this many pixels from its pen
  Rgba color;
} Run;

static Run begin_run(const Renderer *renderer, double size, Color color) {
  const Matrix *matrix = &renderer->state.matrix;
  double pixels = size * fmax(vec2_length(matrix->x_axis), vec2_length(matrix->y_axis));
  double step = pixels <= EXACT_SIZES ? 1.0 / SIZE_STEPS : exp2(floor(log2(pixels / EXACT_SIZES)));
  double rendered = fmin(fmax(round(pixels / step) * step, 1), LARGEST_SIZE);
  Run run = {.size = (int)(rendered * SIZE_STEPS),
             .reach = 3 * pixels,
             .color = canvas_color(renderer, color, false)};
  run.is_upright = matrix->x_axis.y == 0 && matrix->y_axis.x == 0 && matrix->x_axis.x > 0 &&
                   fabs(matrix->y_axis.y / matrix->x_axis.x - 1) < 0.01 && pixels >= 1 &&
                   pixels <= LARGEST_SIZE;
  run.glyph_axes.x_axis =
      run.is_upright ? (Vec2){1, 0} : vec2_scale(matrix->x_axis, size / rendered);
  run.glyph_axes.y_axis =
      run.is_upright ? (Vec2){0, 1} : vec2_scale(matrix->y_axis, size / rendered);
  return run;
}

static void draw_glyph(Renderer *renderer, const Run *run, const Glyph *glyph, Vec2 pen) {
  static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  Matrix matrix = run->glyph_axes;
  matrix.origin = matrix_point(&renderer->state.matrix, pen);
  if (!canvas_reaches(renderer, matrix.origin, (Vec2){run->reach, run->reach})) {
    return;
  }
  int shift = 0;
  if (run->is_upright) {
    int steps = run->size <= EXACT_SIZES * SIZE_STEPS ? SHIFT_STEPS : 1;
    double x = round(matrix.origin.x * steps) / steps;
    matrix.origin = (Vec2){floor(x), round(matrix.origin.y)};
    shift = (int)((x - floor(x)) * SHIFT_STEPS);
  }
  const Cell *cell = glyph_cell(renderer, glyph, run->size, shift);
  if (cell->width == 0) {
    return;
  }
  Vertex *vertices =
      batch_quad(renderer, &renderer->programs[PROGRAM_PICTURE], renderer->atlas->texture);
  float side = (float)renderer->atlas->size;
  for (int i = 0; i < 4; i++) {
    int x = corners[i][0] * cell->width;
    int y = corners[i][1] * cell->height;
    Vec2 pixel = matrix_point(&matrix, (Vec2){cell->left + x, cell->top + y});
    vertices[i] = (Vertex){(float)pixel.x, (float)pixel.y, (float)(cell->x + x) / side,
                           (float)(cell->y + y) / side, run->color};
  }
}

void glyphs_draw(Renderer *renderer, const TextStyle *style, const char *text, size_t size,
                 double x, double y, const Color *color) {
  Run run = begin_run(renderer, style->size, *color);
  if (size == 0 || !(run.reach > 0 && isfinite(run.reach))) {
    return;
  }
  if (!renderer->atlas) {
    renderer->atlas = create_atlas();
  }
  double line_height = style->size * style->line_height;
  double baseline = y + layout_top(style, text, size) + line_height / 2 +
                    font_baseline(style->font) * style->size;
  for (LayoutLine line = {0}; !line.is_last;) {
    layout_line(style, text, size, line.next, &line);
    double left = x - line.width * style->align_x;
    for (LayoutPen pen = {.offset = line.start}; pen.offset < line.end;) {
      layout_advance(style, text, size, &pen);
      if (pen.glyph && pen.glyph->face) {
        draw_glyph(renderer, &run, pen.glyph, (Vec2){left + pen.x, baseline});
      }
    }
    baseline += line_height;
  }
}
