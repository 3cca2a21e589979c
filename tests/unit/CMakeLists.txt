# tests/unit/MODULE/NAME_test.c becomes the test unit.MODULE.NAME, linked against that module.
# One in MODULE/linux/ or MODULE/windows/ is for that system alone.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/*_test.c"
  "*/${RETRACE_SYSTEM}/*_test.c")
foreach(source IN LISTS sources)
  string(REGEX MATCH "^([^/]+).*/([^/]+)_test.c$" matched "${source}")
  set(module "${CMAKE_MATCH_1}")
  set(name "${CMAKE_MATCH_2}")
  add_executable(${module}_${name}_test "${source}")
  target_include_directories(${module}_${name}_test PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${module}_${name}_test PRIVATE retrace_${module} PkgConfig::cmocka)
  if(module STREQUAL script)
    target_link_libraries(${module}_${name}_test PRIVATE PkgConfig::script_packages)
  endif()
  add_test(NAME unit.${module}.${name} COMMAND ${module}_${name}_test)
endforeach()
