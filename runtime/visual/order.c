#include "visual/order.h"

#include <string.h>

#include "base/memory.h"
#include "visual/height_order.h"
#include "world/marks.h"
#include "world/shape.h"

enum {
  CELL_SIZE = 16,
  FARTHEST_CELL = 16383,
  TURNS = 8,
  // With this many objects, culling that leaves out next to none of them rests for a few lists.
  LEAST_CROWD = 1024,
  RESTING_LISTS = 7,
};

// A box in coarse cells, as four lanes of 15 bits: left, top, and right and bottom negated. So one
// subtraction compares all four sides with those of another. What is farther out than the cells go
// counts as in the last, which can only keep more.
typedef uint64_t CellBox;

static const CellBox EVERYWHERE = 0;
static const CellBox NOWHERE = 0x7fff7fff7fff7fff;
static const uint64_t LANE_TOPS = 0x8000800080008000;

// A pause in culling, for one area with about this many objects in the world.
typedef struct Rest {
  uint32_t lists_left, crowd;
  CellBox area;
} Rest;

typedef struct DrawOrder {
  CellBox *boxes; // by slot: all that the object covered in the tick when it last changed
  LIST(DrawEntry) entries, spare;
  HeightOrder *by_height;
  uint32_t box_count, turn;
  Rest rest;
} DrawOrder;

DrawOrder *order_create(const World *world) {
  DrawOrder *order = memory_new(1, sizeof *order);
  order->boxes = world_new_column(world, sizeof *order->boxes);
  order->by_height = height_order_create();
  return order;
}

void order_destroy(DrawOrder *order) {
  LIST_FREE(order->entries);
  LIST_FREE(order->spare);
  height_order_destroy(order->by_height);
  memory_free(order->boxes);
  memory_free(order);
}

// Unlike fmin and fmax, these are single instructions.
static inline float least(float a, float b) {
  return a < b ? a : b;
}

static inline float most(float a, float b) {
  return a > b ? a : b;
}

// From 0 to 2 * FARTHEST_CELL. NaN gives 0.
static inline uint64_t lane(float coordinate) {
  return (int32_t)least(most(coordinate / CELL_SIZE + FARTHEST_CELL, 0), 2 * FARTHEST_CELL);
}

static inline CellBox pack(float first, float second, float third, float fourth) {
  return lane(first) | lane(second) << 16 | lane(third) << 32 | lane(fourth) << 48;
}

// For `overlaps`: each lane is the most that the same lane of a box in the area can be. The margin
// covers rounding, and the snapping of objects to pixels.
static CellBox pack_area(Box area) {
  return LANE_TOPS | pack((float)area.max.x + CELL_SIZE, (float)area.max.y + CELL_SIZE,
                          CELL_SIZE - (float)area.min.x, CELL_SIZE - (float)area.min.y);
}

static inline bool overlaps(CellBox box, CellBox area) {
  return ((area - box) & LANE_TOPS) == LANE_TOPS;
}

// How far from the object's origin its shape, sprite and text reach, whatever its angle.
static inline float reach_of(const Looks *looks, uint32_t slot, float scale) {
  float reach = 0;
  if (looks->kinds[slot] & LOOK_SPRITE) {
    const SpriteLook *look = &looks->sprites[slot];
    reach =
        scale * look->extent * (fabsf(look->anchor_x - 0.5F) + fabsf(look->anchor_y - 0.5F) + 1);
  }
  if (looks->kinds[slot] & LOOK_TEXT) {
    reach = most(reach, 2 * scale * looks_text_extent(&looks->texts[slot]));
  }
  float height = looks->world->heights[slot].height;
  if (looks->kinds[slot] & LOOK_SHAPE || height > 0) {
    const ShapeLook *look = &looks->shapes[slot];
    Vec2 half = looks->world->shapes[slot].half_size;
    float edge = 3 * (look->glow + look->outline_width) + look->thickness;
    reach = most(reach, scale * (float)(half.x + half.y) + edge + height);
  }
  return reach;
}

static inline CellBox box_between(const Looks *looks, uint32_t slot, const Placement *from,
                                  const Placement *to) {
  float scale = most(most(fabsf(from->scale_x), fabsf(from->scale_y)),
                     most(fabsf(to->scale_x), fabsf(to->scale_y)));
  float reach = reach_of(looks, slot, scale);
  float from_y = from->position.y - from->position.z;
  float to_y = to->position.y - to->position.z;
  return pack(least(from->position.x, to->position.x) - reach, least(from_y, to_y) - reach,
              -most(from->position.x, to->position.x) - reach, -most(from_y, to_y) - reach);
}

static Placement world_placement(const World *world, uint32_t slot, double alpha) {
  Pose pose = world_pose_between(world, slot, alpha);
  return (Placement){{(float)pose.position.x, (float)pose.position.y, (float)pose.z},
                     (float)pose.angle,
                     (float)(fabs(pose.scale.x) + fabs(pose.shear)), // as far as it reaches
                     (float)pose.scale.y};
}

static CellBox box_of_child(const Looks *looks, uint32_t slot) {
  Placement from = world_placement(looks->world, slot, 0);
  Placement to = world_placement(looks->world, slot, 1);
  // A parent that turns swings it along an arc, which may leave the box round its ends.
  return from.angle == to.angle ? box_between(looks, slot, &from, &to) : EVERYWHERE;
}

