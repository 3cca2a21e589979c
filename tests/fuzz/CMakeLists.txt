# NAME_fuzz.c becomes the libFuzzer program fuzz_NAME. tests/fuzz/run builds and starts them.
foreach(name json map sheet)
  add_executable(fuzz_${name} ${name}_fuzz.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE retrace_visual)
endforeach()
