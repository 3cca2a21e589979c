library(uv libuv1 FILES src/*.c src/win/*.c INCLUDE include src
  DEFINE WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0602)
target_precompile_headers(uv PRIVATE <uv.h>)
describe(libuv libuv1 "-luv -lpsapi -liphlpapi -luserenv -lws2_32" "" "")

# SDL comes with a configuration for Windows. Retrace draws with OpenGL itself, so SDL's renderers
# are left out, and so is Windows.Gaming.Input, whose header MinGW-w64 10 lacks.
file(COPY "${SOURCES}/libsdl2/include/" DESTINATION "${generated}/SDL2"
  PATTERN SDL_config_windows.h EXCLUDE)
file(READ "${SOURCES}/libsdl2/include/SDL_config_windows.h" settings)
string(REGEX REPLACE "#define (HAVE_WINDOWS_GAMING_INPUT_H|SDL_VIDEO_RENDER_[A-Z0-9_]+)[ \t]+1" ""
  settings "${settings}")
file(CONFIGURE OUTPUT "${generated}/SDL2/SDL_config_windows.h" CONTENT "@settings@" @ONLY)
set(folders . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm cpuinfo
  dynapi events file haptic hidapi joystick joystick/hidapi joystick/virtual libm locale misc power
  render render/direct3d* render/software sensor sensor/dummy stdlib thread timer video video/dummy video/yuv2rgb
  */windows)
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
library(SDL2 libsdl2 FILES ${folders} src/thread/generic/SDL_syscond.c
  EXCEPT "/src/(main|hidapi)/windows/" INCLUDE "${generated}/SDL2" src DEFINE HAVE_LIBC=1
  HEADERS "${generated}/SDL2/*.h" INTO SDL2)
target_compile_options(SDL2 PRIVATE -O1 -idirafter "${SOURCES}/libsdl2/src/video/khronos")
target_precompile_headers(SDL2 PRIVATE <SDL_internal.h> <core/windows/SDL_windows.h> <SDL.h>)
file(GLOB standing_alone "${SOURCES}/libsdl2/src/dynapi/*.c" "${SOURCES}/libsdl2/src/libm/*.c"
  "${SOURCES}/libsdl2/src/stdlib/SDL_malloc.c")
set_source_files_properties(${standing_alone} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
describe(sdl2 libsdl2
  "-lSDL2 -ldinput8 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm"
  SDL2 "")

# The same functions of musl's that the Linux builds take ready-made (runtime/cmake/maths.cmake).
include(maths_files.cmake)
file(READ "${SOURCES}/musl/src/internal/libm.h" header)
file(CONFIGURE OUTPUT "${generated}/maths/libm.h" CONTENT "@header@" @ONLY)
file(CONFIGURE OUTPUT "${generated}/maths/fp_arch.h" CONTENT "")
file(CONFIGURE OUTPUT "${generated}/maths/features.h" CONTENT "")
file(CONFIGURE OUTPUT "${generated}/maths/endian.h" CONTENT [[
#define __LITTLE_ENDIAN 1234
#define __BIG_ENDIAN 4321
#define __BYTE_ORDER 1234
]])
list(TRANSFORM maths_files REPLACE "(.+)" "src/math/\\1.c")
library(maths musl FILES ${maths_files} "${PROJECT_SOURCE_DIR}/pow.c" INCLUDE "${generated}/maths"
  DEFINE hidden= __NO_INLINE__ __CRT__NO_INLINE)
target_compile_options(maths PRIVATE -fno-builtin -frounding-math)
set_source_files_properties("${SOURCES}/musl/src/math/pow.c" PROPERTIES
  COMPILE_DEFINITIONS pow=musl_pow)

library(cmocka cmocka FILES src/cmocka.c INCLUDE include HEADERS include/cmocka.h
  DEFINE HAVE_MALLOC_H HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_IO_H HAVE_VSNPRINTF
    HAVE_SNPRINTF HAVE_GCC_THREAD_LOCAL_STORAGE)
describe(cmocka cmocka -lcmocka "" "")
