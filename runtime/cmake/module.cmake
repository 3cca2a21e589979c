include("${CMAKE_CURRENT_LIST_DIR}/versions.cmake")

# retrace_module(NAME [USES module...] [PACKAGES pkg-config-name...] [LIBRARIES library...])
#
# Builds the folder runtime/NAME as the static library retrace_NAME. Its headers are reached through
# a link in a folder of its own, so `#include "other/file.h"` only compiles when `other` is in USES.
# A package may name its oldest version, as in sdl2>=2.24. What the module needs from the operating
# system is in runtime/platform/SYSTEM/NAME.
# PACKAGES and LIBRARIES stay private: no other module sees their headers through this one.
function(retrace_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;PACKAGES;LIBRARIES")
  set(folder "${PROJECT_SOURCE_DIR}/runtime/${name}")
  set(headers "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${folder}" "${headers}/${name}" SYMBOLIC)

  set(system_folder "${PROJECT_SOURCE_DIR}/runtime/platform/${RETRACE_SYSTEM}")
  if(NOT name STREQUAL platform)
    string(APPEND system_folder "/${name}")
  endif()
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c" "${system_folder}/*.c")
  list(REMOVE_ITEM sources "${folder}/main.c")
  add_library(retrace_${name} STATIC ${sources})
  target_include_directories(retrace_${name} PUBLIC "${headers}")
  list(TRANSFORM module_USES PREPEND retrace_)
  target_link_libraries(retrace_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})

  if(module_PACKAGES)
    retrace_require_packages(${module_PACKAGES})
    list(TRANSFORM module_PACKAGES REPLACE ">=.*" "")
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${module_PACKAGES})
    target_link_libraries(retrace_${name} PRIVATE PkgConfig::${name}_packages)
  endif()
  set_property(GLOBAL APPEND PROPERTY RETRACE_MODULES retrace_${name})
endfunction()
