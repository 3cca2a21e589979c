#include "text/face.h"

#include <ft2build.h>
#include <hb.h>
#include <math.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

enum {
  LEAST_PIXEL_SIZE = 4,
  MOST_PIXEL_SIZE = 32,
  INSTANCE_SHIFT = 16, // a face's index has a variable font's named instance above these bits
};

// How far off the grid a pixel's corner may be, in pixels. An em seldom divides evenly.
static const double GRID_SLACK = 0.06;

// Bitmap fonts, colour emoji among them, cannot be drawn at any size.
static bool has_outlines(FT_Face handle) {
  return FT_IS_SCALABLE(handle) && handle->units_per_EM > 0;
}

static bool is_on_grid(FT_Pos units, double pixel) {
  double pixels = (double)units / pixel;
  return fabs(pixels - round(pixels)) <= GRID_SLACK;
}

// Whether the font has some of these letters, and draws them with corners alone, all on this grid.
static bool traces_pixels(FT_Face handle, int size) {
  static const uint32_t samples[] = {'a', 'g', 'S', '2', 0x3042};
  double pixel = (double)handle->units_per_EM / size;
  bool has_any = false;
  for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
    FT_UInt index = FT_Get_Char_Index(handle, samples[i]);
    if (index == 0 || FT_Load_Glyph(handle, index, FT_LOAD_NO_SCALE) != 0) {
      continue;
    }
    const FT_Outline *outline = &handle->glyph->outline;
    for (int at = 0; at < outline->n_points; at++) {
      FT_Vector point = outline->points[at];
      if (FT_CURVE_TAG(outline->tags[at]) != FT_CURVE_TAG_ON ||
          !is_on_grid(point.x - outline->points[0].x, pixel) ||
          !is_on_grid(point.y - outline->points[0].y, pixel)) {
        return false;
      }
      has_any = true;
    }
  }
  return has_any;
}

static int find_pixel_size(FT_Face handle) {
  for (int size = LEAST_PIXEL_SIZE; size <= MOST_PIXEL_SIZE; size++) {
    if (traces_pixels(handle, size)) {
      return size;
    }
  }
  return 0;
}

// HarfBuzz gets its tables through FreeType, which can unpack WOFF files.
static hb_blob_t *copy_table(hb_face_t *face, hb_tag_t tag, void *handle) {
  (void)face;
  FT_ULong size = 0;
  if (FT_Load_Sfnt_Table(handle, tag, 0, NULL, &size) != 0 || size == 0) {
    return NULL;
  }
  char *table = memory_new(size, 1);
  FT_Load_Sfnt_Table(handle, tag, 0, (FT_Byte *)table, &size);
  return hb_blob_create(table, size, HB_MEMORY_MODE_WRITABLE, table, memory_free);
}

// Its measures are in the font's own units and never hinted, so text takes the same room at any
// zoom.
static hb_font_t *create_shaper(FT_Face handle, int index) {
  hb_face_t *tables = hb_face_create_for_tables(copy_table, handle, NULL);
  hb_font_t *shaper = hb_font_create(tables);
  hb_face_destroy(tables);
  hb_font_set_scale(shaper, handle->units_per_EM, handle->units_per_EM);
  if (index >> INSTANCE_SHIFT > 0) {
    hb_font_set_var_named_instance(shaper, (index >> INSTANCE_SHIFT) - 1);
  }
  return shaper;
}

static Face *face_from_outlines(FT_Face handle, int index) {
  Face *face = memory_new(1, sizeof *face);
  face->outlines = handle;
  face->index = index;
  face->shaper = FT_IS_SFNT(handle) ? create_shaper(handle, index) : NULL;
  face->pixel_size = find_pixel_size(handle);
  face->baseline = (handle->ascender + handle->descender) / 2.0 / handle->units_per_EM;
  return face;
}

