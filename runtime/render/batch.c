// Batches are streamed round one buffer, section by section. Asking the driver for fresh storage
// each time would be simpler, but faulting in its pages costs more than all the rest of a frame.
#include "render/internal.h"

#include <stddef.h>
#include <string.h>

#include "render/mix.h"

// A whole number of vertices of any kind, so that a batch can start at any such multiple.
#define ALIGNMENT (sizeof(Vertex) * sizeof(WideVertex))
_Static_assert(ALIGNMENT % sizeof(MixedVertex) == 0, "mixed batches start anywhere too");
#define SECTION_SIZE ((sizeof(WideVertex) * 4 * BATCH_QUADS / ALIGNMENT + 1) * ALIGNMENT)

// A driver may clear the buffer, which would delay the first frame. So it starts small.
#define FIRST_SECTION_SIZE (64 * ALIGNMENT)

static void allocate_sections(Batch *batch, size_t section_size) {
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(section_size * BATCH_SECTIONS), NULL, GL_STREAM_DRAW);
  batch->section_size = section_size;
}

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t stride,
                               size_t offset) {
  glEnableVertexAttribArray(index);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride, (void *)offset);
}

static GLuint make_layout(const Batch *batch, size_t stride) {
  GLuint layout = 0;
  glGenVertexArrays(1, &layout);
  glBindVertexArray(layout);
  glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->index_buffer);
  describe_attribute(0, 4, GL_FLOAT, stride, offsetof(Vertex, x));
  describe_attribute(1, 4, GL_UNSIGNED_BYTE, stride, offsetof(Vertex, color));
  if (stride > sizeof(Vertex)) {
    describe_attribute(2, 4, GL_FLOAT, stride, offsetof(WideVertex, extra));
  }
  if (stride > sizeof(WideVertex)) {
    describe_attribute(3, 1, GL_FLOAT, stride, offsetof(MixedVertex, unit));
  }
  return layout;
}

static void fill_indices(void) {
  static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
  size_t count = (size_t)BATCH_QUADS * 6;
  uint16_t *indices = memory_new(count, sizeof *indices);
  for (size_t i = 0; i < count; i++) {
    indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
  }
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
               GL_STATIC_DRAW);
  memory_free(indices);
}

