# LuaJIT, libuv and SDL, and what only Windows needs built: the maths library and cmocka.

# LuaJIT's makefile builds in place, so it works on a copy.
set(luajit "${PROJECT_BINARY_DIR}/luajit")
file(COPY "${SOURCES}/luajit/src" "${SOURCES}/luajit/dynasm" DESTINATION "${luajit}"
  PATTERN lj_profile.c EXCLUDE PATTERN lj_arch.h EXCLUDE PATTERN lib_package.c EXCLUDE)

# luajit_without(FILE TEXT)
function(luajit_without name text)
  file(READ "${SOURCES}/luajit/src/${name}" code)
  string(REPLACE "${text}" "" code "${code}")
  file(CONFIGURE OUTPUT "${luajit}/src/${name}" CONTENT "@code@" @ONLY)
endfunction()

file(READ "${SOURCES}/luajit/src/lj_profile.c" profiler)
if(WIN32)
  file(READ luajit_interrupt.c addition)
  set(target CROSS=x86_64-w64-mingw32- CC=gcc-posix TARGET_SYS=Windows)
else()
  set(target TARGET_CFLAGS=-fPIC)
endif()
file(CONFIGURE OUTPUT "${luajit}/src/lj_profile.c" CONTENT "@profiler@@addition@" @ONLY)
# On Windows it would do without log2, and math.log(x, base) would give other bits than on Linux.
luajit_without(lj_arch.h "#define LUAJIT_NO_LOG2")
# On Windows it would put the program's folder in package.path, and fail if that is over 260 bytes.
luajit_without(lib_package.c "  setprogdir(L)")
add_custom_command(OUTPUT "${luajit}/src/libluajit.a"
  COMMAND make -s -C "${luajit}/src" libluajit.a BUILDMODE=static HOST_CC=gcc HOST_CFLAGS=-O0 CCDEBUG=
    CCWARN=-w E=@: ${target}
  DEPENDS "${luajit}/src/lj_profile.c" "${luajit}/src/lj_arch.h" "${luajit}/src/lib_package.c"
  VERBATIM)
add_custom_target(luajit ALL DEPENDS "${luajit}/src/libluajit.a")
install(FILES "${luajit}/src/libluajit.a" DESTINATION lib)
foreach(header lauxlib lua luaconf luajit lualib)
  install(FILES "${luajit}/src/${header}.h" DESTINATION include/luajit)
endforeach()
describe(luajit luajit -lluajit luajit "")

if(WIN32)
  include(windows.cmake)
else()
  include(linux.cmake)
endif()
install(DIRECTORY "${SOURCES}/libuv1/include/" DESTINATION include)
