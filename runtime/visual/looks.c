#include "visual/looks.h"

#include <string.h>

#include "base/memory.h"
#include "world/transform.h"

typedef struct Entry {
  uint64_t key;
  uint32_t slot;
} Entry;

// Without y_sort, the order is kept until the world's revision or some object's looks change.
typedef struct DrawOrder {
  LIST(Entry) entries, spare;
  LIST(uint32_t) slots;
  uint64_t revision;
  bool is_current;
} DrawOrder;

Looks *looks_create(World *world) {
  Looks *looks = memory_new(1, sizeof *looks);
  *looks = (Looks){.world = world,
                   .kinds = world_new_column(world, sizeof(uint8_t)),
                   .shapes = world_new_column(world, sizeof(ShapeLook)),
                   .sprites = world_new_column(world, sizeof(SpriteLook)),
                   .texts = world_new_column(world, sizeof(TextLook)),
                   .emitters = world_new_column(world, sizeof(Emitter *)),
                   .order = memory_new(1, sizeof(DrawOrder))};
  return looks;
}

void looks_destroy(Looks *looks) {
  for (uint32_t slot = 0; slot < looks->world->slot_count; slot++) {
    memory_free(looks->texts[slot].text);
  }
  LIST_FREE(looks->order->entries);
  LIST_FREE(looks->order->spare);
  LIST_FREE(looks->order->slots);
  void *blocks[] = {looks->kinds,    looks->shapes, looks->sprites, looks->texts,
                    looks->emitters, looks->order,  looks};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
    memory_free(blocks[i]);
  }
}

void looks_show(Looks *looks, uint32_t slot, LookKind kind, bool on) {
  uint8_t before = looks->kinds[slot];
  looks->kinds[slot] = on ? before | kind : before & ~kind;
  if (!before != !looks->kinds[slot]) {
    looks->order->is_current = false;
  }
}

void looks_set_text(Looks *looks, uint32_t slot, const char *text, size_t size) {
  TextLook *look = &looks->texts[slot];
  memory_free(look->text);
  look->text = size > 0 ? memory_copy(text, size) : NULL;
  look->size = size;
}

// Bits that sort as the number does.
static uint32_t sortable(float value) {
  uint32_t bits = 0;
  value += 0.0F; // -0 becomes 0
  memcpy(&bits, &value, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}

// One stable pass of a radix sort.
static void sort_by_byte(const Entry *from, Entry *to, size_t count, int shift) {
  size_t starts[257] = {0};
  for (size_t i = 0; i < count; i++) {
    starts[(from[i].key >> shift & 255) + 1]++;
  }
  for (int value = 1; value < 256; value++) {
    starts[value] += starts[value - 1];
  }
  for (size_t i = 0; i < count; i++) {
    to[starts[from[i].key >> shift & 255]++] = from[i];
  }
}

// Bytes in which all the keys agree need no pass, so a scene of one layer is never sorted.
static const Entry *sort_entries(DrawOrder *order) {
  size_t count = order->entries.count;
  LIST_RESERVE(order->spare, count);
  Entry *from = order->entries.items;
  Entry *to = order->spare.items;
  uint64_t differing = 0;
  for (size_t i = 1; i < count; i++) {
    differing |= from[i].key ^ from[0].key;
  }
  for (int shift = 0; shift < 64; shift += 8) {
    if (differing >> shift & 255) {
      sort_by_byte(from, to, count, shift);
      Entry *sorted = to;
      to = from;
      from = sorted;
    }
  }
  return from;
}

static void gather_entries(Looks *looks, bool y_sort, double alpha) {
  World *world = looks->world;
  SlotList living = world_in_spawn_order(world);
  looks->order->entries.count = 0;
  for (uint32_t i = 0; i < living.count; i++) {
    uint32_t slot = living.slots[i];
    bool has_looks = looks->kinds[slot] || world_has_flag(world, slot, OBJECT_SCRIPT_DRAWN);
    if (has_looks && world_has_flag(world, slot, OBJECT_SHOWN)) {
      uint64_t layer = (uint32_t)world->layer[slot] ^ 1U << 31;
      uint32_t y = y_sort ? sortable((float)world_pose_between(world, slot, alpha).position.y) : 0;
      LIST_PUSH(looks->order->entries, (Entry){layer << 32 | y, slot});
    }
  }
}

SlotList looks_in_order(Looks *looks, bool y_sort, double alpha) {
  DrawOrder *order = looks->order;
  if (y_sort || !order->is_current || order->revision != looks->world->revision) {
    gather_entries(looks, y_sort, alpha);
    const Entry *sorted = sort_entries(order);
    order->slots.count = order->entries.count;
    LIST_RESERVE(order->slots, order->slots.count);
    for (size_t i = 0; i < order->slots.count; i++) {
      order->slots.items[i] = sorted[i].slot;
    }
    order->revision = looks->world->revision;
    order->is_current = !y_sort;
  }
  return (SlotList){order->slots.items, (uint32_t)order->slots.count};
}
