// A script's own fragment shader. Its GLSL 3.30 source defines
//
//   vec4 effect(vec2 uv, vec4 color)
//
// where uv runs from 0 to 1 across the picture and color is its tint. It may call
// `vec4 pixel(vec2 uv)` and `vec2 picture_size()`. All of its colours have straight alpha.
#pragma once

#include <stdbool.h>

#include "base/error.h"

typedef struct Shader Shader;
struct Renderer;

// On failure the message is the driver's log, with lines counted from the start of source.
Shader *shader_create(struct Renderer *renderer, const char *source, Error *error);

// Destroy each shader before its renderer, and never while a canvas state holds it.
void shader_destroy(Shader *shader);

// How many numbers the uniform holds: 1 to 4, or 0 if the shader uses none of that name whose
// type is a number, a boolean or a vector of floats.
int shader_uniform_size(const Shader *shader, const char *name);

// Sets such a uniform from the first of the four values.
void shader_set(Shader *shader, const char *name, const float *values);
