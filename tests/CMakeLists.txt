# CTest runs three kinds of test, each found by its file's name:
#   unit.MODULE.NAME  tests/unit/MODULE/NAME_test.c, with cmocka
#   spec.AREA         the folder tests/spec/AREA, with busted inside the runtime
#   e2e.NAME          tests/e2e/NAME_e2e.lua, which starts the real binary as a user does
option(RETRACE_BENCH "Build the benchmarks' programs, which need their peers' libraries" OFF)
option(RETRACE_FUZZ "Build the libFuzzer targets; tests/fuzz/run sets this" OFF)

add_subdirectory(unit)
if(RETRACE_BENCH)
  add_subdirectory(bench)
endif()
if(RETRACE_FUZZ)
  add_subdirectory(fuzz)
endif()
if(RETRACE_SANITIZE)
  target_sources(retrace PRIVATE sanitize/keep_libraries.c)
endif()

# A self-contained build is tested as it is shipped.
set(program retrace)
if(RETRACE_DIST_SOURCES)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} "${RETRACE_DIST_PROGRAM}")
endif()

function(add_busted_test name)
  add_test(NAME ${name} COMMAND ${program} test ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  if(RETRACE_SANITIZE)
    set_property(TEST ${name} PROPERTY ENVIRONMENT
      RETRACE_SANITIZED=1
      UBSAN_OPTIONS=print_stacktrace=1
      "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/sanitize/leaks.supp'")
  endif()
endfunction()

file(GLOB_RECURSE specs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/spec" "spec/*_spec.lua")
list(TRANSFORM specs REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  add_busted_test(spec.${area} tests/spec/${area})
endforeach()

# These drive Linux processes. tests/dist/ has those for the self-contained builds.
if(RETRACE_DIST_SOURCES)
  return()
endif()
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/e2e" "e2e/*_e2e.lua")
foreach(file IN LISTS files)
  string(REPLACE "_e2e.lua" "" name "${file}")
  add_busted_test(e2e.${name} --pattern=_e2e tests/e2e/${file})
endforeach()
