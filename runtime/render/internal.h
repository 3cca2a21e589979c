// What the renderer's own files share: its state, and the one batcher.
//
// Everything is drawn as quads whose corners are already in the target's pixels and whose colours
// are premultiplied. A colour with no alpha then adds its light, so neither a transform nor a
// blend mode ends a batch: only another texture, program or clip does.
#pragma once

#include "render/canvas.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "render/texture.h"
#include "visual/matrix.h"

enum {
  BATCH_QUADS = 16384, // the most that 16-bit indices reach
  BATCH_SECTIONS = 6,
};

typedef struct Rgba {
  uint8_t r, g, b, a;
} Rgba;

typedef struct Vertex {
  float x, y, u, v;
  Rgba color;
} Vertex;

typedef struct WideVertex {
  Vertex base;
  float extra[4];
} WideVertex;

typedef enum ProgramKind {
  PROGRAM_PICTURE, // Vertex: a texture times the colour
  PROGRAM_REGION,  // WideVertex: the same, never sampling outside the box in extra
  PROGRAM_SHAPE,   // WideVertex: a rounded box's coverage; see coverage.h
  PROGRAM_FLAT,    // Vertex: the colour alone, for areas large enough to be worth a draw call
  PROGRAM_COUNT,
} ProgramKind;

typedef struct Program {
  GLuint id;
  GLint projection;
  bool is_wide;
} Program;

struct Shader {
  Program program;
  Renderer *renderer;
};

struct Texture {
  Image image; // premultiplied
  bool is_smooth;
  GLuint id;
  Renderer *renderer;              // which holds its GL copy; NULL while there is none
  struct Texture *previous, *next; // among that renderer's textures
};

typedef struct PixelBox {
  int left, top, right, bottom;
} PixelBox;

typedef struct CanvasState {
  Matrix matrix;
  PixelBox clip;
  Color tint;
  bool is_additive;
  Shader *shader;
} CanvasState;

// Somewhere to draw. Framebuffer 0 is the window, whose rows run from the bottom.
typedef struct Target {
  GLuint framebuffer, texture;
  int width, height;
} Target;

typedef struct Batch {
  char *vertices;
  uint32_t quad_count;
  const Program *program;
  GLuint texture;
  GLuint vertex_buffer, index_buffer, layout, wide_layout;
  GLsync fences[BATCH_SECTIONS]; // each passes when the driver has drawn its section
  size_t section, section_used, section_size;
} Batch;

struct Renderer {
  Program programs[PROGRAM_COUNT];
  Batch batch;
  Target window, offscreen, layer;
  const Target *frame, *target;
  CanvasState state;
  CanvasState stack[CANVAS_MAX_DEPTH];
  int depth;
  Matrix view;
  bool is_smooth;
  Texture *textures;
  struct GlyphAtlas *atlas;
  LIST(Vec2) points, normals; // scratch room
  LIST(uint16_t) triangles;
  uint32_t draw_calls, last_draw_calls;
};

void batch_start(Batch *batch);
void batch_stop(Batch *batch);

// Draws what has been gathered. Call it before changing anything that those quads depend on.
void batch_flush(Renderer *renderer);

// Room for the four vertices of one more quad, in order round it, of the program's kind.
static inline void *batch_quad(Renderer *renderer, const Program *program, GLuint texture) {
  Batch *batch = &renderer->batch;
  if (batch->program != program || batch->texture != texture || batch->quad_count == BATCH_QUADS) {
    batch_flush(renderer);
    batch->program = program;
    batch->texture = texture;
  }
  size_t vertex_size = program->is_wide ? sizeof(WideVertex) : sizeof(Vertex);
  return batch->vertices + vertex_size * 4 * batch->quad_count++;
}

bool program_create_stock(Program *program, ProgramKind kind, Error *error);

// The texture's GL name, after uploading it if need be.
GLuint texture_prepare(Renderer *renderer, Texture *texture);
void texture_unload(Texture *texture);

// A GL texture with no mipmaps and clamped edges, left bound.
GLuint texture_generate(bool is_smooth);

// Draws a quad of a GL texture of this size, with the canvas's shader if it has one.
void texture_draw_region(Renderer *renderer, GLuint id, Vec2 size, const Matrix *matrix,
                         const Quad *quad, Rgba color);

// The same for a Texture, by the cheapest program that will do.
void texture_draw_quad(Renderer *renderer, Texture *texture, const Matrix *matrix, const Quad *quad,
                       Rgba color);

// The vertex colour for this colour under the canvas's tint and blend mode.
Rgba canvas_color(const Renderer *renderer, Color color, bool is_additive);

// Whether anything within reach of this pixel can pass the clip. False for NaN.
static inline bool canvas_reaches(const Renderer *renderer, Vec2 pixel, Vec2 reach) {
  const PixelBox *clip = &renderer->state.clip;
  return pixel.x + reach.x >= clip->left && pixel.x - reach.x <= clip->right &&
         pixel.y + reach.y >= clip->top && pixel.y - reach.y <= clip->bottom;
}
