#include "visual/looks.h"

#include <string.h>

#include "base/memory.h"
#include "visual/order.h"
#include "visual/shadows.h"
#include "world/marks.h"

Looks *looks_create(World *world) {
  Looks *looks = memory_new(1, sizeof *looks);
  *looks = (Looks){.world = world,
                   .kinds = world_new_column(world, sizeof(uint8_t)),
                   .shapes = world_new_column(world, sizeof(ShapeLook)),
                   .sprites = world_new_column(world, sizeof(SpriteLook)),
                   .texts = world_new_column(world, sizeof(TextLook)),
                   .emitters = world_new_column(world, sizeof(Emitter *)),
                   .feet = world_new_column(world, sizeof(float)),
                   .order = order_create(world),
                   .shadows = shadows_create()};
  return looks;
}

void looks_destroy(Looks *looks) {
  for (uint32_t slot = 0; slot < looks->world->slot_count; slot++) {
    memory_free(looks->texts[slot].text);
  }
  order_destroy(looks->order);
  shadows_destroy(looks->shadows);
  void *blocks[] = {looks->kinds,    looks->shapes, looks->sprites, looks->texts,
                    looks->emitters, looks->feet,   looks};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
    memory_free(blocks[i]);
  }
}

void looks_show(Looks *looks, uint32_t slot, LookKind kind, bool on) {
  uint8_t before = looks->kinds[slot];
  looks->kinds[slot] = on ? before | kind : before & ~kind;
  world_mark_for(looks->world, slot, MARK_VISUAL);
}

void looks_set_text(Looks *looks, uint32_t slot, const char *text, size_t size) {
  TextLook *look = &looks->texts[slot];
  if (size > 0 && size == look->size) {
    memcpy(look->text, text, size);
    return;
  }
  memory_free(look->text);
  look->text = size > 0 ? memory_copy(text, size) : NULL;
  look->size = size;
  world_mark_for(looks->world, slot, MARK_VISUAL);
}

float looks_text_extent(const TextLook *look) {
  const TextStyle *style = &look->style;
  double letters = (double)(look->size + 1) * style->size * fmax(style->line_height, 3);
  double shadow = fabs(style->shadow_offset.x) + fabs(style->shadow_offset.y);
  return (float)(letters + style->outline_width + shadow);
}

float looks_sheet_extent(const Sheet *sheet) {
  float extent = 0;
  for (const SheetFrame *frame = sheet->frames; frame < sheet->frames + sheet->frame_count;
       frame++) {
    const Quad *quad = &frame->quad;
    float before = fmaxf(-quad->x, -quad->y);
    float beyond =
        fmaxf(quad->x + quad->width - frame->width, quad->y + quad->height - frame->height);
    float overhang = fmaxf(fmaxf(before, beyond), 0);
    extent = fmaxf(extent, fmaxf(frame->width, frame->height) + 2 * overhang);
  }
  return extent;
}
