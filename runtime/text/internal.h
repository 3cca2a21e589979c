// What the files of text/ share.
#pragma once

#include <hb.h>

#include "text/face.h"
#include "text/font.h"
#include "text/layout.h"

typedef struct LayoutCache LayoutCache;
typedef struct Setter Setter;

struct Fonts {
  struct FT_LibraryRec_ *library;
  struct SystemFonts *system;
  LIST(Face *) system_faces;
  LIST(Font *) fonts;
  uint32_t last_id;
  hb_language_t language;
  hb_buffer_t *buffer;
  LayoutCache *cache;
  MissingCharacter missing[FONT_MOST_MISSING];
  int missing_count, missing_taken;
};

Fonts *font_owner(const Font *font);

// The face that gives the font its baseline. It is NULL on a machine that has no fonts.
Face *font_main_face(Font *font);

// The face to draw one character with, from its code points.
Face *font_face_for(Font *font, const uint32_t *codes, size_t count);

// Joiners, direction marks, variation selectors and the like, which no font need have.
bool code_is_invisible(uint32_t code);

// NULL is fine.
void layout_cache_destroy(LayoutCache *cache);

// Has the room that setting text needs, and keeps it from one text to the next.
Setter *setter_create(void);
void setter_destroy(Setter *setter);

// Sets text afresh. The layout's arrays are the setter's, and last until it is next used.
void setter_set(Setter *setter, const TextStyle *style, const char *text, size_t size,
                TextLayout *layout);
