// A search tree over each object's children, by spawn number, which finds where a new child goes in
// their list. It is a treap whose priorities are a hash of the spawn number, so it is balanced
// whatever the order of changes, and its shape depends only on who the children are.
#include "world/internal.h"

static uint64_t priority(const World *world, uint32_t slot) {
  uint64_t mixed = world->spawn_number[slot] * UINT64_C(0x9e3779b97f4a7c15);
  return (mixed ^ (mixed >> 32)) * UINT64_C(0xbf58476d1ce4e5b9);
}

static bool is_older(const World *world, uint32_t a, uint32_t b) {
  return world->spawn_number[a] < world->spawn_number[b];
}

// The link below `node` on the way to `slot`.
static uint32_t *link_towards(World *world, uint32_t node, uint32_t slot) {
  Family *family = &world->family[node];
  return is_older(world, node, slot) ? &family->younger : &family->older;
}

uint32_t siblings_insert(World *world, uint32_t slot) {
  Family *family = &world->family[slot];
  uint32_t next_older = 0;
  uint32_t *link = &world->family[family->parent].child_tree;
  while (*link && priority(world, *link) > priority(world, slot)) {
    next_older = is_older(world, *link, slot) ? *link : next_older;
    link = link_towards(world, *link, slot);
  }

  // It takes this place, and what was here is split between its two sides.
  uint32_t node = *link;
  uint32_t *older = &family->older;
  uint32_t *younger = &family->younger;
  *link = slot;
  while (node) {
    if (is_older(world, node, slot)) {
      next_older = *older = node;
      older = &world->family[node].younger;
      node = *older;
    } else {
      *younger = node;
      younger = &world->family[node].older;
      node = *younger;
    }
  }
  *older = *younger = 0;
  return next_older;
}

void siblings_remove(World *world, uint32_t slot) {
  Family *family = &world->family[slot];
  uint32_t *link = &world->family[family->parent].child_tree;
  while (*link != slot) {
    link = link_towards(world, *link, slot);
  }

  // Its two sides are merged in its place.
  uint32_t older = family->older;
  uint32_t younger = family->younger;
  while (older && younger) {
    if (priority(world, older) > priority(world, younger)) {
      *link = older;
      link = &world->family[older].younger;
      older = *link;
    } else {
      *link = younger;
      link = &world->family[younger].older;
      younger = *link;
    }
  }
  *link = older ? older : younger;
  family->older = family->younger = 0;
}
