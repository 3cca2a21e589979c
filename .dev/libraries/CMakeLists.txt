# The libraries of the self-contained builds, made from Debian's source packages by ./dev dist.
#
# Most are compiled straight from a list of files, with only the parts that Retrace uses: their own
# build systems spend longer probing the compiler than compiling. Each is installed with a
# pkg-config file, so Retrace's own build finds it as it would find the system's.
cmake_minimum_required(VERSION 3.22)
project(retrace_libraries LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder in which each source package is unpacked")
set(generated "${PROJECT_BINARY_DIR}/generated")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
add_compile_options(-w -ffp-contract=off)

# describe(NAME PACKAGE LINK_FLAGS [HEADER_FOLDER] [COMPILE_FLAGS]): installs NAME.pc.
function(describe name package link_flags)
  file(STRINGS "${SOURCES}/${package}/debian/changelog" latest LIMIT_COUNT 1)
  string(REGEX MATCH "\\(([0-9]+:)?([0-9.]*[0-9])" matched "${latest}")
  file(CONFIGURE OUTPUT "${generated}/${name}.pc" CONTENT "Name: ${name}
Description: built by ./dev dist
Version: ${CMAKE_MATCH_2}
Cflags: -I${CMAKE_INSTALL_PREFIX}/include -I${CMAKE_INSTALL_PREFIX}/include/${ARGV3} ${ARGV4}
Libs: -L${CMAKE_INSTALL_PREFIX}/lib ${link_flags}
")
  install(FILES "${generated}/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

# A library under the LGPL is shared, so that a player could replace it.
function(install_shared name abi_version)
  target_link_options(${name} PRIVATE -s -static-libgcc)
  set_target_properties(${name} PROPERTIES SOVERSION ${abi_version})
  install(TARGETS ${name} RUNTIME DESTINATION lib LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
endfunction()

# library(NAME PACKAGE [SHARED abi] FILES pattern... [EXCEPT regex] [INCLUDE folder...] [DEFINE macro...]
#         [HEADERS pattern... [INTO folder]]): a library. Paths start from the package.
function(library name package)
  cmake_parse_arguments(PARSE_ARGV 2 the "" "SHARED;EXCEPT;INTO" "FILES;INCLUDE;DEFINE;HEADERS")
  foreach(paths the_FILES the_INCLUDE the_HEADERS)
    list(TRANSFORM ${paths} PREPEND "${SOURCES}/${package}/" REGEX "^[^/]")
  endforeach()
  file(GLOB files ${the_FILES})
  if(the_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${the_EXCEPT}")
  endif()
  if(DEFINED the_SHARED)
    add_library(${name} SHARED ${files})
    install_shared(${name} ${the_SHARED})
  else()
    add_library(${name} STATIC ${files})
    install(TARGETS ${name} ARCHIVE DESTINATION lib)
  endif()
  target_include_directories(${name} PRIVATE ${the_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${the_DEFINE})
  if(the_HEADERS)
    file(GLOB headers ${the_HEADERS})
    install(FILES ${headers} DESTINATION include/${the_INTO})
  endif()
endfunction()

include(system.cmake)
include(formats.cmake)
include(sound.cmake)
include(text.cmake)
