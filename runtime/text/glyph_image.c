#include "text/glyph_image.h"

#include <ft2build.h>
#include <math.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_STROKER_H

#include "text/face.h"

// Which byte of a pixel holds a glyph that is in one channel alone; -1 for one in colour.
static int only_channel(int32_t channels) {
  static const int32_t bits[4] = {4, 2, 1, 8};
  for (int channel = 0; channel < 4; channel++) {
    if (channels == bits[channel]) {
      return channel;
    }
  }
  return -1;
}

static bool cut_picture(const Bmfont *font, uint32_t index, GlyphImage *glyph) {
  const BmfontGlyph *source = &font->glyphs[index];
  if (source->width == 0 || source->height == 0) {
    return false;
  }
  *glyph = (GlyphImage){image_new(source->width, source->height), source->left,
                        source->top - font->base};
  int only = only_channel(source->channels);
  for (int y = 0; y < source->height; y++) {
    for (int x = 0; x < source->width; x++) {
      const uint8_t *from = image_pixel(&font->pages[source->page], source->x + x, source->y + y);
      uint8_t *to = image_pixel(&glyph->image, x, y);
      to[3] = from[only < 0 ? 3 : only];
      for (int channel = 0; channel < 3; channel++) {
        to[channel] = only < 0 ? (from[channel] * to[3] + 127) / 255 : to[3];
      }
    }
  }
  return true;
}

static bool copy_bitmap(const FT_BitmapGlyphRec *source, GlyphImage *glyph) {
  const FT_Bitmap *bitmap = &source->bitmap;
  bool is_mono = bitmap->pixel_mode == FT_PIXEL_MODE_MONO;
  if (bitmap->width == 0 || bitmap->rows == 0 || bitmap->width > GLYPH_MAX_SIDE ||
      bitmap->rows > GLYPH_MAX_SIDE || bitmap->pitch < 0 ||
      !(is_mono || bitmap->pixel_mode == FT_PIXEL_MODE_GRAY)) {
    return false;
  }
  *glyph =
      (GlyphImage){image_new((int)bitmap->width, (int)bitmap->rows), source->left, -source->top};
  for (int y = 0; y < glyph->image.height; y++) {
    const uint8_t *row = bitmap->buffer + (size_t)y * bitmap->pitch;
    for (int x = 0; x < glyph->image.width; x++) {
      int coverage = is_mono ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
      memset(image_pixel(&glyph->image, x, y), coverage, 4);
    }
  }
  return true;
}

// Smooth glyphs are hinted vertically alone. Crisp ones use the font's own bitmaps if it has them.
static FT_Int32 load_flags(const GlyphRequest *request) {
  if (!request->is_crisp) {
    return FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
  }
  return request->face->pixel_size > 0 ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_MONO;
}

static void stroke(FT_Glyph *shape, double width) {
  FT_Stroker stroker = NULL;
  if (FT_Stroker_New((*shape)->library, &stroker) == 0) {
    FT_Stroker_Set(stroker, lround(width * 64), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND,
                   0);
    FT_Glyph_StrokeBorder(shape, stroker, false, true);
    FT_Stroker_Done(stroker);
  }
}

// A hostile outline could be so large that filling it would take all the memory.
static bool is_small_enough(FT_Glyph shape) {
  FT_BBox box;
  FT_Glyph_Get_CBox(shape, FT_GLYPH_BBOX_PIXELS, &box);
  return box.xMax - box.xMin <= GLYPH_MAX_SIDE && box.yMax - box.yMin <= GLYPH_MAX_SIDE;
}

static bool fill_outlines(const GlyphRequest *request, GlyphImage *glyph) {
  FT_Face handle = request->face->outlines;
  FT_Vector offset = {lround(request->shift * 64), 0};
  FT_Set_Transform(handle, NULL, &offset);
  FT_Glyph shape = NULL;
  if (FT_Set_Char_Size(handle, 0, lround(request->size * 64), 72, 72) != 0 ||
      FT_Load_Glyph(handle, request->index, load_flags(request)) != 0 ||
      FT_Get_Glyph(handle->glyph, &shape) != 0) {
    return false;
  }
  if (request->outline > 0 && !request->is_crisp) {
    stroke(&shape, request->outline);
  }
  FT_Render_Mode mode = request->is_crisp ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
  bool has_ink = is_small_enough(shape) && FT_Glyph_To_Bitmap(&shape, mode, NULL, true) == 0 &&
                 copy_bitmap((FT_BitmapGlyph)shape, glyph);
  FT_Done_Glyph(shape);
  return has_ink;
}

// A disc, which at a radius of 1 takes in the corners too.
static void stamp(Image *image, int x, int y, int radius, uint8_t coverage) {
  for (int down = -radius; down <= radius; down++) {
    for (int across = -radius; across <= radius; across++) {
      uint8_t *to = image_pixel(image, x + across, y + down);
      if (across * across + down * down <= radius * radius + radius && to[3] < coverage) {
        memset(to, coverage, 4);
      }
    }
  }
}

static void grow(GlyphImage *glyph, int radius) {
  Image grown = image_new(glyph->image.width + 2 * radius, glyph->image.height + 2 * radius);
  for (int y = 0; y < glyph->image.height; y++) {
    for (int x = 0; x < glyph->image.width; x++) {
      uint8_t coverage = image_pixel(&glyph->image, x, y)[3];
      if (coverage > 0) {
        stamp(&grown, x + radius, y + radius, radius, coverage);
      }
    }
  }
  image_free(&glyph->image);
  *glyph = (GlyphImage){grown, glyph->left - radius, glyph->top - radius};
}

bool glyph_image_render(const GlyphRequest *request, GlyphImage *glyph) {
  const Bmfont *pictures = request->face->pictures;
  if (!(pictures ? cut_picture(pictures, request->index, glyph) : fill_outlines(request, glyph))) {
    return false;
  }
  if (request->outline > 0 && (pictures || request->is_crisp)) {
    grow(glyph, (int)fmin(fmax(round(request->outline), 1), GLYPH_MAX_CRISP_OUTLINE));
  }
  return true;
}

uint32_t face_id(const Face *face) {
  return face->id;
}

int face_fixed_size(const Face *face, bool is_crisp) {
  return face->pictures || is_crisp ? face->pixel_size : 0;
}
