#include "text/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#include "base/leaks.h"
#include "base/memory.h"

struct SystemFonts {
  FcConfig *config;
  FcPattern *match;
  const char *fallback_pattern;
  FcFontSet *fallbacks;
};

SystemFonts *system_fonts_create(void) {
  SystemFonts *system = memory_new(1, sizeof *system);
  system_fonts_set_language(system, "");
  return system;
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

static const char *fallback_pattern(const char *language) {
  if (strncmp(language, "zh", 2) == 0) {
    bool is_traditional =
        strstr(language, "tw") || strstr(language, "hk") || strstr(language, "hant");
    return is_traditional ? "sans-serif:lang=zh-tw" : "sans-serif:lang=zh-cn";
  }
  return strncmp(language, "ko", 2) == 0 ? "sans-serif:lang=ko" : "sans-serif:lang=ja";
}

void system_fonts_set_language(SystemFonts *system, const char *language) {
  const char *pattern = fallback_pattern(language);
  if (pattern != system->fallback_pattern) {
    forget_results(system);
    system->fallback_pattern = pattern;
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
    FcPattern *query = make_query(system, system->fallback_pattern);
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
