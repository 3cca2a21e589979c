cmake_minimum_required(VERSION 3.22)
project(retrace VERSION 0.1.0 DESCRIPTION "A Lua-scriptable 2D game runtime" LANGUAGES C)

option(RETRACE_WERROR "Treat warnings as errors" OFF)
option(RETRACE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

string(TOLOWER "${CMAKE_SYSTEM_NAME}" RETRACE_SYSTEM)
if(NOT IS_DIRECTORY "${PROJECT_SOURCE_DIR}/runtime/platform/${RETRACE_SYSTEM}")
  message(FATAL_ERROR "Retrace builds for Linux and Windows, and not for ${CMAKE_SYSTEM_NAME}.")
endif()

# Replays need the same bits from every code path, so multiplies and adds are never fused.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wformat=2)
add_compile_definitions(_GNU_SOURCE)
if(RETRACE_WERROR)
  add_compile_options(-Werror)
endif()
if(RETRACE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
add_subdirectory(runtime)
include(runtime/cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
