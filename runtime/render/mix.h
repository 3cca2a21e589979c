// A batch of shapes, pictures and text together, for where they take turns: sprites with a shadow
// or a label each would otherwise take two draw calls each.
//
// PROGRAM_MIXED costs more for each pixel than the programs that it stands in for. So mixing begins
// only after many short batches in a row, and ends after a long run of one kind.
#pragma once

#include "render/internal.h"

// Whether the batch that is about to end, for a quad of this program, should give way to a mix.
bool mix_is_due(Renderer *renderer, const Program *program);

// Notes the kind of the batch's next quad. Returns false if the mix should end instead.
bool mix_admit(Renderer *renderer, const Program *program, GLuint texture);

// Writes the gathered quads as PROGRAM_MIXED takes them.
void mix_write(const Batch *batch, MixedVertex *to);

void mix_bind_textures(const Mix *mix);
