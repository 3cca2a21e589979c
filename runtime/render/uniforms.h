// The uniforms of a script's shader, for shader.c.
#pragma once

#include "render/internal.h"

// Lists the uniforms of a program that has just been linked. Fails if it has too many pictures.
bool uniforms_find(Shader *shader, Error *error);
void uniforms_free(Shader *shader);
