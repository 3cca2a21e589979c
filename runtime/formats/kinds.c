#include "formats/kinds.h"

#include <stdbool.h>
#include <string.h>

enum {
  ANYWHERE = -1,
  SEARCHED_BYTES = 2048, // of a text file, for a mark that has no fixed place
};

typedef struct Kind {
  int offset;
  const char *mark;
  const char *name;
} Kind;

static const Kind KINDS[] = {
    {0, "GIF8", "a GIF picture"},
    {8, "WEBP", "a WebP picture"},
    {0, "BM", "a BMP picture"},
    {0, "II*", "a TIFF picture"},
    {0, "qoif", "a QOI picture"},
    {0, "DDS ", "a DDS texture"},
    {4, "ftypavif", "an AVIF picture"},
    {4, "ftyphei", "a HEIC picture"},
    {0, "8BPS", "a Photoshop document"},
    {0, "gimp xcf", "a GIMP document"},
    {38, "application/x-krita", "a Krita document"},
    {38, "image/openraster", "an OpenRaster document"},
    {0, "PK\3\4", "a ZIP archive"},
    {0, "[gd_scene", "a Godot scene"},
    {0, "version https://git-lfs", "a Git LFS pointer (git lfs pull fetches the real file)"},
    {ANYWHERE, "\"LDtk Project JSON\"", "an LDtk project or level"},
    {ANYWHERE, "\"appBuildId\"", "an LDtk project"},
    {ANYWHERE, "\"__bgColor\"", "an LDtk level"},
    {ANYWHERE, "\"ogmoVersion\"", "an Ogmo Editor file"},
    {ANYWHERE, "luaversion = ", "a map that Tiled has exported as Lua"},
    {ANYWHERE, "\"onlyShowAdjacentMaps\"", "a Tiled world"},
    {ANYWHERE, "<svg", "an SVG picture"},
    {ANYWHERE, "<TextureAtlas", "an XML atlas"},
    {ANYWHERE, "<plist", "a plist atlas"},
};

static bool has_mark(const char *bytes, size_t size, const Kind *kind) {
  size_t length = strlen(kind->mark);
  size_t first = kind->offset == ANYWHERE ? 0 : (size_t)kind->offset;
  size_t last = kind->offset == ANYWHERE ? SEARCHED_BYTES : first;
  for (size_t at = first; at <= last && at + length <= size; at++) {
    if (memcmp(bytes + at, kind->mark, length) == 0) {
      return true;
    }
  }
  return false;
}

const char *kinds_unread(const void *bytes, size_t size) {
  for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
    if (has_mark(bytes, size, &KINDS[i])) {
      return KINDS[i].name;
    }
  }
  return NULL;
}
