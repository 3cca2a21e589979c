#include "text/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include "base/leaks.h"
#include "base/memory.h"

static const char *const FALLBACK_PATTERNS[] = {
    [REGION_JAPAN] = "sans-serif:lang=ja",
    [REGION_KOREA] = "sans-serif:lang=ko",
    [REGION_CHINA] = "sans-serif:lang=zh-cn",
    [REGION_TAIWAN] = "sans-serif:lang=zh-tw",
};

struct SystemFonts {
  FcConfig *config;
  FcPattern *match;
  Region region;
  FcFontSet *fallbacks;
};

SystemFonts *system_fonts_create(void) {
  return memory_new(1, sizeof(SystemFonts));
}

static void forget_results(SystemFonts *system) {
  if (system->fallbacks) {
    FcFontSetDestroy(system->fallbacks);
  }
  if (system->match) {
    FcPatternDestroy(system->match);
  }
  system->fallbacks = NULL;
  system->match = NULL;
}

void system_fonts_destroy(SystemFonts *system) {
  forget_results(system);
  if (system->config) {
    FcConfigDestroy(system->config);
  }
  memory_free(system);
}

void system_fonts_set_region(SystemFonts *system, Region region) {
  if (region != system->region) {
    forget_results(system);
    system->region = region;
  }
}

static FcPattern *make_query(SystemFonts *system, const char *text) {
  if (!system->config) {
    leaks_ignore_begin();
    system->config = FcInitLoadConfigAndFonts();
    leaks_ignore_end();
  }
  FcPattern *query = FcNameParse((const FcChar8 *)text);
  query = query ? query : FcPatternCreate();
  FcPatternAddBool(query, FC_OUTLINE, FcTrue);
  FcConfigSubstitute(system->config, query, FcMatchPattern);
  FcDefaultSubstitute(query);
  return query;
}

static bool file_of(FcPattern *font, FontFile *file) {
  FcChar8 *path = NULL;
  bool has_path = FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch;
  *file = (FontFile){(const char *)path, 0};
  FcPatternGetInteger(font, FC_INDEX, 0, &file->index);
  return has_path;
}

bool system_fonts_match(SystemFonts *system, const char *pattern, FontFile *file) {
  if (system->match) {
    FcPatternDestroy(system->match);
  }
  FcPattern *query = make_query(system, pattern);
  FcResult result = FcResultNoMatch;
  leaks_ignore_begin(); // a pattern holds its parts by offsets, which look like no pointers
  system->match = FcFontMatch(system->config, query, &result);
  leaks_ignore_end();
  FcPatternDestroy(query);
  return system->match && file_of(system->match, file);
}

bool system_fonts_next_with(SystemFonts *system, uint32_t code, int *cursor, FontFile *file) {
  if (!system->fallbacks) {
    FcPattern *query = make_query(system, FALLBACK_PATTERNS[system->region]);
    FcResult result = FcResultNoMatch;
    system->fallbacks = FcFontSort(system->config, query, FcFalse, NULL, &result);
    FcPatternDestroy(query);
  }
  while (system->fallbacks && *cursor < system->fallbacks->nfont) {
    FcPattern *candidate = system->fallbacks->fonts[(*cursor)++];
    FcCharSet *characters = NULL;
    if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, code) && file_of(candidate, file)) {
      return true;
    }
  }
  return false;
}
