# What `cmake --install` lays out for ./dev dist: a build with all that it needs. runtimes.lua, in
# tools/pack/, knows the same layout.
if(WIN32)
  set(programs .)
  set(libraries .)
  set(stock stock)
  file(GLOB shared "${CMAKE_PREFIX_PATH}/lib/*.dll")
else()
  set(programs bin)
  set(libraries lib)
  set(stock share/retrace)
  file(GLOB shared "${CMAKE_PREFIX_PATH}/lib/*.so.?")
  # The second is for a packed game.
  set_target_properties(retrace PROPERTIES INSTALL_RPATH "$ORIGIN/../lib:$ORIGIN/lib")
  # The desktop's libraries, once loaded, must use their own FreeType and zlib, and not these.
  file(GLOB private RELATIVE "${CMAKE_PREFIX_PATH}/lib" "${CMAKE_PREFIX_PATH}/lib/*.a")
  list(REMOVE_ITEM private libluajit.a)
  list(JOIN private ":" private)
  target_link_options(retrace PRIVATE -static-libgcc LINKER:--as-needed,--exclude-libs,${private})
endif()

install(TARGETS retrace RUNTIME DESTINATION ${programs})
install(FILES ${shared} DESTINATION ${libraries})
install(DIRECTORY scripts assets examples DESTINATION ${stock} PATTERN source EXCLUDE)
install(FILES LICENSE DESTINATION ${stock})
install(FILES LICENSE README.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)
