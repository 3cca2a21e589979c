// The stock programs and those of scripts, which share one vertex shader.
#include "render/shader.h"

#include "render/internal.h"
#include "render/uniforms.h"

static const char VERSION[] = "#version 330 core\n";

static const char VERTEX[] =
    "uniform vec4 rt_projection;\n"
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 color;\n"
    "layout(location = 2) in vec4 extra;\n"
    "layout(location = 3) in float unit;\n"
    "flat out float rt_unit;\n"
    "out vec2 rt_uv;\n"
    "out vec4 rt_color;\n"
    "out vec4 rt_extra;\n"
    "void main() {\n"
    "  gl_Position = vec4(place.xy * rt_projection.xy + rt_projection.zw, 0, 1);\n"
    "  rt_uv = place.zw;\n"
    "  rt_color = color;\n"
    "  rt_extra = extra;\n"
    "  rt_unit = unit;\n"
    "}\n";

static const char INPUTS[] =
    "uniform sampler2D rt_texture;\n"
    "uniform float rt_cutoff;\n"
    "in vec2 rt_uv;\n"
    "in vec4 rt_color;\n"
    "in vec4 rt_extra;\n"
    "out vec4 rt_result;\n"
    "vec4 rt_sample(sampler2D picture, vec2 at) {\n"
    "  vec2 margin = 0.5 / vec2(textureSize(picture, 0));\n"
    "  return textureLod(picture, clamp(at, rt_extra.xy + margin, rt_extra.zw - margin), 0.0);\n"
    "}\n"
    "vec4 rt_sample(vec2 at) { return rt_sample(rt_texture, at); }\n"
    "void rt_finish(vec4 c) {\n"
    "  if (c.a < rt_cutoff) discard;\n" // it is 0 but while a mask is drawn
    "  rt_result = c;\n"
    "}\n";

static const char *const STOCK[PROGRAM_COUNT] = {
    [PROGRAM_PICTURE] = "void main() { rt_finish(texture(rt_texture, rt_uv) * rt_color); }\n",
    [PROGRAM_REGION] = "void main() { rt_finish(rt_sample(rt_uv) * rt_color); }\n",
    [PROGRAM_TILED] =
        "void main() {\n"
        "  vec2 at = rt_extra.xy + mod(rt_uv - rt_extra.xy, rt_extra.zw - rt_extra.xy);\n"
        "  rt_finish(rt_sample(at) * rt_color);\n"
        "}\n",
    [PROGRAM_MAGNIFY] =
        "void main() {\n"
        "  vec2 size = vec2(textureSize(rt_texture, 0)), at = rt_uv * size, edge = round(at);\n"
        "  at = edge + clamp((at - edge) / fwidth(at), -0.5, 0.5);\n"
        "  rt_finish(rt_sample(at / size) * rt_color);\n"
        "}\n",
    [PROGRAM_FLAT] = "void main() { rt_finish(rt_color); }\n",
    [PROGRAM_SHAPE] = "void main() { rt_finish(rt_color * rt_coverage()); }\n",
    [PROGRAM_MIXED] = "flat in float rt_unit;\n"
                      "uniform sampler2D rt_second, rt_third;\n"
                      "void main() {\n"
                      "  vec4 c;\n"
                      "  if (rt_unit < -0.5) c = vec4(rt_coverage());\n"
                      "  else if (rt_unit < 0.5) c = rt_sample(rt_uv);\n"
                      "  else if (rt_unit < 1.5) c = rt_sample(rt_second, rt_uv);\n"
                      "  else c = rt_sample(rt_third, rt_uv);\n"
                      "  rt_finish(c * rt_color);\n"
                      "}\n",
};

static const char STOCK_FRAME[] =
    "float rt_coverage() {\n"
    "  float corner = rt_extra.z, stroke = rt_extra.w;\n"
    "  vec2 q = abs(rt_uv) - rt_extra.xy + corner;\n"
    "  float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - corner;\n"
    "  float crisp = clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - stroke, 0.0, 1.0);\n"
    "  float near = clamp(1.0 - outside, 0.0, 1.0);\n"
    "  return stroke < 0.0 ? near * near * near : crisp;\n"
    "}\n";

// A tint with no alpha is an additive one.
static const char EFFECT_FRAME[] =
    "vec4 rt_straight(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : vec4(0); }\n"
    "vec4 pixel(vec2 uv) { return rt_straight(rt_sample(mix(rt_extra.xy, rt_extra.zw, uv))); }\n"
    "vec4 pixel(sampler2D picture, vec2 uv) { return rt_straight(textureLod(picture, uv, 0.0)); }\n"
    "vec2 picture_size() {\n"
    "  return round((rt_extra.zw - rt_extra.xy) * vec2(textureSize(rt_texture, 0)));\n"
    "}\n"
    "vec4 effect(vec2 uv, vec4 color);\n"
    "void main() {\n"
    "  bool adds = rt_color.a == 0.0;\n"
    "  vec2 uv = (rt_uv - rt_extra.xy) / (rt_extra.zw - rt_extra.xy);\n"
    "  vec4 c = clamp(effect(uv, adds ? vec4(rt_color.rgb, 1) : rt_straight(rt_color)), 0.0, "
    "1.0);\n"
    "  rt_finish(vec4(c.rgb * c.a, adds ? 0.0 : c.a));\n"
    "}\n";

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

static bool build(Program *program, const char *head, const char *frame, const char *source,
                  Error *error) {
  const char *vertex[] = {VERSION, VERTEX};
  const char *fragment[] = {VERSION, head, INPUTS, frame, source};
  GLuint id = glCreateProgram();
  if (!attach_stage(id, GL_VERTEX_SHADER, vertex, 2, error) ||
      !attach_stage(id, GL_FRAGMENT_SHADER, fragment, 5, error) || !link_program(id, error)) {
    glDeleteProgram(id);
    return false;
  }
  program->id = id;
  program->projection = glGetUniformLocation(id, "rt_projection");
  program->cutoff = glGetUniformLocation(id, "rt_cutoff");
  return true;
}

bool program_create_stock(Program *program, ProgramKind kind, Error *error) {
  program->is_wide = kind != PROGRAM_PICTURE && kind != PROGRAM_FLAT;
  program->is_mixed = kind == PROGRAM_MIXED;
  if (!build(program, "", STOCK_FRAME, STOCK[kind], error)) {
    return false;
  }
  if (program->is_mixed) {
    glUseProgram(program->id);
    glUniform1i(glGetUniformLocation(program->id, "rt_second"), 1);
    glUniform1i(glGetUniformLocation(program->id, "rt_third"), 2);
  }
  return true;
}

Shader *shader_create(Renderer *renderer, const char *head, const char *source, Error *error) {
  Shader *shader = memory_new(1, sizeof *shader);
  *shader = (Shader){.program = {.is_wide = true, .shader = shader}, .renderer = renderer};
  if (!build(&shader->program, head, EFFECT_FRAME, source, error) ||
      !uniforms_find(shader, error)) {
    shader_destroy(shader);
    return NULL;
  }
  return shader;
}

void shader_destroy(Shader *shader) {
  batch_flush(shader->renderer);
  shader->renderer->batch.program = NULL;
  glDeleteProgram(shader->program.id);
  uniforms_free(shader);
  memory_free(shader);
}
