// Hertel and Mehlhorn's method: take out each diagonal that leaves both of its ends convex.
#include "geometry/convex.h"

#include <stdlib.h>

#include "base/memory.h"

// One side of a part, linked to its neighbours round that part.
typedef struct Side {
  uint32_t next, previous;
  uint16_t start;
  bool done; // taken out, or already written
} Side;

// The two sides of a diagonal have the same key.
typedef struct SideKey {
  uint32_t key, side;
} SideKey;

static int compare_keys(const void *left, const void *right) {
  const SideKey *a = left;
  const SideKey *b = right;
  if (a->key != b->key) {
    return a->key < b->key ? -1 : 1;
  }
  return a->side < b->side ? -1 : 1;
}

static uint32_t loop_size(const Side *sides, uint32_t first) {
  uint32_t size = 1;
  for (uint32_t side = sides[first].next; side != first; side = sides[side].next) {
    size++;
  }
  return size;
}

// How the outline would turn if it went from one side straight on to the other.
static double turn(const Vec2 *points, const Side *sides, uint32_t in, uint32_t out) {
  Vec2 before = points[sides[in].start];
  Vec2 corner = points[sides[out].start];
  Vec2 after = points[sides[sides[out].next].start];
  return vec2_cross(vec2_sub(corner, before), vec2_sub(after, corner));
}

static void join(Side *sides, uint32_t in, uint32_t out) {
  sides[in].next = out;
  sides[out].previous = in;
}

static void merge_across(const Vec2 *points, Side *sides, uint32_t a, uint32_t b) {
  if (loop_size(sides, a) + loop_size(sides, b) - 2 > CONVEX_MAX_POINTS ||
      turn(points, sides, sides[a].previous, sides[b].next) < 0 ||
      turn(points, sides, sides[b].previous, sides[a].next) < 0) {
    return;
  }
  join(sides, sides[a].previous, sides[b].next);
  join(sides, sides[b].previous, sides[a].next);
  sides[a].done = sides[b].done = true;
}

// Leaves out points that lie on a straight run.
static uint8_t write_part(const Vec2 *points, Side *sides, uint32_t first, uint16_t *corners) {
  uint8_t size = 0;
  for (uint32_t side = first; !sides[side].done; side = sides[side].next) {
    sides[side].done = true;
    if (turn(points, sides, sides[side].previous, side) > 0) {
      corners[size++] = sides[side].start;
    }
  }
  return size;
}

uint32_t convex_split(const Vec2 *points, const uint16_t *triangles, uint32_t triangle_count,
                      uint16_t *corners, uint8_t *sizes) {
  uint32_t count = triangle_count * 3;
  Side *sides = memory_new(count, sizeof *sides);
  SideKey *keys = memory_new(count, sizeof *keys);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t first = i - i % 3;
    sides[i] = (Side){first + (i + 1) % 3, first + (i + 2) % 3, triangles[i], false};
    uint32_t from = triangles[i];
    uint32_t to = triangles[sides[i].next];
    keys[i] = (SideKey){from < to ? from << 16 | to : to << 16 | from, i};
  }

  qsort(keys, count, sizeof *keys, compare_keys);
  for (uint32_t i = 1; i < count; i++) {
    if (keys[i - 1].key == keys[i].key) {
      merge_across(points, sides, keys[i - 1].side, keys[i].side);
    }
  }

  uint32_t part_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint8_t size = write_part(points, sides, i, corners);
    if (size >= 3) {
      sizes[part_count++] = size;
      corners += size;
    }
  }
  memory_free(keys);
  memory_free(sides);
  return part_count;
}
