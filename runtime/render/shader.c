// The stock programs and those of scripts, which share one vertex shader.
#include "render/shader.h"

#include "render/internal.h"

static const char VERSION[] = "#version 330 core\n";

static const char VERTEX[] =
    "uniform vec4 rt_projection;\n"
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 color;\n"
    "layout(location = 2) in vec4 extra;\n"
    "out vec2 rt_uv;\n"
    "out vec4 rt_color;\n"
    "out vec4 rt_extra;\n"
    "void main() {\n"
    "  gl_Position = vec4(place.xy * rt_projection.xy + rt_projection.zw, 0, 1);\n"
    "  rt_uv = place.zw;\n"
    "  rt_color = color;\n"
    "  rt_extra = extra;\n"
    "}\n";

static const char INPUTS[] =
    "uniform sampler2D rt_texture;\n"
    "in vec2 rt_uv;\n"
    "in vec4 rt_color;\n"
    "in vec4 rt_extra;\n"
    "out vec4 rt_result;\n"
    "vec4 rt_sample(vec2 at) {\n"
    "  vec2 margin = 0.5 / vec2(textureSize(rt_texture, 0));\n"
    "  return textureLod(rt_texture, clamp(at, rt_extra.xy + margin, rt_extra.zw - margin), 0.0);\n"
    "}\n";

static const char *const STOCK[PROGRAM_COUNT] = {
    [PROGRAM_PICTURE] = "void main() { rt_result = texture(rt_texture, rt_uv) * rt_color; }\n",
    [PROGRAM_REGION] = "void main() { rt_result = rt_sample(rt_uv) * rt_color; }\n",
    [PROGRAM_FLAT] = "void main() { rt_result = rt_color; }\n",
    [PROGRAM_SHAPE] = "void main() {\n"
                      "  float corner = rt_extra.z, stroke = rt_extra.w;\n"
                      "  vec2 q = abs(rt_uv) - rt_extra.xy + corner;\n"
                      "  float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;\n"
                      "  float crisp = clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - "
                      "stroke, 0.0, 1.0);\n"
                      "  float near = clamp(1.0 - outside, 0.0, 1.0);\n"
                      "  rt_result = rt_color * (stroke < 0.0 ? near * near * near : crisp);\n"
                      "}\n",
};

// A tint with no alpha is an additive one.
static const char EFFECT_FRAME[] =
    "vec4 rt_straight(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : vec4(0); }\n"
    "vec4 pixel(vec2 uv) { return rt_straight(rt_sample(mix(rt_extra.xy, rt_extra.zw, uv))); }\n"
    "vec2 picture_size() {\n"
    "  return round((rt_extra.zw - rt_extra.xy) * vec2(textureSize(rt_texture, 0)));\n"
    "}\n"
    "vec4 effect(vec2 uv, vec4 color);\n"
    "void main() {\n"
    "  bool adds = rt_color.a == 0.0;\n"
    "  vec2 uv = (rt_uv - rt_extra.xy) / (rt_extra.zw - rt_extra.xy);\n"
    "  vec4 c = clamp(effect(uv, adds ? vec4(rt_color.rgb, 1) : rt_straight(rt_color)), 0.0, "
    "1.0);\n"
    "  rt_result = vec4(c.rgb * c.a, adds ? 0.0 : c.a);\n"
    "}\n"
    "#line 1\n";

static bool attach_stage(GLuint program, GLenum kind, const char *const *parts, int count,
                         Error *error) {
  GLuint stage = glCreateShader(kind);
  glShaderSource(stage, count, parts, NULL);
  glCompileShader(stage);
  GLint is_compiled = 0;
  glGetShaderiv(stage, GL_COMPILE_STATUS, &is_compiled);
  if (is_compiled) {
    glAttachShader(program, stage);
  } else {
    glGetShaderInfoLog(stage, sizeof error->message, NULL, error->message);
  }
  glDeleteShader(stage);
  return is_compiled;
}

static bool link_program(GLuint program, Error *error) {
  glLinkProgram(program);
  GLint is_linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (!is_linked) {
    glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
  }
  return is_linked;
}

static bool build(Program *program, const char *frame, const char *source, Error *error) {
  const char *vertex[] = {VERSION, VERTEX};
  const char *fragment[] = {VERSION, INPUTS, frame, source};
  GLuint id = glCreateProgram();
  if (!attach_stage(id, GL_VERTEX_SHADER, vertex, 2, error) ||
      !attach_stage(id, GL_FRAGMENT_SHADER, fragment, 4, error) || !link_program(id, error)) {
    glDeleteProgram(id);
    return false;
  }
  program->id = id;
  program->projection = glGetUniformLocation(id, "rt_projection");
  return true;
}

bool program_create_stock(Program *program, ProgramKind kind, Error *error) {
  program->is_wide = kind == PROGRAM_REGION || kind == PROGRAM_SHAPE;
  return build(program, "", STOCK[kind], error);
}

Shader *shader_create(Renderer *renderer, const char *source, Error *error) {
  Shader shader = {.program.is_wide = true, .renderer = renderer};
  if (!build(&shader.program, EFFECT_FRAME, source, error)) {
    return NULL;
  }
  return memory_copy(&shader, sizeof shader);
}

void shader_destroy(Shader *shader) {
  batch_flush(shader->renderer);
  shader->renderer->batch.program = NULL;
  glDeleteProgram(shader->program.id);
  memory_free(shader);
}

static GLint uniform_type(const Shader *shader, const char *name) {
  GLuint index = GL_INVALID_INDEX;
  GLint type = 0;
  glGetUniformIndices(shader->program.id, 1, &name, &index);
  if (index != GL_INVALID_INDEX) {
    glGetActiveUniformsiv(shader->program.id, 1, &index, GL_UNIFORM_TYPE, &type);
  }
  return type;
}

int shader_uniform_size(const Shader *shader, const char *name) {
  switch (uniform_type(shader, name)) {
  case GL_FLOAT:
  case GL_INT:
  case GL_BOOL:
    return 1;
  case GL_FLOAT_VEC2:
    return 2;
  case GL_FLOAT_VEC3:
    return 3;
  case GL_FLOAT_VEC4:
    return 4;
  default:
    return 0;
  }
}

void shader_set(Shader *shader, const char *name, const float *values) {
  batch_flush(shader->renderer);
  glUseProgram(shader->program.id);
  GLint location = glGetUniformLocation(shader->program.id, name);
  switch (uniform_type(shader, name)) {
  case GL_FLOAT:
  case GL_BOOL:
    glUniform1fv(location, 1, values);
    break;
  case GL_INT:
    glUniform1i(location, (GLint)lrintf(values[0]));
    break;
  case GL_FLOAT_VEC2:
    glUniform2fv(location, 1, values);
    break;
  case GL_FLOAT_VEC3:
    glUniform3fv(location, 1, values);
    break;
  case GL_FLOAT_VEC4:
    glUniform4fv(location, 1, values);
    break;
  default:
    break;
  }
}