Face *face_open_file(FT_Library library, const char *path, int index) {
  FT_Face handle = NULL;
  if (FT_New_Face(library, path, index, &handle) != 0 || !has_outlines(handle)) {
    FT_Done_Face(handle);
    return NULL;
  }
  Face *face = face_from_outlines(handle, index);
  face->path = memory_copy(path, strlen(path));
  return face;
}

static uint64_t big_endian(const uint8_t *bytes, int size) {
  uint64_t value = 0;
  for (int i = 0; i < size; i++) {
    value = value << 8 | bytes[i];
  }
  return value;
}

// FreeType passes over tables that run off the end, and would then draw blanks.
static bool is_cut_short(const uint8_t *bytes, size_t size) {
  enum {
    HEADER_SIZE = 12,
    ENTRY_SIZE = 16
  };
  if (size < HEADER_SIZE + 4) {
    return true;
  }
  size_t start = memcmp(bytes, "ttcf", 4) == 0 ? big_endian(bytes + HEADER_SIZE, 4) : 0;
  if (start + HEADER_SIZE > size) {
    return true;
  }
  bool has_tables = big_endian(bytes + start, 4) == 0x10000 ||
                    memcmp(bytes + start, "OTTO", 4) == 0 || memcmp(bytes + start, "true", 4) == 0;
  size_t count = has_tables ? big_endian(bytes + start + 4, 2) : 0;
  for (size_t i = 0; i < count; i++) {
    size_t entry = start + HEADER_SIZE + i * ENTRY_SIZE;
    if (entry + ENTRY_SIZE > size ||
        big_endian(bytes + entry + 8, 4) + big_endian(bytes + entry + 12, 4) > size) {
      return true;
    }
  }
  return false;
}

Face *face_open_bytes(FT_Library library, const void *bytes, size_t size, Error *error) {
  if (is_cut_short(bytes, size)) {
    error_set(error, "the font is cut short; save it again");
    return NULL;
  }
  char *copy = memory_copy(bytes, size);
  FT_Face handle = NULL;
  if (FT_New_Memory_Face(library, (const FT_Byte *)copy, (FT_Long)size, 0, &handle) != 0 ||
      !has_outlines(handle)) {
    FT_Done_Face(handle);
    memory_free(copy);
    error_set(error, "this is not a TrueType or OpenType font with outlines, or a BMFont");
    return NULL;
  }
  Face *face = face_from_outlines(handle, 0);
  face->bytes = copy;
  return face;
}

static bool has_soft_edges(const Face *face, uint32_t index) {
  GlyphImage glyph;
  bool is_soft = false;
  if (glyph_image_render(&(GlyphRequest){.face = face, .index = index}, &glyph)) {
    for (size_t i = 0; i < (size_t)glyph.image.width * glyph.image.height; i++) {
      is_soft |= glyph.image.pixels[4 * i + 3] % 255 != 0;
    }
    image_free(&glyph.image);
  }
  return is_soft;
}

Face *face_from_pictures(Bmfont *pictures) {
  enum {
    SAMPLES = 128
  };
  Face *face = memory_new(1, sizeof *face);
  face->pictures = pictures;
  face->pixel_size = pictures->size;
  face->baseline = (pictures->base - pictures->line_height / 2.0) / pictures->size;
  face->is_crisp = true;
  for (uint32_t index = 0; index < pictures->glyph_count && index < SAMPLES; index++) {
    face->is_crisp = face->is_crisp && !has_soft_edges(face, index);
  }
  return face;
}

void face_close(Face *face) {
  if (face) {
    bmfont_free(face->pictures);
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    memory_free(face->path);
    memory_free(face->bytes);
    memory_free(face);
  }
}

bool face_has(const Face *face, uint32_t code) {
  if (face->pictures) {
    return bmfont_glyph(face->pictures, (int32_t)code) != NULL;
  }
  return FT_Get_Char_Index(face->outlines, code) != 0;
}

double face_crisp_size(const Face *face, double size) {
  double step = face && face->pixel_size > 0 ? face->pixel_size : 1;
  return size > 0 ? fmax(floor(size / step), 1) * step : 0;
}
