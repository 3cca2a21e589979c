# Compression, XML and images.
library(z zlib FILES *.c EXCEPT "/gz[a-z]*\\.c$" HEADERS zlib.h zconf.h)
describe(zlib zlib -lz "" "")

library(zstd libzstd FILES lib/common/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM
  HEADERS lib/zstd.h lib/zstd_errors.h)
describe(libzstd libzstd -lzstd "" "")

file(CONFIGURE OUTPUT "${generated}/expat/expat_config.h" CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#ifndef _WIN32
#define HAVE_GETRANDOM 1
#endif
]])
library(expat expat FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
  INCLUDE "${generated}/expat" DEFINE XML_STATIC
  HEADERS expat/lib/expat.h expat/lib/expat_external.h)
describe(expat expat -lexpat "" -DXML_STATIC)

# stb's headers are its source.
file(CONFIGURE OUTPUT "${generated}/stb.c" CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "stb_image.h"
#include "stb_image_write.h"
]])
library(stb libstb FILES "${generated}/stb.c" INCLUDE . HEADERS stb_image.h stb_image_write.h INTO stb)
describe(stb libstb -lstb stb "")
