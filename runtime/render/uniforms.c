#include "render/uniforms.h"

#include <stdio.h>
#include <string.h>

enum {
  LONGEST_NAME = 1024 // as GLSL has it
};

typedef enum NumberKind {
  NUMBER_FLOAT, // booleans are set as floats too
  NUMBER_INT,
  NUMBER_UNSIGNED,
} NumberKind;

typedef union Number {
  GLfloat real;
  GLint whole;
  GLuint natural;
} Number;

typedef struct UniformType {
  GLenum name;
  NumberKind kind;
  int size, columns;
} UniformType;

typedef struct UniformState {
  Uniform uniform;
  NumberKind kind;
  GLint location;
  Number *initial, *present;
  int first_input; // of a picture, in Shader.inputs
} UniformState;

static const UniformType TYPES[] = {
    {GL_FLOAT, NUMBER_FLOAT, 1, 1},
    {GL_FLOAT_VEC2, NUMBER_FLOAT, 2, 1},
    {GL_FLOAT_VEC3, NUMBER_FLOAT, 3, 1},
    {GL_FLOAT_VEC4, NUMBER_FLOAT, 4, 1},
    {GL_BOOL, NUMBER_FLOAT, 1, 1},
    {GL_BOOL_VEC2, NUMBER_FLOAT, 2, 1},
    {GL_BOOL_VEC3, NUMBER_FLOAT, 3, 1},
    {GL_BOOL_VEC4, NUMBER_FLOAT, 4, 1},
    {GL_INT, NUMBER_INT, 1, 1},
    {GL_INT_VEC2, NUMBER_INT, 2, 1},
    {GL_INT_VEC3, NUMBER_INT, 3, 1},
    {GL_INT_VEC4, NUMBER_INT, 4, 1},
    {GL_UNSIGNED_INT, NUMBER_UNSIGNED, 1, 1},
    {GL_UNSIGNED_INT_VEC2, NUMBER_UNSIGNED, 2, 1},
    {GL_UNSIGNED_INT_VEC3, NUMBER_UNSIGNED, 3, 1},
    {GL_UNSIGNED_INT_VEC4, NUMBER_UNSIGNED, 4, 1},
    {GL_FLOAT_MAT2, NUMBER_FLOAT, 4, 2},
    {GL_FLOAT_MAT3, NUMBER_FLOAT, 9, 3},
    {GL_FLOAT_MAT4, NUMBER_FLOAT, 16, 4},
    {GL_SAMPLER_2D, NUMBER_INT, 0, 1},
};

static const UniformType *find_type(GLenum name) {
  for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
    if (TYPES[i].name == name) {
      return &TYPES[i];
    }
  }
  return NULL;
}

static void read_initial(GLuint program, UniformState *state) {
  const Uniform *uniform = &state->uniform;
  size_t count = (size_t)uniform->length * uniform->size;
  state->initial = memory_new(count, sizeof(Number));
  for (int item = 0; item < uniform->length; item++) {
    char name[LONGEST_NAME + 16];
    snprintf(name, sizeof name, "%s[%d]", uniform->name, item);
    GLint location = item == 0 ? state->location : glGetUniformLocation(program, name);
    Number *numbers = state->initial + (size_t)item * uniform->size;
    if (state->kind == NUMBER_FLOAT) {
      glGetUniformfv(program, location, &numbers->real);
    } else if (state->kind == NUMBER_INT) {
      glGetUniformiv(program, location, &numbers->whole);
    } else {
      glGetUniformuiv(program, location, &numbers->natural);
    }
  }
  state->present = memory_copy(state->initial, count * sizeof(Number));
}

static bool give_texture_units(Shader *shader, UniformState *state, Error *error) {
  int length = state->uniform.length;
  if (shader->input_count + length > SHADER_MAX_PICTURES) {
    return error_set(error, "a shader may have %d sampler2D uniforms; put some pictures together",
                     SHADER_MAX_PICTURES);
  }
  GLint units[SHADER_MAX_PICTURES];
  state->first_input = shader->input_count;
  for (int item = 0; item < length; item++) {
    units[item] = ++shader->input_count;
  }
  glUniform1iv(state->location, length, units);
  return true;
}

