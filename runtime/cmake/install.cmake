# `cmake --install` and `cpack`. The binary finds the stock library and the examples at
# ../share/retrace, so an installed tree works from any prefix, and can be moved.
if(NOT TARGET retrace)
  return()
endif()

install(TARGETS retrace RUNTIME DESTINATION bin)
install(DIRECTORY scripts assets examples DESTINATION share/retrace PATTERN source EXCLUDE)
install(FILES LICENSE DESTINATION share/retrace)
install(FILES LICENSE DESTINATION share/doc/retrace RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/retrace)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Retrace authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while running, which the scan of the binary cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, fonts-dejavu-core, lua-busted")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-noto-cjk)
include(CPack)
