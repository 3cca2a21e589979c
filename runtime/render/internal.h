// What the renderer's own files share: its state, and the one batcher.
//
// Everything is drawn as quads whose corners are already in the target's pixels and whose colours
// are premultiplied. A colour with no alpha then adds its light, so neither a transform nor
// BLEND_ADD ends a batch: only another texture, program, clip, mask, target or blend mode does.
#pragma once

#include "render/canvas.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "render/target.h"
#include "render/texture.h"
#include "visual/matrix.h"

enum {
  BATCH_QUADS = 16384,      // the most that 16-bit indices reach
  BATCH_STAGED_QUADS = 512, // gathered at a time, so that they stay in the processor's cache
  BATCH_SECTIONS = 6,
  MIX_TEXTURES = 3, // as many as PROGRAM_MIXED reads
  MIX_SHAPE = -1,   // in place of a texture's unit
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

typedef struct MixedVertex {
  WideVertex wide;
  float unit;
} MixedVertex;

typedef enum ProgramKind {
  PROGRAM_PICTURE, // Vertex: a texture times the colour
  PROGRAM_REGION,  // WideVertex: the same, never sampling outside the box in extra
  PROGRAM_TILED,   // WideVertex: the same, repeating that box
  PROGRAM_MAGNIFY, // WideVertex: the same, blending just the pixels that straddle two texels
  PROGRAM_SHAPE,   // WideVertex: a rounded box's coverage; see coverage.h
  PROGRAM_FLAT,    // Vertex: the colour alone, for areas large enough to be worth a draw call
  PROGRAM_MIXED,   // MixedVertex: a picture, a region or a shape; see mix.h
  PROGRAM_COUNT,
} ProgramKind;

typedef struct Program {
  GLuint id;
  GLint projection, cutoff;
  bool is_wide, is_mixed;
  Shader *shader; // NULL for a stock program
} Program;

struct Shader {
  Program program;
  Renderer *renderer;
  LIST(struct UniformState) uniforms;
  Texture *inputs[SHADER_MAX_PICTURES]; // bound from texture unit 1 up
  int input_count;
};

// Where a texture's pixels are to be read: its pixel (x, y) is at (u + x * du, v + y * dv).
typedef struct TextureSource {
  GLuint id;
  float u, v, du, dv;
} TextureSource;

// A place in the atlas, which is lost when its page is emptied.
typedef struct AtlasPlace {
  struct AtlasPage *page;
  uint32_t page_version;
  int x, y;
} AtlasPlace;

struct Texture {
  Image image; // premultiplied; a canvas has a size and no pixels
  TextureFilter filter;

  // Its copies in the driver, each made when it is first needed.
  Renderer *renderer;              // which holds them; NULL while there are none
  struct Texture *previous, *next; // among that renderer's textures
  AtlasPlace place;
  GLuint id; // a GL texture of its own
  bool is_smooth;
  bool is_newly_reduced;
  GLuint framebuffer, stencil; // of a canvas

