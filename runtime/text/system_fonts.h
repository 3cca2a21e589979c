// Which of the installed font files to use. system_fonts/ has two ways to find out.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct SystemFonts SystemFonts;

// Han characters have regional forms. These are in the order of the faces in Noto's CJK files.
typedef enum Region {
  REGION_JAPAN,
  REGION_KOREA,
  REGION_CHINA,
  REGION_TAIWAN,
} Region;

// The path is valid until the next call.
typedef struct FontFile {
  const char *path;
  int index; // within the file
} FontFile;

SystemFonts *system_fonts_create(void);
void system_fonts_destroy(SystemFonts *system);

// The best match for a fontconfig pattern, such as "monospace".
bool system_fonts_match(SystemFonts *system, const char *pattern, FontFile *file);

// Until it is set, it is Japan.
void system_fonts_set_region(SystemFonts *system, Region region);

// Gives the files that have a character, best first, one for each call. Start *cursor at 0.
bool system_fonts_next_with(SystemFonts *system, uint32_t code, int *cursor, FontFile *file);
