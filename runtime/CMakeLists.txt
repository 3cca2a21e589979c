include(cmake/module.cmake)

find_package(Threads REQUIRED)

retrace_module(base LIBRARIES Threads::Threads)
include(cmake/maths.cmake)
retrace_module(geometry USES base)
retrace_module(world USES geometry)

retrace_module(input USES base)
retrace_module(recall USES world)
retrace_module(rewind USES world)
retrace_module(laser USES world)
retrace_module(physics USES world)
retrace_module(nav USES world)
retrace_module(formats USES base PACKAGES stb expat zlib libzstd)
retrace_module(text USES formats PACKAGES freetype2 harfbuzz>=2.6 fribidi>=1.0)
retrace_module(visual USES world formats text)
retrace_module(render USES visual)
# Pairing the halves of a Vec2 that came in two registers goes through memory, and stalls.
target_compile_options(retrace_render PRIVATE -fno-math-errno -fno-tree-slp-vectorize)
retrace_module(sound USES base PACKAGES vorbisfile opusfile speexdsp)
retrace_module(platform USES input sound PACKAGES sdl2>=2.24 libuv)

if(RETRACE_DIST_SOURCES)
  target_sources(retrace_text PRIVATE text/system_fonts/folders.c)
  target_link_libraries(retrace_text PRIVATE retrace_platform)
else()
  pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET GLOBAL fontconfig)
  target_sources(retrace_text PRIVATE text/system_fonts/fontconfig.c)
  target_link_libraries(retrace_text PRIVATE PkgConfig::fontconfig)
endif()

retrace_module(script USES formats platform PACKAGES luajit LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
retrace_require_luajit(${script_packages_INCLUDE_DIRS})
include(cmake/embed.cmake)
retrace_embed(retrace_script)
retrace_module(app USES script world)

# Lua finds C functions by name, so the program keeps and exports all of them.
get_property(modules GLOBAL PROPERTY RETRACE_MODULES)
add_executable(retrace app/main.c)
foreach(module IN LISTS modules)
  target_link_options(retrace PRIVATE
    "LINKER:--whole-archive,$<TARGET_FILE:${module}>,--no-whole-archive")
endforeach()
target_link_libraries(retrace PRIVATE ${modules})
set_target_properties(retrace PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(WIN32)
  retrace_finish_windows_program(retrace)
endif()

# In the build tree, the stock library and the examples are the checkout's own.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/stock")
foreach(folder scripts assets examples)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/stock/${folder}" SYMBOLIC)
endforeach()
