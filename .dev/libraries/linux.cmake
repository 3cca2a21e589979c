library(uv libuv1 FILES src/*.c src/unix/*.c INCLUDE include src
  DEFINE _GNU_SOURCE _FILE_OFFSET_BITS=64
  EXCEPT "/unix/([a-z]*bsd|aix|cygwin|darwin|fsevents|haiku|hurd|ibmi|kqueue|no-|os390|posix-|qnx|random-getentropy|sunos|sysinfo)[^/]*$")
describe(libuv libuv1 "-luv -lpthread -ldl" "" "")

# Unlike Debian's, this SDL links to no display or sound library: it loads those that the player has.
foreach(part SHARED TEST RENDER HAPTIC POWER VULKAN OPENGLES OSS JACK ESD ARTS NAS SNDIO FUSIONSOUND
    LIBSAMPLERATE DIRECTFB RPI VIVANTE)
  set(SDL_${part} OFF CACHE BOOL "" FORCE)
endforeach()
set(SDL_STATIC_PIC ON CACHE BOOL "" FORCE)
add_subdirectory("${SOURCES}/libsdl2" sdl EXCLUDE_FROM_ALL)
target_compile_options(SDL2-static PRIVATE -O1)
add_custom_target(sdl ALL DEPENDS SDL2-static)
install(FILES $<TARGET_FILE:SDL2-static> DESTINATION lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/sdl/include/"
  "${PROJECT_BINARY_DIR}/sdl/include-config-release/" DESTINATION include/SDL2)
describe(sdl2 libsdl2 "-lSDL2 -lpthread -ldl" SDL2 "")
