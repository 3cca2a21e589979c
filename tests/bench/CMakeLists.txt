# The benchmarks' C and C++ programs. Each benchmark that has any lists them in a CMakeLists.txt of
# its own. Only `./dev bench` builds them, so nothing else needs the peers' libraries.
enable_language(CXX)

add_custom_target(benchmarks)
add_dependencies(benchmarks retrace)

# bench_program(NAME SOURCES file... [LIBRARIES library...]) builds bench/NAME beside the binary.
function(bench_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests/bench/support")
  target_link_libraries(${name} PRIVATE ${program_LIBRARIES} m)
  set_property(TARGET ${name} PROPERTY RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(benchmarks ${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
