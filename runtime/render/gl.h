// The OpenGL 3.3 functions that the renderer calls. The program links with no OpenGL library: the
// driver is asked for each function once a context exists. To use another, add it to the list.
#pragma once

// Or on Windows the header below brings in all of windows.h, for a convention that 64-bit code
// lacks.
#define APIENTRY
#include <GL/glcorearb.h>

#include "render/renderer.h"

#define GL_FUNCTIONS(X)                                                                            \
  X(PFNGLACTIVETEXTUREPROC, glActiveTexture)                                                       \
  X(PFNGLATTACHSHADERPROC, glAttachShader)                                                         \
  X(PFNGLBINDBUFFERPROC, glBindBuffer)                                                             \
  X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                                                   \
  X(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)                                                 \
  X(PFNGLBINDSAMPLERPROC, glBindSampler)                                                           \
  X(PFNGLBINDTEXTUREPROC, glBindTexture)                                                           \
  X(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)                                                   \
  X(PFNGLBLENDFUNCPROC, glBlendFunc)                                                               \
  X(PFNGLBLENDFUNCSEPARATEPROC, glBlendFuncSeparate)                                               \
  X(PFNGLBUFFERDATAPROC, glBufferData)                                                             \
  X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)                                     \
  X(PFNGLCLEARPROC, glClear)                                                                       \
  X(PFNGLCLEARCOLORPROC, glClearColor)                                                             \
  X(PFNGLCLIENTWAITSYNCPROC, glClientWaitSync)                                                     \
  X(PFNGLCOLORMASKPROC, glColorMask)                                                               \
  X(PFNGLCOMPILESHADERPROC, glCompileShader)                                                       \
  X(PFNGLCOPYTEXIMAGE2DPROC, glCopyTexImage2D)                                                     \
  X(PFNGLCREATEPROGRAMPROC, glCreateProgram)                                                       \
  X(PFNGLCREATESHADERPROC, glCreateShader)                                                         \
  X(PFNGLDELETEBUFFERSPROC, glDeleteBuffers)                                                       \
  X(PFNGLDELETEFRAMEBUFFERSPROC, glDeleteFramebuffers)                                             \
  X(PFNGLDELETEPROGRAMPROC, glDeleteProgram)                                                       \
  X(PFNGLDELETERENDERBUFFERSPROC, glDeleteRenderbuffers)                                           \
  X(PFNGLDELETESAMPLERSPROC, glDeleteSamplers)                                                     \
  X(PFNGLDELETESHADERPROC, glDeleteShader)                                                         \
  X(PFNGLDELETESYNCPROC, glDeleteSync)                                                             \
  X(PFNGLDELETETEXTURESPROC, glDeleteTextures)                                                     \
  X(PFNGLDELETEVERTEXARRAYSPROC, glDeleteVertexArrays)                                             \
  X(PFNGLDISABLEPROC, glDisable)                                                                   \
  X(PFNGLDRAWRANGEELEMENTSBASEVERTEXPROC, glDrawRangeElementsBaseVertex)                           \
  X(PFNGLENABLEPROC, glEnable)                                                                     \
  X(PFNGLENABLEVERTEXATTRIBARRAYPROC, glEnableVertexAttribArray)                                   \
  X(PFNGLFENCESYNCPROC, glFenceSync)                                                               \
  X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer)                                   \
  X(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D)                                         \
  X(PFNGLGENBUFFERSPROC, glGenBuffers)                                                             \
  X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                                                   \
  X(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)                                                 \
  X(PFNGLGENSAMPLERSPROC, glGenSamplers)                                                           \
  X(PFNGLGENTEXTURESPROC, glGenTextures)                                                           \
  X(PFNGLGENVERTEXARRAYSPROC, glGenVertexArrays)                                                   \
  X(PFNGLGETACTIVEUNIFORMPROC, glGetActiveUniform)                                                 \
  X(PFNGLGETACTIVEUNIFORMSIVPROC, glGetActiveUniformsiv)                                           \
  X(PFNGLGETINTEGERVPROC, glGetIntegerv)                                                           \
  X(PFNGLGETPROGRAMINFOLOGPROC, glGetProgramInfoLog)                                               \
  X(PFNGLGETPROGRAMIVPROC, glGetProgramiv)                                                         \
  X(PFNGLGETSHADERINFOLOGPROC, glGetShaderInfoLog)                                                 \
  X(PFNGLGETSHADERIVPROC, glGetShaderiv)                                                           \
  X(PFNGLGETUNIFORMINDICESPROC, glGetUniformIndices)                                               \
  X(PFNGLGETUNIFORMLOCATIONPROC, glGetUniformLocation)                                             \
  X(PFNGLGETUNIFORMFVPROC, glGetUniformfv)                                                         \
  X(PFNGLGETUNIFORMIVPROC, glGetUniformiv)                                                         \
  X(PFNGLGETUNIFORMUIVPROC, glGetUniformuiv)                                                       \
  X(PFNGLLINKPROGRAMPROC, glLinkProgram)                                                           \
  X(PFNGLMAPBUFFERRANGEPROC, glMapBufferRange)                                                     \
  X(PFNGLPIXELSTOREIPROC, glPixelStorei)                                                           \
  X(PFNGLREADPIXELSPROC, glReadPixels)                                                             \
  X(PFNGLRENDERBUFFERSTORAGEPROC, glRenderbufferStorage)                                           \
  X(PFNGLSAMPLERPARAMETERIPROC, glSamplerParameteri)                                               \
  X(PFNGLSCISSORPROC, glScissor)                                                                   \
  X(PFNGLSHADERSOURCEPROC, glShaderSource)                                                         \
  X(PFNGLSTENCILFUNCPROC, glStencilFunc)                                                           \
  X(PFNGLSTENCILMASKPROC, glStencilMask)                                                           \
  X(PFNGLSTENCILOPPROC, glStencilOp)                                                               \
  X(PFNGLTEXIMAGE2DPROC, glTexImage2D)                                                             \
  X(PFNGLTEXPARAMETERIPROC, glTexParameteri)                                                       \
  X(PFNGLTEXPARAMETERIVPROC, glTexParameteriv)                                                     \
  X(PFNGLTEXSUBIMAGE2DPROC, glTexSubImage2D)                                                       \
  X(PFNGLUNIFORM1FPROC, glUniform1f)                                                               \
  X(PFNGLUNIFORM1FVPROC, glUniform1fv)                                                             \
  X(PFNGLUNIFORM1IPROC, glUniform1i)                                                               \
  X(PFNGLUNIFORM1IVPROC, glUniform1iv)                                                             \
  X(PFNGLUNIFORM1UIVPROC, glUniform1uiv)                                                           \
  X(PFNGLUNIFORM2FVPROC, glUniform2fv)                                                             \
  X(PFNGLUNIFORM2IVPROC, glUniform2iv)                                                             \
  X(PFNGLUNIFORM2UIVPROC, glUniform2uiv)                                                           \
  X(PFNGLUNIFORM3FVPROC, glUniform3fv)                                                             \
  X(PFNGLUNIFORM3IVPROC, glUniform3iv)                                                             \
  X(PFNGLUNIFORM3UIVPROC, glUniform3uiv)                                                           \
  X(PFNGLUNIFORM4FPROC, glUniform4f)                                                               \
  X(PFNGLUNIFORM4FVPROC, glUniform4fv)                                                             \
  X(PFNGLUNIFORM4IVPROC, glUniform4iv)                                                             \
  X(PFNGLUNIFORM4UIVPROC, glUniform4uiv)                                                           \
  X(PFNGLUNIFORMMATRIX2FVPROC, glUniformMatrix2fv)                                                 \
  X(PFNGLUNIFORMMATRIX3FVPROC, glUniformMatrix3fv)                                                 \
  X(PFNGLUNIFORMMATRIX4FVPROC, glUniformMatrix4fv)                                                 \
  X(PFNGLUNMAPBUFFERPROC, glUnmapBuffer)                                                           \
  X(PFNGLUSEPROGRAMPROC, glUseProgram)                                                             \
  X(PFNGLVERTEXATTRIBPOINTERPROC, glVertexAttribPointer)                                           \
  X(PFNGLVIEWPORTPROC, glViewport)

// The program exports its symbols to Lua, and these must not stand in for the driver's own.
#pragma GCC visibility push(hidden)
#define GL_DECLARE(Type, name) extern Type name;
GL_FUNCTIONS(GL_DECLARE)
#undef GL_DECLARE
#pragma GCC visibility pop

// Fails, naming the function, if the driver lacks one.
bool gl_load(GlFinder find, Error *error);
