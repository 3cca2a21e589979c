# Writes the runtime's bytecode to OUTPUT. Without the luajit program that file is empty, and the
# runtime parses its sources instead.
function(retrace_precompile output)
  set(root "${PROJECT_SOURCE_DIR}/runtime/lua")
  set(script "${PROJECT_SOURCE_DIR}/runtime/cmake/precompile.lua")
  find_program(LUAJIT_PROGRAM luajit)
  if(NOT LUAJIT_PROGRAM)
    file(WRITE "${output}" "")
    return()
  endif()
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/*.lua")
  list(TRANSFORM paths PREPEND "${root}/" OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${LUAJIT_PROGRAM}" "${script}" "${output}" "${root}" ${paths}
    DEPENDS "${script}" ${files}
    COMMENT "Compiling the runtime's Lua"
    VERBATIM)
endfunction()

# retrace_embed(TARGET): adds the table that script/embedded.h declares to the target.
# The assembler reads the files itself, so an edit costs one quick compile and no generation.
function(retrace_embed target)
  set(runtime "${PROJECT_SOURCE_DIR}/runtime")
  file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS "${runtime}/lua/*")
  file(GLOB headers CONFIGURE_DEPENDS "${runtime}/*/*.h")
  list(FILTER lua_files EXCLUDE REGEX "(\\.sw.|~)$")

  set(count 0)
  set(texts "")
  set(rows "")
  foreach(file IN LISTS lua_files headers)
    file(RELATIVE_PATH path "${runtime}" "${file}")
    string(REGEX REPLACE "^lua/" "" name "${path}")
    math(EXPR count "${count} + 1")
    string(APPEND texts "EMBED(embedded_${count}, \"${path}\");\n")
    string(APPEND rows "  {\"${name}\", embedded_${count}},\n")
  endforeach()

  set(bytecode "${CMAKE_CURRENT_BINARY_DIR}/bytecode.bin")
  retrace_precompile("${bytecode}")

  if(WIN32)
    set(enter_constants [[.section .rdata,\"dr\"]])
    set(leave_constants ".text")
  else()
    set(enter_constants ".pushsection .rodata")
    set(leave_constants ".popsection")
    set(hidden [[__attribute__((visibility("hidden")))]])
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
  configure_file("${runtime}/cmake/embedded.c.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${lua_files};${headers};${bytecode}"
    COMPILE_OPTIONS "-Wa,-I${runtime};-Wa,-I${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
