#include "render/gl.h"

#include <stddef.h>

#define GL_DEFINE(Type, name) Type name;
GL_FUNCTIONS(GL_DEFINE)

static void *find_noting(GlFinder find, const char *name, const char **missing) {
  void *function = find(name);
  if (!function) {
    *missing = name;
  }
  return function;
}

bool gl_load(GlFinder find, Error *error) {
  const char *missing = NULL;
#define GL_LOAD(Type, name) name = (Type)find_noting(find, #name, &missing);
  GL_FUNCTIONS(GL_LOAD)
  if (missing) {
    return error_set(error, "the graphics driver has no %s; install one with OpenGL 3.3", missing);
  }
  return true;
}
