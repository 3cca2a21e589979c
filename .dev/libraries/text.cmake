# Fonts, shaping and the order of mixed-direction text.
file(CONFIGURE OUTPUT "${generated}/freetype/modules.h" CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, t1_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, winfnt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, pcf_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, bdf_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
set(files gzip/ftgzip lzw/ftlzw winfonts/winfnt)
foreach(part base bbox bitmap debug glyph init mm stroke synth system)
  list(APPEND files base/ft${part})
endforeach()
foreach(part autofit bdf cff pcf psaux pshinter psnames raster sfnt smooth truetype type1)
  list(APPEND files ${part}/${part})
endforeach()
list(TRANSFORM files REPLACE "(.+)" "src/\\1.c")
library(freetype freetype FILES ${files} INCLUDE include "${generated}/freetype" "${SOURCES}/zlib"
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<modules.h>")
install(DIRECTORY "${SOURCES}/freetype/include/" DESTINATION include/freetype2)
describe(freetype2 freetype "-lfreetype -lz" freetype2 "")

library(harfbuzz harfbuzz FILES src/harfbuzz.cc INCLUDE "${SOURCES}/freetype/include"
  DEFINE HAVE_FREETYPE HB_NO_MT HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_MATH HB_NO_SETLOCALE
  HEADERS src/hb*.h INTO harfbuzz)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
describe(harfbuzz harfbuzz "-lharfbuzz -lfreetype -lz" harfbuzz "")

set(PACKAGE fribidi)
set(PACKAGE_NAME "GNU FriBidi")
set(SIZEOF_INT 4)
file(READ "${SOURCES}/fribidi/configure.ac" settings)
foreach(part major minor micro interface)
  string(REGEX MATCH "fribidi_${part}_version, ([0-9]+)" matched "${settings}")
  string(TOUPPER "FRIBIDI_${part}_VERSION" name)
  set(${name} ${CMAKE_MATCH_1})
endforeach()
configure_file("${SOURCES}/fribidi/lib/fribidi-config.h.in" "${generated}/fribidi/fribidi-config.h")
library(fribidi fribidi SHARED 0 FILES lib/*.c INCLUDE lib "${generated}/fribidi"
  DEFINE FRIBIDI_LIB_STATIC HAVE_STRINGIZE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H STDC_HEADERS
  HEADERS lib/fribidi*.h "${generated}/fribidi/*.h" INTO fribidi)
describe(fribidi fribidi -lfribidi fribidi -DFRIBIDI_LIB_STATIC)
