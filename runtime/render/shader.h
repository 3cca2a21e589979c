// A script's own fragment shader. Its GLSL 3.30 source defines
//
//   vec4 effect(vec2 uv, vec4 color)
//
// where uv runs from 0 to 1 across the picture and color is its tint. It may call
// `vec4 pixel(vec2 uv)`, `vec4 pixel(sampler2D picture, vec2 uv)` and `vec2 picture_size()`. All of
// its colours have straight alpha.
#pragma once

#include <stdbool.h>

#include "base/error.h"

typedef struct Shader Shader;
struct Renderer;
struct Texture;

enum {
  SHADER_MAX_PICTURES = 15 // besides its own; every driver has 16 texture units
};

// A uniform that the shader uses, and that a script can set.
typedef struct Uniform {
  char *name;  // with no "[0]" at its end
  int length;  // of an array; otherwise 1
  int size;    // how many numbers each item holds; 0 for a picture
  int columns; // of a matrix; otherwise 1
} Uniform;

// `head` is what must come before any declaration, such as #extension. On failure the message is
// the driver's log, so both parts should begin with #line.
Shader *shader_create(struct Renderer *renderer, const char *head, const char *source,
                      Error *error);

// Destroy each shader before its renderer, and never while a canvas state holds it.
void shader_destroy(Shader *shader);

// Its uniforms, counted from 0. NULL after the last.
const Uniform *shader_uniform(const Shader *shader, int index);

// Takes length * size numbers. NaN stands for the value in the shader's source, or else 0.
// Only a change ends a batch.
void shader_set(Shader *shader, int index, const double *values);

// Sets one item of a uniform that is a picture. NULL is black.
void shader_set_picture(Shader *shader, int index, int item, struct Texture *texture);