static inline CellBox box_of(const Looks *looks, uint32_t slot) {
  const World *world = looks->world;
  bool is_scripted = world_has_flag(world, slot, OBJECT_SCRIPT_DRAWN);
  if (is_scripted || looks->kinds[slot] & ~(LOOK_SHAPE | LOOK_SPRITE | LOOK_TEXT | LOOK_SHADED)) {
    return EVERYWHERE;
  }
  if (world->family[slot].parent) {
    return box_of_child(looks, slot);
  }
  Placement now = {world->position[slot], 0, world->scale[slot].x, world->scale[slot].y};
  return box_between(looks, slot, &world->previous[slot], &now);
}

// An unseen floor, such as one under a tile map, still shows the shadows on it.
static inline bool shows_anything(const Looks *looks, uint32_t slot) {
  return world_has_flag(looks->world, slot, OBJECT_SHOWN) &&
         (looks->kinds[slot] || world_has_flag(looks->world, slot, OBJECT_SCRIPT_DRAWN) ||
          looks->world->heights[slot].height > 0);
}

// What was in sight most likely still is, so measuring it can wait for its block's turn. Until then
// it is drawn wherever it may be, and stays marked.
static void refresh_boxes(Looks *looks, CellBox area) {
  CellBox *boxes = looks->order->boxes;
  uint32_t turn = looks->order->turn++;
  while (looks->order->box_count < looks->world->slot_count) {
    boxes[looks->order->box_count++] = NOWHERE;
  }
  SlotList changed = world_take_marks(looks->world, MARK_VISUAL);
  for (uint32_t i = 0; i < changed.count; i++) {
    uint32_t slot = changed.slots[i];
    if (!shows_anything(looks, slot)) {
      boxes[slot] = NOWHERE;
    } else if (overlaps(boxes[slot], area) && ((slot >> MARK_BLOCK_SHIFT) + turn) % TURNS != 0) {
      boxes[slot] = EVERYWHERE;
      world_mark_for(looks->world, slot, MARK_VISUAL);
    } else {
      boxes[slot] = box_of(looks, slot);
    }
  }
}

// Bits that sort as the number does.
static uint32_t sortable(float value) {
  uint32_t bits = 0;
  value += 0.0F; // -0 becomes 0
  memcpy(&bits, &value, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}

// One stable pass of a radix sort.
static void sort_by_byte(const DrawEntry *from, DrawEntry *to, size_t count, int shift) {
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
static DrawEntry *sort_entries(DrawOrder *order) {
  size_t count = order->entries.count;
  LIST_RESERVE(order->spare, count);
  DrawEntry *from = order->entries.items;
  DrawEntry *to = order->spare.items;
  uint64_t differing = 0;
  for (size_t i = 1; i < count; i++) {
    differing |= from[i].key ^ from[0].key;
  }
  for (int shift = 0; shift < 64; shift += 8) {
    if (differing >> shift & 255) {
      sort_by_byte(from, to, count, shift);
      DrawEntry *sorted = to;
      to = from;
      from = sorted;
    }
  }
  return from;
}

uint64_t order_key(int32_t layer, double foot) {
  return (uint64_t)((uint32_t)layer ^ 1U << 31) << 32 | sortable((float)foot);
}

double order_foot(const Looks *looks, uint32_t slot, double alpha) {
  Pose pose = world_pose_between(looks->world, slot, alpha);
  return pose.position.y + looks->feet[slot] * fabs(pose.scale.y);
}

static void gather_entries(Looks *looks, Sight sight, bool is_culled) {
  DrawOrder *order = looks->order;
  SlotList living = world_in_spawn_order(looks->world);
  LIST_RESERVE(order->entries, living.count);
  DrawEntry *entries = order->entries.items;
  const CellBox *boxes = order->boxes;
  const int32_t *layers = looks->world->layer;
  CellBox area = pack_area(sight.area);
  size_t count = 0;
  for (uint32_t i = 0; i < living.count; i++) {
    uint32_t slot = living.slots[i];
    if (!(is_culled ? overlaps(boxes[slot], area) : shows_anything(looks, slot))) {
      continue;
    }
    int32_t layer = layers[slot];
    if (layer >= sight.lowest_layer && layer <= sight.highest_layer) {
      double foot = sight.y_sort ? order_foot(looks, slot, sight.alpha) : 0;
      entries[count++] = (DrawEntry){order_key(layer, foot), slot};
    }
  }
  order->entries.count = count;
}

// Marks build up during a rest, so the boxes are right again after it. Among heights there is none,
// since an object that is out of sight can change the order of others.
static void find_entries(Looks *looks, const Sight *sight) {
  Rest *rest = &looks->order->rest;
  uint32_t crowd = looks->world->alive_count;
  CellBox area = pack_area(sight->area);
  if (rest->lists_left > 0 && area == rest->area && crowd / 2 < rest->crowd) {
    rest->lists_left--;
    gather_entries(looks, *sight, false);
    return;
  }
  refresh_boxes(looks, area);
  gather_entries(looks, *sight, true);
  bool is_futile = crowd >= LEAST_CROWD && looks->order->entries.count >= crowd - crowd / 16;
  *rest = (Rest){is_futile && !looks->world->has_heights ? RESTING_LISTS : 0, crowd, area};
}

DrawList order_list(Looks *looks, const Sight *sight) {
  find_entries(looks, sight);
  DrawEntry *entries = sort_entries(looks->order);
  uint32_t count = (uint32_t)looks->order->entries.count;
  if (looks->world->has_heights) {
    height_order_sort(looks->order->by_height, looks, sight->alpha, entries, count);
  }
  return (DrawList){entries, count};
}
