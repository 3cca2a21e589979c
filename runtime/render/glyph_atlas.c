// An atlas fills in shelves. When it is full it is emptied and refilled with what is still in use,
// and until it has its full size it grows then too.
#include "render/glyph_atlas.h"

#include <string.h>

#include "render/glyphs.h"

enum {
  FIRST_ATLAS_SIZE = 256,
  LARGEST_ATLAS_SIZE = 2048,
  BORDERS = 2, // the clear pixels at both sides of a glyph
  TABLE_BITS = 14,
  TABLE_SIZE = 1 << TABLE_BITS, // at most half is used
};

typedef struct GlyphAtlas {
  GLuint texture;
  int size; // of each side
  GlyphCell cells[TABLE_SIZE];
  int cell_count;
  int shelf_x, shelf_y, shelf_height;
} GlyphAtlas;

static void resize_atlas(GlyphAtlas *atlas, int size) {
  atlas->size = size;
  glBindTexture(GL_TEXTURE_2D, atlas->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static int within_limit(const Renderer *renderer, int size) {
  return size < renderer->texture_limit ? size : renderer->texture_limit;
}

static GlyphAtlas *create_atlas(const Renderer *renderer, bool is_crisp) {
  GlyphAtlas *atlas = memory_new(1, sizeof *atlas);
  atlas->texture = texture_generate(!is_crisp);
  resize_atlas(atlas, within_limit(renderer, FIRST_ATLAS_SIZE));
  return atlas;
}

void glyphs_stop(Renderer *renderer) {
  for (int i = 0; i < 2; i++) {
    if (renderer->glyph_atlases[i]) {
      glDeleteTextures(1, &renderer->glyph_atlases[i]->texture);
      memory_free(renderer->glyph_atlases[i]);
      renderer->glyph_atlases[i] = NULL;
    }
  }
}

static GlyphCell *find_cell(GlyphAtlas *atlas, uint64_t key) {
  size_t at = key * 0x9e3779b97f4a7c15U >> (64 - TABLE_BITS); // Fibonacci hashing
  while (atlas->cells[at].key && atlas->cells[at].key != key) {
    at = (at + 1) % TABLE_SIZE;
  }
  return &atlas->cells[at];
}

static void empty_atlas(Renderer *renderer, GlyphAtlas *atlas, int least_size) {
  batch_flush(renderer);
  int wanted = 2 * atlas->size < least_size ? LARGEST_ATLAS_SIZE : 2 * atlas->size;
  if (atlas->size < within_limit(renderer, LARGEST_ATLAS_SIZE)) {
    resize_atlas(atlas, within_limit(renderer, wanted));
  }
  memset(atlas->cells, 0, sizeof atlas->cells);
  atlas->cell_count = atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
}

// Leaves the shelf position at a free place of this size.
static void make_room(Renderer *renderer, GlyphAtlas *atlas, int width, int height) {
  if (atlas->shelf_x + width > atlas->size) {
    atlas->shelf_y += atlas->shelf_height;
    atlas->shelf_x = atlas->shelf_height = 0;
  }
  if (width > atlas->size || atlas->shelf_y + height > atlas->size ||
      atlas->cell_count == TABLE_SIZE / 2) {
    empty_atlas(renderer, atlas, width > height ? width : height);
  }
  atlas->shelf_height = height > atlas->shelf_height ? height : atlas->shelf_height;
}

static void upload(const GlyphAtlas *atlas, const Image *image) {
  Image bordered = image_new(image->width + BORDERS, image->height + BORDERS);
  size_t row_size = 4 * (size_t)image->width;
  for (size_t row = 0; row < (size_t)image->height; row++) {
    memcpy(bordered.pixels + 4 * ((row + 1) * bordered.width + 1), image->pixels + row * row_size,
           row_size);
  }
  glBindTexture(GL_TEXTURE_2D, atlas->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, atlas->shelf_x, atlas->shelf_y, bordered.width, bordered.height,
                  GL_RGBA, GL_UNSIGNED_BYTE, bordered.pixels);
  image_free(&bordered);
}

// A glyph too large for the driver's textures keeps its size on screen, and loses detail.
static void fit_to_limit(const Renderer *renderer, Image *image) {
  int limit = renderer->texture_limit - BORDERS;
  if (image->width > limit || image->height > limit) {
    Image reduced = texture_reduce(image, limit);
    image_free(image);
    *image = reduced;
  }
}

// 20 bits of face, 21 of index, 12 of size, 2 of shift and 9 of outline.
static uint64_t key_of(const GlyphStyle *style, uint32_t index, int shift) {
  return (uint64_t)style->face_id << 44 | (uint64_t)index << 23 | (uint64_t)style->size << 11 |
         (uint64_t)shift << 9 | (uint64_t)style->outline;
}

// It is rare, and inlined it would slow every look-up.
__attribute__((noinline)) static GlyphCell *add_cell(Renderer *renderer, const GlyphStyle *style,
                                                     uint32_t index, int shift) {
  if (!renderer->glyph_atlases[style->is_crisp]) {
    renderer->glyph_atlases[style->is_crisp] = create_atlas(renderer, style->is_crisp);
  }
  GlyphAtlas *atlas = renderer->glyph_atlases[style->is_crisp];
  uint64_t key = key_of(style, index, shift);
  GlyphRequest request = {.face = style->face,
                          .index = index,
                          .size = (double)style->size / GLYPH_STEPS,
                          .shift = (double)shift / GLYPH_STEPS,
                          .outline = (double)style->outline / GLYPH_STEPS,
                          .is_crisp = style->is_crisp};
  GlyphImage picture = {0};
  bool has_ink = glyph_image_render(&request, &picture);
  int ink_width = has_ink ? picture.image.width : 0;
  int ink_height = has_ink ? picture.image.height : 0;
  if (has_ink) {
    fit_to_limit(renderer, &picture.image);
  }
  int width = has_ink ? picture.image.width + BORDERS : 0;
  int height = has_ink ? picture.image.height + BORDERS : 0;
  make_room(renderer, atlas, width, height);
  if (has_ink) {
    upload(atlas, &picture.image);
    image_free(&picture.image);
  }
  float side = (float)atlas->size;
  GlyphCell *cell = find_cell(atlas, key);
  *cell = (GlyphCell){.key = key,
                      .u = (float)(atlas->shelf_x + 1) / side,
                      .v = (float)(atlas->shelf_y + 1) / side,
                      .u2 = (float)(atlas->shelf_x + width - 1) / side,
                      .v2 = (float)(atlas->shelf_y + height - 1) / side,
                      .left = (float)picture.left,
                      .top = (float)picture.top,
                      .width = (float)ink_width,
                      .height = (float)ink_height,
                      .pixel = 1 / side,
                      .texture = atlas->texture};
  atlas->shelf_x += width;
  atlas->cell_count++;
  return cell;
}

const GlyphCell *glyph_atlas_cell(Renderer *renderer, const GlyphStyle *style, uint32_t index,
                                  int shift) {
  GlyphAtlas *atlas = renderer->glyph_atlases[style->is_crisp];
  const GlyphCell *cell = atlas ? find_cell(atlas, key_of(style, index, shift)) : NULL;
  return cell && cell->key ? cell : add_cell(renderer, style, index, shift);
}
