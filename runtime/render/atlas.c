// A page fills in shelves. It starts small, and when it is full it is emptied and doubled: textures
// keep their pixels, so each comes back when it is next drawn. Only a page of full size is followed
// by another.
#include "render/atlas.h"

#include <string.h>

enum {
  FIRST_PAGE_SIDE = 256,
  LARGEST_PAGE_SIDE = 4096,
  LARGEST_AREA = 1024 * 1024, // a larger picture is worth a draw call of its own
  BORDER = 1,                 // the edge is repeated, so that filtering never reaches a neighbour
};

typedef struct Shelf {
  int y, height, used;
} Shelf;

typedef struct AtlasPage {
  GLuint id;
  int side;
  bool is_smooth;
  uint32_t version; // rises when it is emptied
  LIST(Shelf) shelves;
  int used_height;
  int released_area; // of pictures that have since been reloaded
} AtlasPage;

static int largest_side(const Renderer *renderer) {
  return renderer->texture_limit < LARGEST_PAGE_SIDE ? renderer->texture_limit : LARGEST_PAGE_SIDE;
}

static bool has_place(const Texture *texture) {
  return texture->place.page && texture->place.page_version == texture->place.page->version;
}

static void empty_page(Renderer *renderer, AtlasPage *page, int side) {
  batch_flush(renderer);
  page->side = side < largest_side(renderer) ? side : largest_side(renderer);
  page->version++;
  page->shelves.count = 0;
  page->used_height = page->released_area = 0;
  glBindTexture(GL_TEXTURE_2D, page->id);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page->side, page->side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               NULL);
  texture_forget_sources(renderer);
}

static void add_page(Renderer *renderer) {
  AtlasPage *page = memory_new(1, sizeof *page);
  page->id = texture_generate(page->is_smooth);
  empty_page(renderer, page, FIRST_PAGE_SIDE);
  LIST_PUSH(renderer->pages, page);
}

// The lowest shelf with room. One that would be half wasted is taken only when no more will fit.
static Shelf *choose_shelf(AtlasPage *page, int width, int height) {
  Shelf *best = NULL;
  for (size_t i = 0; i < page->shelves.count; i++) {
    Shelf *shelf = &page->shelves.items[i];
    bool fits = shelf->height >= height && shelf->used + width <= page->side;
    if (fits && (!best || shelf->height < best->height)) {
      best = shelf;
    }
  }
  bool can_add = width <= page->side && page->used_height + height <= page->side;
  if (!can_add || (best && best->height < 2 * height)) {
    return best;
  }
  LIST_PUSH(page->shelves, (Shelf){page->used_height, height, 0});
  page->used_height += height;
  return &page->shelves.items[page->shelves.count - 1];
}

// Empties a page that can grow or is mostly waste, or else adds one.
static void make_room(Renderer *renderer) {
  for (size_t i = 0; i < renderer->pages.count; i++) {
    AtlasPage *page = renderer->pages.items[i];
    bool is_wasted = page->released_area > page->side * page->side / 4;
    if (is_wasted || page->side < largest_side(renderer)) {
      empty_page(renderer, page, is_wasted ? page->side : 2 * page->side);
      return;
    }
  }
  add_page(renderer);
}

static AtlasPlace take_place(Renderer *renderer, int width, int height) {
  while (true) {
    for (size_t i = 0; i < renderer->pages.count; i++) {
      AtlasPage *page = renderer->pages.items[i];
      Shelf *shelf = choose_shelf(page, width, height);
      if (shelf) {
        shelf->used += width;
        return (AtlasPlace){page, page->version, shelf->used - width, shelf->y};
      }
    }
    make_room(renderer);
  }
}

static void upload(const Image *image, const AtlasPlace *place) {
  Image bordered = image_new(image->width + 2 * BORDER, image->height + 2 * BORDER);
  size_t row_size = (size_t)4 * image->width;
  for (int y = 0; y < bordered.height; y++) {
    int source_y = y == 0 ? 0 : y > image->height ? image->height - 1 : y - BORDER;
    const uint8_t *from = image->pixels + source_y * row_size;
    uint8_t *to = bordered.pixels + (size_t)4 * y * bordered.width;
    memcpy(to, from, 4);
    memcpy(to + 4, from, row_size);
    memcpy(to + 4 + row_size, from + row_size - 4, 4);
  }
  glBindTexture(GL_TEXTURE_2D, place->page->id);
  glTexSubImage2D(GL_TEXTURE_2D, 0, place->x, place->y, bordered.width, bordered.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, bordered.pixels);
  image_free(&bordered);
}

bool atlas_find(Renderer *renderer, Texture *texture) {
  const Image *image = &texture->image;
  int width = image->width + 2 * BORDER;
  int height = image->height + 2 * BORDER;
  if (width > largest_side(renderer) || height > largest_side(renderer) ||
      image->width * image->height > LARGEST_AREA) {
    return false;
  }
  texture_adopt(renderer, texture);
  if (!has_place(texture)) {
    texture->place = take_place(renderer, width, height);
    upload(image, &texture->place);
  }
  AtlasPage *page = texture->place.page;
  if (page->is_smooth != renderer->is_smooth) {
    batch_flush(renderer);
    page->is_smooth = renderer->is_smooth;
    texture_set_smooth(page->id, page->is_smooth);
  }
  float texel = 1 / (float)page->side;
  texture->source = (TextureSource){page->id, (float)(texture->place.x + BORDER) * texel,
                                    (float)(texture->place.y + BORDER) * texel, texel, texel};
  return true;
}

void atlas_release(Texture *texture) {
  if (has_place(texture)) {
    texture->place.page->released_area += texture->image.width * texture->image.height;
  }
  texture->place = (AtlasPlace){0};
}

void atlas_clear(Renderer *renderer) {
  for (size_t i = 0; i < renderer->pages.count; i++) {
    AtlasPage *page = renderer->pages.items[i];
    glDeleteTextures(1, &page->id);
    LIST_FREE(page->shelves);
    memory_free(page);
  }
  LIST_FREE(renderer->pages);
}
