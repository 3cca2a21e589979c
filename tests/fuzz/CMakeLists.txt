# NAME_fuzz.c becomes the libFuzzer program fuzz_NAME, and fuzz_lua runs any NAME_fuzz.lua.
# tests/fuzz/run builds and starts them.
foreach(name json map sheet)
  add_executable(fuzz_${name} ${name}_fuzz.c json_mutator.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE retrace_visual)
endforeach()

foreach(name image picture)
  add_executable(fuzz_${name} ${name}_fuzz.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE retrace_visual)
endforeach()
target_link_libraries(fuzz_image PRIVATE PkgConfig::formats_packages)

add_executable(fuzz_sound sound_fuzz.c)
target_link_options(fuzz_sound PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_sound PRIVATE retrace_sound)

foreach(name bmfont font text)
  add_executable(fuzz_${name} ${name}_fuzz.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE retrace_text)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()

# Linked as `retrace` is, with libFuzzer as a library.
add_executable(fuzz_lua lua_host.c json_mutator.c)
get_target_property(options retrace LINK_OPTIONS)
get_property(modules GLOBAL PROPERTY RETRACE_MODULES)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
  OUTPUT_VARIABLE driver OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_options(fuzz_lua PRIVATE ${options})
target_link_libraries(fuzz_lua PRIVATE ${modules} PkgConfig::script_packages ${driver} stdc++)

set_target_properties(fuzz_json fuzz_map fuzz_sheet fuzz_image fuzz_picture fuzz_sound fuzz_lua PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
