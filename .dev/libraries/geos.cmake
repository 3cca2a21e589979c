# GEOS is under the LGPL, so it is a shared library that a player could replace. It carries its own
# C++ runtime, and exports only its C interface.
set(geos "${SOURCES}/geos")
file(STRINGS "${geos}/Version.txt" lines REGEX "^[A-Z_]+=")
foreach(line IN LISTS lines)
  string(REGEX MATCH "^(GEOS_)?([A-Z_]+)=(.*)" matched "${line}")
  set(${CMAKE_MATCH_2} "${CMAKE_MATCH_3}")
endforeach()
set(VERSION "${VERSION_MAJOR}.${VERSION_MINOR}.${VERSION_PATCH}")
math(EXPR CAPI_VERSION_MAJOR "${CAPI_INTERFACE_CURRENT} - ${CAPI_INTERFACE_AGE}")
set(CAPI_VERSION_MINOR ${CAPI_INTERFACE_AGE})
set(CAPI_VERSION_PATCH ${CAPI_INTERFACE_REVISION})
set(CAPI_VERSION "${CAPI_VERSION_MAJOR}.${CAPI_VERSION_MINOR}.${CAPI_VERSION_PATCH}")
configure_file("${geos}/include/geos/version.h.in" "${generated}/geos/geos/version.h" @ONLY)
configure_file("${geos}/capi/geos_c.h.in" "${generated}/geos/geos_c.h" @ONLY)

file(GLOB_RECURSE files "${geos}/src/*.cpp" "${geos}/capi/*.cpp")
add_library(geos_c SHARED ${files} "${geos}/src/deps/ryu/d2s.c")
target_include_directories(geos_c PRIVATE "${geos}/include" "${geos}/src/deps" "${generated}/geos")

# Reading headers is most of the work, so the common ones are read once, and the files of a folder
# are compiled as one, but where their private names clash.
set(clashing src/geom/ src/operation/overlayng/Overlay[A-Za-z]*Ring src/operation/overlayng/OverlayUtil
  src/operation/overlayng/PolygonBuilder src/operation/valid/ src/io/GeoJSONWriter
  src/precision/SimpleGeometryPrecisionReducer src/geom/prep/PreparedGeometryFactory capi/)
list(JOIN clashing "|" clashing)
set_target_properties(geos_c PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(file IN LISTS files)
  file(RELATIVE_PATH path "${geos}" "${file}")
  cmake_path(GET path PARENT_PATH folder)
  if(NOT path MATCHES "^(${clashing})[A-Za-z_]*\\.cpp$")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${file}" PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
set(common algorithm array cassert cmath deque functional iostream map memory queue set sstream
  string unordered_map unordered_set vector)
list(TRANSFORM common REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
target_precompile_headers(geos_c PRIVATE ${common})

target_link_options(geos_c PRIVATE -s -static-libgcc -static-libstdc++)
if(WIN32)
  # On Linux the program's maths takes the place of the system's in every library; here it cannot.
  target_link_libraries(geos_c PRIVATE maths -static)
  target_link_options(geos_c PRIVATE LINKER:--export-all-symbols LINKER:--exclude-libs,ALL)
else()
  file(CONFIGURE OUTPUT "${generated}/geos/exports" CONTENT "{ global: *GEOS*; local: *; };")
  target_link_options(geos_c PRIVATE "LINKER:--version-script,${generated}/geos/exports")
  set_target_properties(geos_c PROPERTIES SUFFIX .so.1)
  install(CODE [[file(CREATE_LINK libgeos_c.so.1 "${CMAKE_INSTALL_PREFIX}/lib/libgeos_c.so" SYMBOLIC)]])
endif()
install(TARGETS geos_c RUNTIME DESTINATION lib LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES "${generated}/geos/geos_c.h" DESTINATION include)
install(FILES "${geos}/include/geos/export.h" DESTINATION include/geos)
describe(geos geos -lgeos_c "" "")