void batch_start(Batch *batch) {
  batch->vertices = memory_new(BATCH_STAGED_QUADS, 4 * sizeof(WideVertex));
  glGenBuffers(1, &batch->vertex_buffer);
  glGenBuffers(1, &batch->index_buffer);
  batch->layout = make_layout(batch, sizeof(Vertex));
  batch->wide_layout = make_layout(batch, sizeof(WideVertex));
  batch->mixed_layout = make_layout(batch, sizeof(MixedVertex));
  fill_indices();
  allocate_sections(batch, FIRST_SECTION_SIZE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
}

void batch_stop(Batch *batch) {
  for (int i = 0; i < BATCH_SECTIONS; i++) {
    glDeleteSync(batch->fences[i]);
  }
  glDeleteVertexArrays(1, &batch->layout);
  glDeleteVertexArrays(1, &batch->wide_layout);
  glDeleteVertexArrays(1, &batch->mixed_layout);
  glDeleteBuffers(1, &batch->vertex_buffer);
  glDeleteBuffers(1, &batch->index_buffer);
  memory_free(batch->vertices);
}

static void enter_next_section(Batch *batch) {
  batch->fences[batch->section] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  batch->section = (batch->section + 1) % BATCH_SECTIONS;
  batch->section_used = 0;
  GLsync *fence = &batch->fences[batch->section];
  if (*fence) {
    glClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    glDeleteSync(*fence);
    *fence = NULL;
  }
}

static void apply_blend(Batch *batch) {
  static const GLenum factors[][4] = {
      [BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
      [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      [BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
  };
  if (batch->applied_blend != batch->blend) {
    const GLenum *chosen = factors[batch->blend];
    glBlendFuncSeparate(chosen[0], chosen[1], chosen[2], chosen[3]);
    batch->applied_blend = batch->blend;
  }
}

static bool is_mixed(const Batch *batch) {
  return batch->program && batch->program->is_mixed;
}

static size_t quad_size(const Batch *batch) {
  if (is_mixed(batch)) {
    return 4 * sizeof(MixedVertex);
  }
  return 4 * (batch->program->is_wide ? sizeof(WideVertex) : sizeof(Vertex));
}

// The byte of the buffer at which the spilled quads start.
static size_t batch_offset(const Batch *batch) {
  return batch->section * batch->section_size + batch->section_used;
}

static void draw_spilled(Renderer *renderer) {
  Batch *batch = &renderer->batch;
  if (batch->spilled_count == 0) {
    return;
  }
  const Program *program = batch->program;
  const Target *target = &renderer->state.target;
  float down = target->canvas ? 1.0F : -1.0F;
  if (program->shader) {
    shader_bind_inputs(program->shader);
  }
  apply_blend(batch);
  glUseProgram(program->id);
  glUniform4f(program->projection, 2.0F / (float)target->width, 2 * down / (float)target->height,
              -1, -down);
  glUniform1f(program->cutoff, renderer->state.masks.writing ? 0.5F : 0);
  if (is_mixed(batch)) {
    mix_bind_textures(&batch->mix);
    glBindVertexArray(batch->mixed_layout);
  } else {
    glBindTexture(GL_TEXTURE_2D, batch->texture);
    glBindVertexArray(program->is_wide ? batch->wide_layout : batch->layout);
  }

  glDrawRangeElementsBaseVertex(GL_TRIANGLES, 0, 4 * batch->spilled_count - 1,
                                (GLsizei)(6 * batch->spilled_count), GL_UNSIGNED_SHORT, NULL,
                                (GLint)(4 * batch_offset(batch) / quad_size(batch)));
  size_t size = batch->spilled_count * quad_size(batch);
  batch->section_used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  batch->spilled_count = 0;
  renderer->draw_calls++;
}

// A batch must lie in one section, and within the reach of its indices.
static void make_room(Renderer *renderer) {
  Batch *batch = &renderer->batch;
  size_t count = batch->spilled_count + batch->quad_count;
  bool may_go_on = batch->quad_count == BATCH_STAGED_QUADS;
  bool is_full = batch->section_used + count * quad_size(batch) > batch->section_size;
  if (batch->section_size < SECTION_SIZE && (is_full || may_go_on)) {
    allocate_sections(batch, SECTION_SIZE); // nothing has been spilled, since this is the first
    return;
  }
  if (is_full || count > BATCH_QUADS) {
    draw_spilled(renderer);
  }
  if (batch->section_used + batch->quad_count * quad_size(batch) > batch->section_size) {
    enter_next_section(batch);
  }
}

void batch_spill(Renderer *renderer) {
  Batch *batch = &renderer->batch;
  make_room(renderer);
  size_t start = batch_offset(batch) + batch->spilled_count * quad_size(batch);
  size_t size = batch->quad_count * quad_size(batch);
  void *room = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)start, (GLsizeiptr)size,
                                GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
  if (room) {
    if (is_mixed(batch)) {
      mix_write(batch, room);
    } else {
      memcpy(room, batch->vertices, size);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
  batch->spilled_count += batch->quad_count;
  batch->quad_count = 0;
}

static void draw_all(Renderer *renderer) {
  if (renderer->batch.quad_count > 0) {
    batch_spill(renderer);
  }
  draw_spilled(renderer);
}

void batch_flush(Renderer *renderer) {
  Batch *batch = &renderer->batch;
  draw_all(renderer);
  batch->mix.short_batches = 0;
  if (is_mixed(batch)) {
    batch->program = NULL; // its textures may be about to go
  }
}

static bool go_on_mixing(Renderer *renderer, const Program *program, GLuint texture) {
  if (renderer->batch.quad_count == BATCH_STAGED_QUADS) {
    batch_spill(renderer);
  }
  return mix_admit(renderer, program, texture);
}

void batch_change(Renderer *renderer, const Program *program, GLuint texture, Blend blend) {
  Batch *batch = &renderer->batch;
  if (batch->blend == blend && is_mixed(batch) && go_on_mixing(renderer, program, texture)) {
    return;
  }
  bool mixes = batch->blend == blend && mix_is_due(renderer, program);
  draw_all(renderer);
  batch->blend = blend;
  batch->program = mixes ? &renderer->programs[PROGRAM_MIXED] : program;
  batch->texture = texture;
  if (mixes) {
    batch->mix.short_batches = batch->mix.texture_count = batch->mix.run = 0;
    mix_admit(renderer, program, texture);
  }
}