static bool add_uniform(Shader *shader, GLuint index, Error *error) {
  char name[LONGEST_NAME] = "";
  GLint length = 0;
  GLenum type_name = 0;
  glGetActiveUniform(shader->program.id, index, sizeof name, NULL, &length, &type_name, name);
  const UniformType *type = find_type(type_name);
  GLint location = glGetUniformLocation(shader->program.id, name);
  if (!type || location < 0 || strncmp(name, "rt_", 3) == 0) {
    return true;
  }
  size_t size = strlen(name);
  size -= size > 3 && strcmp(name + size - 3, "[0]") == 0 ? 3 : 0;
  Uniform uniform = {memory_copy(name, size), length, type->size, type->columns};
  LIST_PUSH(shader->uniforms,
            (UniformState){.uniform = uniform, .kind = type->kind, .location = location});
  UniformState *state = &shader->uniforms.items[shader->uniforms.count - 1];
  if (uniform.size == 0) {
    return give_texture_units(shader, state, error);
  }
  read_initial(shader->program.id, state);
  return true;
}

bool uniforms_find(Shader *shader, Error *error) {
  GLint count = 0;
  glUseProgram(shader->program.id);
  glGetProgramiv(shader->program.id, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; index++) {
    if (!add_uniform(shader, (GLuint)index, error)) {
      return false;
    }
  }
  return true;
}

void uniforms_free(Shader *shader) {
  for (size_t i = 0; i < shader->uniforms.count; i++) {
    memory_free(shader->uniforms.items[i].uniform.name);
    memory_free(shader->uniforms.items[i].initial);
    memory_free(shader->uniforms.items[i].present);
  }
  LIST_FREE(shader->uniforms);
}

const Uniform *shader_uniform(const Shader *shader, int index) {
  return (size_t)index < shader->uniforms.count ? &shader->uniforms.items[index].uniform : NULL;
}

static Number to_number(double value, NumberKind kind) {
  if (kind == NUMBER_FLOAT) {
    return (Number){.real = (float)value};
  }
  if (kind == NUMBER_INT) {
    return (Number){.whole = (GLint)rint(fmin(fmax(value, INT32_MIN), INT32_MAX))};
  }
  return (Number){.natural = (GLuint)rint(fmin(fmax(value, 0), UINT32_MAX))};
}

static void send(const UniformState *state) {
  const Uniform *uniform = &state->uniform;
  const Number *numbers = state->present;
  if (uniform->columns > 1) {
    PFNGLUNIFORMMATRIX2FVPROC by_columns[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                              glUniformMatrix4fv};
    by_columns[uniform->columns - 2](state->location, uniform->length, GL_FALSE, &numbers->real);
  } else if (state->kind == NUMBER_FLOAT) {
    PFNGLUNIFORM1FVPROC by_size[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    by_size[uniform->size - 1](state->location, uniform->length, &numbers->real);
  } else if (state->kind == NUMBER_INT) {
    PFNGLUNIFORM1IVPROC by_size[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    by_size[uniform->size - 1](state->location, uniform->length, &numbers->whole);
  } else {
    PFNGLUNIFORM1UIVPROC by_size[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    by_size[uniform->size - 1](state->location, uniform->length, &numbers->natural);
  }
}

// Quads that are waiting must be drawn with the values that they were given.
static void before_change(Shader *shader) {
  if (shader->renderer->batch.program == &shader->program) {
    batch_flush(shader->renderer);
  }
}

void shader_set(Shader *shader, int index, const double *values) {
  UniformState *state = &shader->uniforms.items[index];
  bool has_changed = false;
  for (int i = 0; i < state->uniform.length * state->uniform.size; i++) {
    Number number = isnan(values[i]) ? state->initial[i] : to_number(values[i], state->kind);
    has_changed = has_changed || number.natural != state->present[i].natural;
    state->present[i] = number;
  }
  if (has_changed) {
    before_change(shader);
    glUseProgram(shader->program.id);
    send(state);
  }
}

void shader_set_picture(Shader *shader, int index, int item, Texture *texture) {
  Texture **input = &shader->inputs[shader->uniforms.items[index].first_input + item];
  if (*input != texture) {
    before_change(shader);
    *input = texture;
  }
}

// A picture repeats, as noise and patterns want. A canvas does not, or its edges would bleed.
void shader_bind_inputs(Shader *shader) {
  Renderer *renderer = shader->renderer;
  for (int i = 0; i < shader->input_count; i++) {
    Texture *texture = shader->inputs[i];
    glActiveTexture(GL_TEXTURE1 + i);
    glBindTexture(GL_TEXTURE_2D, texture ? texture_alone(renderer, texture) : 0);
    if (texture) {
      bool repeats = texture->image.pixels != NULL;
      glBindSampler(1 + i, renderer->samplers[texture_is_smooth(renderer, texture)][repeats]);
    }
  }
  glActiveTexture(GL_TEXTURE0);
}
