#include "render/mix.h"

enum {
  SHORT_BATCH = 64, // quads
  MOST_SHORT_BATCHES = 48,
  LONGEST_RUN = 256,
};

static bool can_mix(const Renderer *renderer, const Program *program) {
  return program == &renderer->programs[PROGRAM_PICTURE] ||
         program == &renderer->programs[PROGRAM_REGION] ||
         program == &renderer->programs[PROGRAM_SHAPE];
}

bool mix_is_due(Renderer *renderer, const Program *program) {
  Batch *batch = &renderer->batch;
  bool would_mix = can_mix(renderer, batch->program) && can_mix(renderer, program) &&
                   batch->spilled_count + batch->quad_count < SHORT_BATCH;
  batch->mix.short_batches = would_mix ? batch->mix.short_batches + 1 : 0;
  return batch->mix.short_batches > MOST_SHORT_BATCHES;
}

// Returns MIX_TEXTURES if there is no room for another.
static int unit_for(Mix *mix, GLuint texture) {
  int unit = 0;
  while (unit < mix->texture_count && mix->textures[unit] != texture) {
    unit++;
  }
  if (unit == mix->texture_count && unit < MIX_TEXTURES) {
    mix->textures[mix->texture_count++] = texture;
  }
  return unit;
}

bool mix_admit(Renderer *renderer, const Program *program, GLuint texture) {
  Mix *mix = &renderer->batch.mix;
  if (!can_mix(renderer, program)) {
    return false;
  }
  int unit = program == &renderer->programs[PROGRAM_SHAPE] ? MIX_SHAPE : unit_for(mix, texture);
  mix->run = unit == mix->last_unit ? mix->run + 1 : 0;
  mix->last_unit = unit;
  mix->quads[renderer->batch.quad_count] = (MixedQuad){(int8_t)unit, program->is_wide};
  return unit < MIX_TEXTURES && mix->run < LONGEST_RUN;
}

void mix_write(const Batch *batch, MixedVertex *to) {
  for (size_t at = 0; at < batch->quad_count; at++) {
    MixedQuad quad = batch->mix.quads[at];
    const void *staged = batch->vertices + at * 4 * sizeof(WideVertex);
    const WideVertex *wide = staged;
    const Vertex *narrow = staged;
    for (int i = 0; i < 4; i++) {
      // A region that is larger than the texture holds nothing back.
      *to++ = (MixedVertex){quad.is_wide ? wide[i] : (WideVertex){narrow[i], {-1, -1, 2, 2}},
                            quad.unit};
    }
  }
}

void mix_bind_textures(const Mix *mix) {
  for (int unit = MIX_TEXTURES - 1; unit >= 0; unit--) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, unit < mix->texture_count ? mix->textures[unit] : 0);
    glBindSampler(unit, 0);
  }
}
