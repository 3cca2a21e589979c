// For the self-contained builds, which have no fontconfig. The built-in fonts come with the build.
// Other characters are looked for in those that a game was packed with, and then in the desktop's.
#include "text/system_fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "platform/desktop.h"
#include "platform/files.h"

// How the names of the best files start, best first: those for a region's Han characters, and then
// those for everything else.
static const char *const regional_names[][4] = {
    [REGION_JAPAN] = {"NotoSansCJK-Regular", "YuGothM", "meiryo.", "msgothic"},
    [REGION_KOREA] = {"NotoSansCJK-Regular", "malgun.", "gulim", "batang"},
    [REGION_CHINA] = {"NotoSansCJK-Regular", "msyh.", "simhei", "simsun."},
    [REGION_TAIWAN] = {"NotoSansCJK-Regular", "msjh.", "mingliu.", "msyh."},
};
static const char *const general_names[] = {"segoeui.", "seguisym", "Nirmala.", "LeelawUI",
                                            "malgun.",  "msyh.",    "NotoSans"};

typedef struct CodeRange {
  uint32_t first, last;
} CodeRange;

typedef struct Candidate {
  char *path;
  bool is_own;
  bool is_read;
  LIST(CodeRange) ranges; // of the characters that it has
  int rank;
} Candidate;

struct SystemFonts {
  FT_Library library;
  LIST(Candidate) candidates;
  Region region;
  bool has_own, has_desktops, is_ranked;
};

SystemFonts *system_fonts_create(void) {
  SystemFonts *system = memory_new(1, sizeof *system);
  FT_Init_FreeType(&system->library);
  return system;
}

void system_fonts_destroy(SystemFonts *system) {
  for (size_t i = 0; i < system->candidates.count; i++) {
    memory_free(system->candidates.items[i].path);
    LIST_FREE(system->candidates.items[i].ranges);
  }
  LIST_FREE(system->candidates);
  FT_Done_FreeType(system->library);
  memory_free(system);
}

void system_fonts_set_region(SystemFonts *system, Region region) {
  system->region = region;
  system->is_ranked = false;
}

static const char *name_of(const Candidate *candidate) {
  const char *slash = strrchr(candidate->path, '/');
  return slash ? slash + 1 : candidate->path;
}

static bool is_named(const Candidate *candidate, const char *start) {
  return strncasecmp(name_of(candidate), start, strlen(start)) == 0;
}

static void add_candidate(const char *path, void *data) {
  SystemFonts *system = data;
  const char *extension = strrchr(path, '.');
  if (extension && (strcasecmp(extension, ".ttf") == 0 || strcasecmp(extension, ".ttc") == 0 ||
                    strcasecmp(extension, ".otf") == 0)) {
    LIST_PUSH(system->candidates,
              (Candidate){.path = memory_copy(path, strlen(path)), .is_own = !system->has_own});
  }
}

// They are in one of these, in a build for Windows or Linux or in a game packed with it.
static void add_own_fonts(SystemFonts *system) {
  static const char *const folders[] = {"stock/fonts", "../share/retrace/fonts", "runtime/fonts",
                                        "fonts"};
  char *program = system->has_own ? NULL : files_program_path();
  for (size_t i = 0; program && i < sizeof folders / sizeof *folders; i++) {
    char *folder = memory_new(strlen(program) + strlen(folders[i]) + 1, 1);
    strcpy(strrchr(strcpy(folder, program), '/') + 1, folders[i]);
    files_visit(folder, add_candidate, system);
    memory_free(folder);
  }
  memory_free(program);
  system->has_own = true;
}

static int place_among(const Candidate *candidate, const char *const *names, int count) {
  int place = 0;
  while (place < count && !is_named(candidate, names[place])) {
    place++;
  }
  return place;
}

// Lower is better. Each reason outweighs all those after it.
static int rank_of(const Candidate *candidate, Region region) {
  const char *name = name_of(candidate);
  bool is_plain = !strstr(name, "Bold") && !strstr(name, "Italic") && !strstr(name, "Mono");
  int rank = candidate->is_own ? 0 : 1;
  rank = rank * 2 + (is_plain ? 0 : 1);
  rank = rank * 16 + place_among(candidate, regional_names[region], 4);
  return rank * 16 +
         place_among(candidate, general_names, sizeof general_names / sizeof *general_names);
}

static int compare_candidates(const void *first, const void *second) {
  const Candidate *a = first;
  const Candidate *b = second;
  return a->rank != b->rank ? a->rank - b->rank : strcmp(a->path, b->path);
}

static void rank_candidates(SystemFonts *system) {
  add_own_fonts(system);
  if (!system->has_desktops) {
    desktop_visit_fonts(add_candidate, system);
    system->has_desktops = true;
  }
  for (size_t i = 0; i < system->candidates.count; i++) {
    system->candidates.items[i].rank = rank_of(&system->candidates.items[i], system->region);
  }
  if (system->candidates.count > 0) {
    qsort(system->candidates.items, system->candidates.count, sizeof(Candidate),
          compare_candidates);
  }
  system->is_ranked = true;
}

static void read_ranges(FT_Library library, Candidate *candidate) {
  candidate->is_read = true;
  FT_Face face = NULL;
  if (FT_New_Face(library, candidate->path, 0, &face) != 0) {
    return;
  }
  FT_UInt glyph = 0;
  for (uint32_t code = (uint32_t)FT_Get_First_Char(face, &glyph); glyph && FT_IS_SCALABLE(face);
       code = (uint32_t)FT_Get_Next_Char(face, code, &glyph)) {
    size_t count = candidate->ranges.count;
    if (count > 0 && candidate->ranges.items[count - 1].last + 1 == code) {
      candidate->ranges.items[count - 1].last = code;
    } else {
      LIST_PUSH(candidate->ranges, (CodeRange){code, code});
    }
  }
  FT_Done_Face(face);
}

static bool has_character(SystemFonts *system, Candidate *candidate, uint32_t code) {
  if (!candidate->is_read) {
    read_ranges(system->library, candidate);
  }
  const CodeRange *ranges = candidate->ranges.items;
  for (size_t i = 0; i < candidate->ranges.count && ranges[i].first <= code; i++) {
    if (code <= ranges[i].last) {
      return true;
    }
  }
  return false;
}

bool system_fonts_next_with(SystemFonts *system, uint32_t code, int *cursor, FontFile *file) {
  if (!system->is_ranked) {
    rank_candidates(system);
  }
  while ((size_t)*cursor < system->candidates.count) {
    Candidate *candidate = &system->candidates.items[(*cursor)++];
    if (has_character(system, candidate, code)) {
      bool has_regions = is_named(candidate, "NotoSansCJK-Regular.ttc");
      *file = (FontFile){candidate->path, has_regions ? (int)system->region : 0};
      return true;
    }
  }
  return false;
}

static bool find_named(const SystemFonts *system, const char *name, FontFile *file) {
  for (size_t i = 0; i < system->candidates.count; i++) {
    if (is_named(&system->candidates.items[i], name)) {
      *file = (FontFile){system->candidates.items[i].path, 0};
      return true;
    }
  }
  return false;
}

bool system_fonts_match(SystemFonts *system, const char *pattern, FontFile *file) {
  const char *name = strstr(pattern, "bold") ? "DejaVuSans-Bold." : "DejaVuSans.";
  name = strstr(pattern, "monospace") ? "DejaVuSansMono." : name;
  add_own_fonts(system);
  if (find_named(system, name, file)) {
    return true;
  }
  rank_candidates(system);
  int cursor = 0;
  return find_named(system, name, file) || system_fonts_next_with(system, 'a', &cursor, file);
}
