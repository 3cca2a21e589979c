# One maths library on every system, so that a recording replays bit for bit on all of them: musl's.
#
# The program holds all of its functions and exports them. So they also serve LuaJIT, whose
# interpreter and compiled code both call them by name.
if(WIN32)
  # ./dev dist compiles it from the same source, with maths/pow.c.
  find_library(MATHS_LIBRARY maths REQUIRED)
  add_library(retrace_maths STATIC IMPORTED GLOBAL)
  set_target_properties(retrace_maths PROPERTIES IMPORTED_LOCATION "${MATHS_LIBRARY}")
else()
  set(musl "${CMAKE_SYSTEM_PROCESSOR}-linux-musl")
  find_file(MUSL_LIBRARY libc.a NO_DEFAULT_PATH
    PATHS /usr/lib/${musl} /usr/lib/musl/lib /usr/${musl}/lib64 /usr/local/musl/lib)
  if(NOT MUSL_LIBRARY)
    message(FATAL_ERROR "Retrace takes its maths functions from musl. Install the package musl-dev, "
      "or name musl's libc.a with -DMUSL_LIBRARY=FILE.")
  endif()

  # These objects need nothing else of musl's, and so work beside glibc.
  include("${CMAKE_CURRENT_LIST_DIR}/maths_files.cmake")
  list(TRANSFORM maths_files APPEND .lo OUTPUT_VARIABLE members)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/musl/maths.o")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/musl")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_AR}" x "${MUSL_LIBRARY}" ${members}
    COMMAND "${CMAKE_LINKER}" -r -o maths.o ${members}
    COMMAND "${CMAKE_OBJCOPY}" --redefine-sym pow=musl_pow maths.o
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/musl"
    DEPENDS "${MUSL_LIBRARY}" "${CMAKE_CURRENT_LIST_DIR}/maths_files.cmake"
    COMMENT "Taking the maths functions from musl"
    VERBATIM)
  add_library(retrace_maths STATIC maths/pow.c "${object}")
endif()

target_link_options(retrace_base INTERFACE
  "LINKER:--whole-archive,$<TARGET_FILE:retrace_maths>,--no-whole-archive")
target_link_libraries(retrace_base PUBLIC retrace_maths m)
