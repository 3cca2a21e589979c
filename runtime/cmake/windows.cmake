# What the Windows build needs besides its own source files. ./dev dist makes it, with MinGW-w64.
enable_language(RC)
set(windows_folder "${PROJECT_SOURCE_DIR}/runtime/platform/windows")

include_directories("${windows_folder}/include")
add_compile_definitions(SDL_MAIN_HANDLED WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-include gnu_libc.h>")
# GCC would check our formats by Microsoft's printf, which is not the one linked. Linux checks them.
add_compile_options(-Wformat=0)
# GCC assumes that it has aligned the stack for AVX, which on Windows it cannot do.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>")

# The stack is PROCESS_STACK_BYTES. The wrappers are in base/gnu_libc.c.
add_link_options(-static LINKER:--stack,268435456
  LINKER:--wrap=exit,--wrap=fopen,--wrap=qsort,--wrap=remove,--wrap=rename,--undefined=__wrap_fopen)

function(retrace_finish_windows_program target)
  set(icon "${CMAKE_CURRENT_BINARY_DIR}/retrace.ico")
  set(script "${PROJECT_SOURCE_DIR}/runtime/cmake/windows_icon.lua")
  find_program(LUAJIT_PROGRAM luajit REQUIRED)
  add_custom_command(OUTPUT "${icon}" COMMAND "${LUAJIT_PROGRAM}" "${script}" "${icon}"
    DEPENDS "${script}" COMMENT "Drawing the icon" VERBATIM)
  target_sources(${target} PRIVATE "${windows_folder}/retrace.rc" "${icon}")
  set_source_files_properties("${windows_folder}/retrace.rc" PROPERTIES
    OBJECT_DEPENDS "${icon};${windows_folder}/retrace.manifest"
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR};${windows_folder}")
  target_link_options(${target} PRIVATE LINKER:--export-all-symbols)
endfunction()
