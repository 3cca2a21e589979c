// Shapes at rest are in a tree. One that has just changed is loose, and every query tests it: that
// is cheaper than a place in the tree unless it then stays still for many queries.
#include "world/picking.h"

#include "geometry/box.h"
#include "geometry/tree.h"
#include "world/height.h"
#include "world/marks.h"
#include "world/shape.h"

enum {
  LOOSE_QUERIES = 12, // testing a shape this often costs about what filing it does
};

// Covers rounding, as a share of a box's distance from the origin.
static const double ROUNDING = 1e-9;

// Nested scales can overflow, and the tree's sums must not.
static const double FARTHEST = 1e100;

typedef struct Entry {
  uint32_t leaf;
  uint8_t queries_left; // 0 unless it is loose
} Entry;

struct Picking {
  World *world;
  Entry *by_slot;
  Forest forest;
  uint32_t root;
  IndexList loose, found;
};

Picking *picking_create(World *world) {
  Picking *picking = memory_new(1, sizeof *picking);
  picking->world = world;
  picking->by_slot = world_new_column(world, sizeof(Entry));
  return picking;
}

static bool has_shape_in_play(const World *world, uint32_t slot) {
  return world_has_flag(world, slot, OBJECT_IN_PLAY) && world->shapes[slot].kind != SHAPE_NONE;
}

// Holds all that is seen of the object, from its foot to its top.
static Box seen_box(const World *world, uint32_t slot) {
  Pose pose = world_pose(world, slot);
  Vec2 half = vec2_add(pose_stretch_box(&pose, world->shapes[slot].half_size),
                       (Vec2){SHAPE_SEGMENT_REACH, SHAPE_SEGMENT_REACH});
  Vec2 across = vec2_rotated((Vec2){half.x, 0}, pose.angle);
  Vec2 down = vec2_rotated((Vec2){0, half.y}, pose.angle);
  Vec2 reach = {fabs(across.x) + fabs(down.x), fabs(across.y) + fabs(down.y)};
  Vec2 foot = {pose.position.x, pose.position.y - pose.z};
  Box box = {vec2_sub(foot, reach), vec2_add(foot, reach)};
  box.min.y -= world->heights[slot].height;
  double size = vec2_length(pose.position) + fabs(pose.z) + box_girth(box);
  return size < FARTHEST ? box_grown(box, size * ROUNDING)
                         : (Box){{-FARTHEST, -FARTHEST}, {FARTHEST, FARTHEST}};
}

static void loosen_changed(Picking *picking) {
  SlotList marked = world_take_marks(picking->world, MARK_PICKING);
  for (uint32_t i = 0; i < marked.count; i++) {
    uint32_t slot = marked.slots[i];
    Entry *entry = &picking->by_slot[slot];
    if (entry->leaf) {
      tree_remove(&picking->forest, &picking->root, entry->leaf);
    }
    if (entry->queries_left == 0) {
      LIST_PUSH(picking->loose, slot);
    }
    *entry = (Entry){.queries_left = LOOSE_QUERIES};
  }
}

// Adds the loose shapes to those found, and files the ones that have stayed still.
static void gather_loose(Picking *picking) {
  size_t kept = 0;
  for (size_t i = 0; i < picking->loose.count; i++) {
    uint32_t slot = picking->loose.items[i];
    Entry *entry = &picking->by_slot[slot];
    if (!has_shape_in_play(picking->world, slot)) {
      entry->queries_left = 0;
      continue;
    }
    LIST_PUSH(picking->found, slot);
    if (--entry->queries_left > 0) {
      picking->loose.items[kept++] = slot;
    } else {
      entry->leaf =
          tree_insert(&picking->forest, &picking->root, seen_box(picking->world, slot), slot);
    }
  }
  picking->loose.count = kept;
}

SlotList picking_at(Picking *picking, double x, double y) {
  const World *world = picking->world;
  IndexList *found = &picking->found;
  loosen_changed(picking);
  found->count = 0;
  tree_search(&picking->forest, picking->root, (Box){{x, y}, {x, y}}, found);
  gather_loose(picking);
  uint32_t count = 0;
  for (size_t i = 0; i < found->count; i++) {
    uint32_t slot = found->items[i];
    if (has_shape_in_play(world, slot) && height_seen_at(world, slot, x, y) > -INFINITY) {
      found->items[count++] = slot;
    }
  }
  world_sort_by_spawn(world, found->items, count);
  return (SlotList){found->items, count};
}
