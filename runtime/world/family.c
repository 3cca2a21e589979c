// Parents and children, and the flags that children inherit.
#include "world/internal.h"

enum {
  DERIVED_FLAGS = OBJECT_IN_PLAY | OBJECT_SHOWN | OBJECT_IGNORES_REWIND | OBJECT_IGNORES_PAUSE,
  FLAGS_OF_NO_PARENT = OBJECT_IN_PLAY | OBJECT_SHOWN,
};

// The links that point forwards and backwards across a gap in a list of children.
static uint32_t *link_after(World *world, uint32_t parent, uint32_t sibling) {
  return sibling ? &world->family[sibling].next_sibling : &world->family[parent].first_child;
}

static uint32_t *link_before(World *world, uint32_t parent, uint32_t sibling) {
  return sibling ? &world->family[sibling].previous_sibling : &world->family[parent].last_child;
}

void family_attach(World *world, uint32_t slot) {
  Family *family = &world->family[slot];
  if (!family->parent) {
    return;
  }
  uint32_t older = siblings_insert(world, slot);
  family->previous_sibling = older;
  family->next_sibling = *link_after(world, family->parent, older);
  *link_after(world, family->parent, older) = slot;
  *link_before(world, family->parent, family->next_sibling) = slot;
}

void family_detach(World *world, uint32_t slot) {
  Family *family = &world->family[slot];
  if (!family->parent) {
    return;
  }
  siblings_remove(world, slot);
  *link_after(world, family->parent, family->previous_sibling) = family->next_sibling;
  *link_before(world, family->parent, family->next_sibling) = family->previous_sibling;
  family->previous_sibling = 0;
  family->next_sibling = 0;
}

uint32_t world_next_in_tree(const World *world, uint32_t root, uint32_t slot) {
  if (world->family[slot].first_child) {
    return world->family[slot].first_child;
  }
  while (slot != root && !world->family[slot].next_sibling) {
    slot = world->family[slot].parent;
  }
  return slot == root ? 0 : world->family[slot].next_sibling;
}

static unsigned derived_flags(unsigned own, unsigned parent) {
  unsigned derived = parent & (OBJECT_IGNORES_REWIND | OBJECT_IGNORES_PAUSE);
  if ((own & OBJECT_ALIVE) && (own & OBJECT_ACTIVE) && (parent & OBJECT_IN_PLAY)) {
    derived |= OBJECT_IN_PLAY;
    if ((own & OBJECT_VISIBLE) && (parent & OBJECT_SHOWN)) {
      derived |= OBJECT_SHOWN;
    }
  }
  if (own & OBJECT_TIMELESS) {
    derived |= OBJECT_IGNORES_REWIND;
  }
  if (own & OBJECT_RUNS_PAUSED) {
    derived |= OBJECT_IGNORES_PAUSE;
  }
  return derived;
}

void family_derive_flags(World *world, uint32_t root) {
  for (uint32_t slot = root; slot; slot = world_next_in_tree(world, root, slot)) {
    uint32_t parent = world->family[slot].parent;
    unsigned inherited = parent ? world->flags[parent] : FLAGS_OF_NO_PARENT;
    unsigned own = world->flags[slot] & ~(unsigned)DERIVED_FLAGS;
    world->flags[slot] = (uint16_t)(own | derived_flags(own, inherited));
    world_mark(world, slot);
  }
  world->revision++;
}

void world_set_flag(World *world, uint32_t slot, ObjectFlag flag, bool on) {
  if (world_has_flag(world, slot, flag) != on) {
    world->flags[slot] ^= (uint16_t)flag;
    family_derive_flags(world, slot);
  }
}

static int tree_height(const World *world, uint32_t slot) {
  int tallest = 0;
  uint32_t child = world->family[slot].first_child;
  for (; child; child = world->family[child].next_sibling) {
    int height = tree_height(world, child);
    tallest = height > tallest ? height : tallest;
  }
  return tallest + 1;
}

bool world_set_parent(World *world, uint32_t slot, uint32_t parent) {
  int depth = tree_height(world, slot);
  for (uint32_t ancestor = parent; ancestor; ancestor = world->family[ancestor].parent) {
    if (ancestor == slot || ++depth > WORLD_MAX_DEPTH) {
      return false;
    }
  }
  // A dead object remembers its parent, but is on nobody's list.
  bool alive = world_has_flag(world, slot, OBJECT_ALIVE);
  if (alive) {
    family_detach(world, slot);
  }
  world->family[slot].parent = parent;
  if (alive) {
    family_attach(world, slot);
  }
  family_derive_flags(world, slot);
  return true;
}