  TextureSource source; // remembered for as long as source_epoch is the renderer's
  uint32_t source_epoch;
};

typedef struct PixelBox {
  int left, top, right, bottom;
} PixelBox;

// Somewhere to draw: the top left of a canvas, or with none the window, whose rows run upwards.
typedef struct Target {
  Texture *canvas;
  int width, height;
} Target;

// Each mask in force has a bit of the stencil buffer. A pixel is drawn if those bits equal
// `wanted`.
typedef struct Masks {
  uint8_t bits, wanted;
  uint8_t writing; // the bit of the mask that is being drawn, if any
} Masks;

typedef struct CanvasState {
  Target target;
  PixelBox clip;
  Masks masks;
  int layers; // how many are open
  Matrix matrix, view;
  Color tint;
  Blend blend;
  Shader *shader;
} CanvasState;

// A piece of a picture that waits for its turn among the objects; see scene_defer.
typedef struct Deferred {
  uint64_t key;
  size_t sequence;
  Texture *texture;
  Matrix matrix;
  Quad quad;
  Rgba color;
} Deferred;

typedef struct MixedQuad {
  int8_t unit;
  bool is_wide; // either kind is gathered in the room of a wide one
} MixedQuad;

typedef struct Mix {
  uint32_t short_batches; // in a row, before it began
  GLuint textures[MIX_TEXTURES];
  int texture_count;
  int last_unit, run; // and how many quads in a row have had it
  MixedQuad quads[BATCH_STAGED_QUADS];
} Mix;

typedef struct Batch {
  char *vertices;
  uint32_t quad_count;    // in `vertices`
  uint32_t spilled_count; // before those, and in the driver's buffer already
  const Program *program;
  GLuint texture;
  Blend blend, applied_blend; // never BLEND_ADD
  GLuint vertex_buffer, index_buffer, layout, wide_layout, mixed_layout;
  GLsync fences[BATCH_SECTIONS]; // each passes when the driver has drawn its section
  size_t section, section_used, section_size;
  Mix mix;
} Batch;

struct Renderer {
  Program programs[PROGRAM_COUNT];
  Batch batch;
  Texture offscreen, white;
  Texture layers[LAYER_MAX_DEPTH];
  Target layer_areas[LAYER_MAX_DEPTH]; // the part of each that was last drawn into
  GLuint spare;                        // holds a copy of a canvas that is drawn into itself
  GLuint samplers[2][2];               // for shaders' inputs: [is_smooth][repeats]
  CanvasState state;
  CanvasState stack[CANVAS_MAX_DEPTH];
  int depth;
  bool is_smooth;
  int texture_limit; // the longest side that the driver takes
  Texture *textures;
  bool has_reduced; // see renderer_take_reduced
  uint32_t epoch;   // rises whenever a TextureSource may have gone stale
  LIST(struct AtlasPage *) pages;
  LIST(Deferred) deferred;
  struct GlyphAtlas *glyph_atlases[2]; // smooth, then crisp
  LIST(Vec2) points, normals;          // scratch room
  LIST(uint16_t) triangles;
  uint32_t draw_calls, last_draw_calls;
};

void batch_start(Batch *batch);
void batch_stop(Batch *batch);

// Draws what has been gathered. Call it before changing anything that those quads depend on.
void batch_flush(Renderer *renderer);

// Passes the gathered quads to the driver, to be drawn with those that follow.
void batch_spill(Renderer *renderer);

// Readies the batch for a quad that is not like the last.
void batch_change(Renderer *renderer, const Program *program, GLuint texture, Blend blend);

// Room for the four vertices of one more quad, in order round it, of the program's kind.
static inline void *batch_quad(Renderer *renderer, const Program *program, GLuint texture) {
  Batch *batch = &renderer->batch;
  Blend blend = renderer->state.blend == BLEND_ADD ? BLEND_ALPHA : renderer->state.blend;
  if (batch->program != program || batch->texture != texture || batch->blend != blend) {
    batch_change(renderer, program, texture, blend);
  } else if (batch->quad_count == BATCH_STAGED_QUADS) {
    batch_spill(renderer);
  }
  size_t vertex_size = batch->program->is_wide ? sizeof(WideVertex) : sizeof(Vertex);
  return batch->vertices + vertex_size * 4 * batch->quad_count++;
}

bool program_create_stock(Program *program, ProgramKind kind, Error *error);

// Binds the pictures that the shader reads besides its own.
void shader_bind_inputs(Shader *shader);

// Notes that the renderer is about to hold a copy of the texture, which texture_unload frees.
void texture_adopt(Renderer *renderer, Texture *texture);
void texture_unload(Texture *texture);
void texture_delete_names(Texture *texture);

// A GL texture with no mipmaps and clamped edges, left bound.
GLuint texture_generate(bool is_smooth);

// A new image of all of this one, with each side halved until it is within the limit.
Image texture_reduce(const Image *image, int limit);
void texture_set_smooth(GLuint id, bool is_smooth);
bool texture_is_smooth(const Renderer *renderer, const Texture *texture);

// A GL texture that holds this picture and no other, and is not the one being drawn into.
GLuint texture_alone(Renderer *renderer, Texture *texture);

// Call it when any texture may have moved, or needs another filter.
void texture_forget_sources(Renderer *renderer);
void texture_find_source(Renderer *renderer, Texture *texture);

// Where to read the texture, after uploading it if need be.
static inline const TextureSource *texture_source(Renderer *renderer, Texture *texture) {
  if (texture->source_epoch != renderer->epoch) {
    texture_find_source(renderer, texture);
  }
  return &texture->source;
}

// The left, top, right and bottom of the quad's piece, in texture coordinates.
static inline void texture_region(const TextureSource *source, const Quad *quad, float region[4]) {
  region[0] = source->u + quad->source_x * source->du;
  region[1] = source->v + quad->source_y * source->dv;
  region[2] = source->u + (quad->source_x + quad->source_width) * source->du;
  region[3] = source->v + (quad->source_y + quad->source_height) * source->dv;
}

// Draws a quad with the canvas's shader, or else with this kind of program.
void texture_draw_region(Renderer *renderer, const TextureSource *source, ProgramKind kind,
                         const Matrix *matrix, const Quad *quad, Rgba color);

// The same for a Texture, by the cheapest program that will do.
void texture_draw_quad(Renderer *renderer, Texture *texture, const Matrix *matrix, const Quad *quad,
                       Rgba color);

// Gives a canvas its GL texture and framebuffer, if it has none. Fails if the driver has no room.
bool target_prepare(Renderer *renderer, Texture *canvas, Error *error);

// A GL texture with a copy of what has been drawn into the present target, which is a canvas.
GLuint target_copy(Renderer *renderer);

// The state in which drawing into a target begins.
CanvasState canvas_fresh_state(Target target);

// Takes on a state that may have another target, clip or masks.
void canvas_adopt(Renderer *renderer, const CanvasState *state);

// The vertex colour for this colour under the canvas's tint and blend mode.
Rgba canvas_color(const Renderer *renderer, Color color, bool is_additive);

// floor, which without SSE4 is slow for the sake of numbers that no pixel has.
static inline double round_down(double value) {
  if (!(fabs(value) < INT32_MAX)) {
    return value;
  }
  int32_t whole = (int32_t)value;
  return whole - (whole > value);
}

// The nearest whole pixel. Halves and their like are common places to stand, and rounding errors
// must not tip them either way, so the threshold is a little off the half.
static inline double snap(double pixels) {
  return round_down(pixels + (0.5 + 1.0 / 128));
}

static inline Vec2 snap_point(Vec2 pixel) {
  return (Vec2){snap(pixel.x), snap(pixel.y)};
}

// Whether anything within reach of this pixel can pass the clip. False for NaN.
static inline bool canvas_reaches(const Renderer *renderer, Vec2 pixel, Vec2 reach) {
  const PixelBox *clip = &renderer->state.clip;
  return pixel.x + reach.x >= clip->left && pixel.x - reach.x <= clip->right &&
         pixel.y + reach.y >= clip->top && pixel.y - reach.y <= clip->bottom;
}
